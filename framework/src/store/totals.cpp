#include "wend/store/totals.hpp"

#include <sys/mman.h>

namespace wend::detail {

template <class Sum>
bool Totals<Sum>::read(KeyRun cells, Sum* totals) const {
  const auto read_as = [&]<class Cell>(const Cell* marks) {
    constexpr std::size_t ahead = 48;
    bool are_totals = true;
    for (std::size_t i = 0; i < std::min(ahead, cells.count); ++i) __builtin_prefetch(marks + cells.words[i]);
    for (std::size_t i = 0; i < cells.count; ++i) {
      __builtin_prefetch(marks + cells.words[std::min(i + ahead, cells.count - 1)]);
      const Word mark = marks[cells.words[i]];
      are_totals &= is_total(mark);
      totals[i] = static_cast<Sum>(bias_of(sizeof(Cell)) - mark);
    }
    return are_totals;
  };
  if (width_ == 2) return read_as(cells_as<std::uint16_t>());
  return width_ == 4 ? read_as(cells_as<std::uint32_t>()) : read_as(cells_as<std::uint64_t>());
}

template <class Sum>
void Totals<Sum>::use_small_pages() {
  if (bytes_.size() >= 16 << 20) madvise(bytes_.data(), bytes_.size(), MADV_NOHUGEPAGE);
}

template <class Sum>
void Totals<Sum>::widen() {
  constexpr Word wide_bias = bias_of(sizeof(Wide));
  bytes_.resize_exactly(cells_ * sizeof(Wide));
  for (std::size_t cell = cells_; cell-- > 0;) {
    Word old = 0;
    std::memcpy(&old, bytes_.data() + cell * width_, width_);
    const Word mark = is_total(old) ? old + (wide_bias - bias_) : old;
    std::memcpy(bytes_.data() + cell * sizeof(Wide), &mark, sizeof mark);
  }
  width_ = sizeof(Wide);
  bias_ = wide_bias;
  narrow_marks_ = 0;
}

template class Totals<std::int64_t>;
template void Totals<double>::widen();

}  // namespace wend::detail
