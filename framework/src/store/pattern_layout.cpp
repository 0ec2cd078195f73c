#include "wend/store/pattern_layout.hpp"

#include <algorithm>
#include <utility>

#include "wend/encoding/radix.hpp"
#include "wend/runtime/error.hpp"

namespace wend::detail {
namespace {

constexpr int most_pieces = 1 << 16;

void require(bool holds, const std::string& rule) {
  if (!holds) throw Error("wend::Patterns: " + rule);
}

bool is_own_inverse(const std::vector<int>& map) {
  for (std::size_t i = 0; i < map.size(); ++i)
    if (static_cast<std::size_t>(map[i]) >= map.size() ||
        static_cast<std::size_t>(map[static_cast<std::size_t>(map[i])]) != i)
      return false;
  return true;
}

}  // namespace

PatternLayout::PatternLayout(Patterns given, bool is_additive) : patterns(std::move(given)), additive(is_additive) {
  const auto places = static_cast<std::uint64_t>(patterns.places);
  require(patterns.places > 0 && !patterns.groups.empty(), "there must be at least one place and one group");
  for (const int piece : patterns.context) {
    require(piece >= 0 && piece < most_pieces, "pieces are numbered from 0 to 65535");
    contexts = rank_product(contexts, places);
  }
  digits.resize(patterns.mirror_pieces.size());
  for (std::size_t table = 0; table < patterns.groups.size(); ++table) {
    std::uint64_t stride = 1;
    for (const int piece : patterns.groups[table]) {
      require(piece >= 0 && piece < most_pieces, "pieces are numbered from 0 to 65535");
      const auto index = static_cast<std::size_t>(piece);
      digits.resize(std::max(digits.size(), index + 1));
      require(!additive || digits[index].stride == 0,
              "piece " + std::to_string(piece) + " is in two groups, so its moves would be summed twice");
      digits[index] = {static_cast<std::uint32_t>(table), static_cast<std::uint32_t>(stride)};
      stride = rank_product(stride, places);
    }
    const std::size_t kept = patterns.groups[table].size() + patterns.context.size();
    require(rank_product(stride, contexts) != 0 && stride >> 32 == 0 && kept <= most_kept,
            "a table would pass 2^32 entries or 64 pieces; use smaller groups, or `all.add`");
    sizes.push_back(stride);
  }
  if (patterns.mirror_pieces.empty() && patterns.mirror_places.empty()) return;
  require(patterns.mirror_places.size() == places && patterns.mirror_pieces.size() == digits.size(),
          "the mirror must list every place and every piece");
  require(is_own_inverse(patterns.mirror_places) && is_own_inverse(patterns.mirror_pieces),
          "the mirror, taken twice, must change nothing");
}

}  // namespace wend::detail
