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
void Totals<Sum>::assign(const Totals& source, std::size_t first, std::size_t count) {
  const std::size_t width = source.bytes_a_cell();
  used_bytes_ = std::max(used_bytes_, bytes_.size());
  bytes_.resize_exactly(count * width);
  if (count != 0) std::memmove(bytes_.data(), source.bytes_.data() + first * width, count * width);
  cells_ = count;
  width_ = source.width_;
  bias_ = source.bias_;
  narrow_marks_ = source.narrow_marks_;
}

template <class Sum>
void Totals<Sum>::clear_up_to(std::size_t cells) {
  const std::size_t end = std::min(cells * bytes_a_cell(), used_bytes_);
  if (end > bytes_.size()) std::memset(bytes_.end(), 0, end - bytes_.size());
}

template <class Sum>
void Totals<Sum>::widen() {
  const std::size_t width = 2 * width_;
  const Word shift = bias_of(width) - bias_;
  bytes_.resize_exactly(cells_ * width);
  const auto widen_as = [&]<class Old, class New>(Old old, New held) {
    for (std::size_t cell = cells_; cell-- > 0;) {
      std::memcpy(&old, bytes_.data() + cell * sizeof old, sizeof old);
      std::memcpy(&held, bytes_.data() + cell * sizeof held, sizeof held);
      const auto mark = static_cast<New>(is_total(old) ? old + shift : old);
      // Pages that have never been written take no memory.
      if (mark != held) std::memcpy(bytes_.data() + cell * sizeof mark, &mark, sizeof mark);
    }
  };
  if (width == sizeof(Wide)) widen_as(std::uint32_t(), std::uint64_t());
  if (width == sizeof(Narrow)) widen_as(std::uint16_t(), std::uint32_t());
  width_ = width;
  bias_ = bias_of(width);
  narrow_marks_ = width == sizeof(Narrow) ? marks_of(width) : 0;
}

template class Totals<std::int64_t>;
template void Totals<double>::widen();
template void Totals<double>::assign(const Totals&, std::size_t, std::size_t);
template void Totals<double>::clear_up_to(std::size_t);

}  // namespace wend::detail
