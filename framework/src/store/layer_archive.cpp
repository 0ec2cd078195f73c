#include "layer_archive.hpp"

#include <algorithm>
#include <array>

namespace wend::detail {

KeyRun split_batch(KeyRun& rest, const KeyFormat& format) {
  constexpr std::ptrdiff_t most_words = 1 << 15;
  KeyRun batch{rest.words, 0};
  for (; rest.count != 0 && batch.count < batch_size && rest.words - batch.words < most_words; ++batch.count)
    rest = after(rest, 1, format);
  return batch;
}

LayerArchive::LayerArchive(const KeyFormat& format, Budget& budget)
    : format_(format),
      is_narrow_(format.ranks != 0 && format.ranks >> 32 == 0),
      words_(&budget),
      halves_(&budget),
      layers_(&budget) {}

void LayerArchive::add(const Keys& layer) {
  const std::size_t begin = is_narrow_ ? halves_.size() : words_.size();
  layers_.push_back({begin, layer.count});
  if (!is_narrow_) return words_.append(layer.words.data(), layer.words.size());
  halves_.resize(begin + layer.count);
  std::transform(layer.words.begin(), layer.words.end(), halves_.data() + begin,
                 [](Word rank) { return static_cast<std::uint32_t>(rank); });
}

void LayerArchive::scan(std::size_t depth, FunctionRef<bool(KeyRun)> visit) {
  const Extent layer = layers_[depth];
  if (format_.words == 0) {
    for (KeyRun rest{words_.data() + layer.begin, layer.count};
         rest.count != 0 && !visit(split_batch(rest, format_));) {
    }
    return;
  }
  const std::size_t batches = (layer.count + batch_size - 1) / batch_size;
  const auto middle = static_cast<std::size_t>(last_found_ * static_cast<double>(batches));
  std::array<Word, batch_size> widened;
  for (std::size_t step = 0; step <= 2 * batches; ++step) {
    const std::size_t batch = step % 2 == 0 ? middle + step / 2 : middle - step / 2 - 1;
    if (batch >= batches) continue;
    const std::size_t first = batch * batch_size, count = std::min(batch_size, layer.count - first);
    if (is_narrow_) std::copy_n(halves_.data() + layer.begin + first, count, widened.data());
    if (!visit({is_narrow_ ? widened.data() : words_.data() + layer.begin + first * format_.words, count})) continue;
    last_found_ = (static_cast<double>(batch) + 0.5) / static_cast<double>(batches);
    return;
  }
}

}  // namespace wend::detail
