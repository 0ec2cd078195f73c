#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "wend/encoding/keys.hpp"

namespace wend::detail {

/// A total for each cell, such as each rank, in two, four or eight bytes: the fewest that hold them all.
///
/// A cell holds a mark, which is the greater the less its total is, so that untouched memory reads as `unknown`:
///
///   0 unknown   1 open   2 hopeless   3 the greatest total ... the least
template <class Sum>
class Totals {
 public:
  static constexpr Word unknown = 0, open = 1, hopeless = 2;

  /// Thrown by `write`.
  struct TooNarrow {};

  /// Cells begin with `width` bytes. Taken one at a time, those of four are the quickest.
  explicit Totals(Budget& budget, std::size_t width = sizeof(Narrow))
      : bytes_(&budget),
        width_(width),
        bias_(bias_of(width)),
        narrow_marks_(width == sizeof(Narrow) ? marks_of(width) : 0) {}

  /// Never shrinks. New cells are unknown.
  void resize(std::size_t cells) {
    bytes_.resize(cells * bytes_a_cell());
    cells_ = cells;
  }
  void resize_exactly(std::size_t cells) {
    bytes_.resize_exactly(cells * bytes_a_cell());
    cells_ = cells;
  }
  void clear() {
    if (cells_ != 0) std::memset(bytes_.data(), 0, bytes_.size());
    resize(0);
  }
  std::size_t size() const { return cells_; }
  std::size_t bytes_a_cell() const { return is_real ? sizeof(Wide) : width_; }

  [[gnu::always_inline]] void prefetch(std::size_t cell) const { __builtin_prefetch(&bytes_[cell * bytes_a_cell()]); }

  /// Valid until a total is next written.
  Word mark(std::size_t cell) const {
    if (is_narrow()) return static_cast<Word>(narrow()[cell]);
    return is_wide() ? static_cast<Word>(wide()[cell]) : cells_as<std::uint16_t>()[cell];
  }
  void set_mark(std::size_t cell, Word mark) {
    if (is_narrow())
      narrow()[cell] = static_cast<Narrow>(mark);
    else if (is_wide())
      wide()[cell] = static_cast<Wide>(mark);
    else
      cells_as<std::uint16_t>()[cell] = static_cast<std::uint16_t>(mark);
  }

  static bool is_total(Word mark) { return mark > hopeless; }
  Sum total_of(Word mark) const {
    if constexpr (is_real)
      return std::bit_cast<double>(flip(mark));
    else
      return static_cast<Sum>(bias_ - mark);
  }

  /// `total` is strictly between the two `dead_end`s.
  void set(std::size_t cell, Sum total) {
    if (fits_narrow(total))
      narrow()[cell] = static_cast<Narrow>(mark_of(total));
    else
      set_wide(cell, total, unknown);
  }

  /// Keeps the lesser of `total` and what the cell holds, with no branch on which that is.
  void lower(std::size_t cell, Sum total) {
    if (fits_narrow(total))
      narrow()[cell] = std::max(narrow()[cell], static_cast<Narrow>(mark_of(total)));
    else
      set_wide(cell, total, ~Word{0});
  }

  // Whole totals a batch at a time. These never widen the cells, so threads may share them.

  /// With prefetching. False if a cell has no total.
  bool read(KeyRun cells, Sum* totals) const;

  /// Fills `count` cells from `first`.
  template <class T>
  void write(Word first, const T* totals, std::size_t count) {
    if (width_ == 2)
      write_as<std::uint16_t>(first, totals, count);
    else if (width_ == 4)
      write_as<std::uint32_t>(first, totals, count);
    else
      write_as<std::uint64_t>(first, totals, count);
  }

  /// For cells that are read in long runs, which gain little from huge pages. A virtual machine can be slow to supply
  /// those.
  void use_small_pages();

 private:
  // Types of their own, so that the compiler knows that writing a cell changes nothing in the puzzle.
  enum class Narrow : std::uint32_t {};
  enum class Wide : std::uint64_t {};
  static constexpr bool is_real = std::is_floating_point_v<Sum>;

  static constexpr Word bias_of(std::size_t width) { return (Word{1} << (8 * width - 1)) + 1; }
  /// How many marks of totals fit.
  static constexpr Word marks_of(std::size_t width) { return (~Word{0} >> (64 - 8 * width)) - hopeless; }

  template <class Cell>
  Cell* cells_as() const {
    return reinterpret_cast<Cell*>(bytes_.data());
  }
  Narrow* narrow() const { return cells_as<Narrow>(); }
  Wide* wide() const { return cells_as<Wide>(); }
  bool is_wide() const { return is_real || width_ == sizeof(Wide); }
  bool is_narrow() const { return !is_real && narrow_marks_ != 0; }
  bool fits_narrow(Sum total) const { return !is_real && mark_of(total) - (hopeless + 1) < narrow_marks_; }

  /// Between a floating number's bits and a word that falls as the number rises, either way.
  static Word flip(Word bits) { return bits >> 63 != 0 ? bits : bits ^ (~Word{0} >> 1); }

  Word mark_of(Sum total) const {
    if constexpr (is_real)
      return flip(std::bit_cast<Word>(total));
    else
      return bias_ - static_cast<Word>(total);
  }

  void set_wide(std::size_t cell, Sum total, Word keep) {
    if (!is_wide()) [[unlikely]]
      widen();
    wide()[cell] = static_cast<Wide>(std::max(static_cast<Word>(wide()[cell]) & keep, mark_of(total)));
  }

  template <class Cell, class T>
  void write_as(Word first, const T* __restrict totals, std::size_t count) {
    // No wider than it must be, so that a register holds many.
    using Mark = std::conditional_t<sizeof(Cell) < sizeof(T), std::make_unsigned_t<T>, Word>;
    Cell* __restrict const cells = cells_as<Cell>() + first;
    Mark lost = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Mark mark = Mark{bias_of(sizeof(Cell))} - static_cast<Mark>(totals[i]);
      lost |= mark - Mark{hopeless + 1} >= Mark{marks_of(sizeof(Cell))};
      cells[i] = static_cast<Cell>(mark);
    }
    if (lost != 0) throw TooNarrow{};
  }

  [[gnu::cold]] void widen();

  Buffer<char> bytes_;
  std::size_t cells_ = 0, width_;
  Word bias_;
  Word narrow_marks_;  ///< 0 unless cells are `Narrow`.
};

}  // namespace wend::detail
