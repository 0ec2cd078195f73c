#pragma once

#include <cstdint>
#include <limits>

#include "wend/encoding/keys.hpp"
#include "wend/runtime/error.hpp"

namespace wend::detail {

/// A game's value for each rank, in the narrowest cells that hold them all.
/// A cell holds its value with the sign bit flipped, so that untouched memory reads as "never written".
class ValueTable {
 public:
  /// Thrown when a value needs wider cells.
  struct TooNarrow {};
  /// Thrown on reading a cell that was never written.
  struct Unwritten : Error {
    Unwritten();
  };
  static constexpr std::size_t widths[] = {2, 4, 8};

  ValueTable(std::uint64_t ranks, std::size_t width, Budget& budget);

  /// Looks up a batch, with prefetching.
  void read(KeyRun ranks, std::int64_t* values) const;
  std::int64_t at(Word rank) const;

  /// Fills `count` cells from `first`.
  template <class T>
  void write(Word first, const T* values, std::size_t count) {
    if (width_ == 2)
      write_as<std::int16_t>(first, values, count);
    else if (width_ == 4)
      write_as<std::int32_t>(first, values, count);
    else
      write_as<std::int64_t>(first, values, count);
  }

  [[gnu::always_inline]] void prefetch(Word rank) const { __builtin_prefetch(cells_.data() + rank * width_, 1); }
  std::size_t width() const { return width_; }

 private:
  template <class Cell, class T>
  void write_as(Word first, const T* __restrict values, std::size_t count) {
    constexpr Cell sign = std::numeric_limits<Cell>::min();
    Cell* __restrict const cells = reinterpret_cast<Cell*>(cells_.data()) + first;
    T lost = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const auto cell = static_cast<Cell>(values[i]);
      lost |= static_cast<T>((cell != values[i]) | (cell == sign));
      cells[i] = static_cast<Cell>(cell ^ sign);
    }
    if (lost != 0) throw TooNarrow{};
  }

  std::size_t width_;
  Buffer<char> cells_;
};

}  // namespace wend::detail
