#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "wend/encoding/keys.hpp"
#include "wend/rules/sums.hpp"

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
    if (bytes_.size() < used_bytes_) [[unlikely]]
      clear_up_to(cells);
    bytes_.resize(cells * bytes_a_cell());
    cells_ = cells;
  }
  void resize_exactly(std::size_t cells) {
    bytes_.resize_exactly(cells * bytes_a_cell());
    cells_ = cells;
  }
  void clear() { assign(*this, 0, 0); }
  /// Makes `count` cells from `first` of `source`, which may be this table, its only ones.
  void assign(const Totals& source, std::size_t first, std::size_t count);
  std::size_t size() const { return cells_; }
  std::size_t capacity() const { return bytes_.capacity() / bytes_a_cell(); }
  bool is_narrow() const { return !is_real && narrow_marks_ != 0; }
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
    else if (is_wide())
      wide()[cell] = static_cast<Wide>(mark_of(total));
    else
      widen_and_set(cell, total);
  }

  /// Doubles the width of every cell.
  [[gnu::cold]] void widen();

  /// For a hot loop: the cells, if their width is known when compiling. It is valid until they move.
  template <class Cell>
  class View {
    static constexpr Word quarter = Word{1} << (8 * sizeof(Cell) - 2);

   public:
    static constexpr Sum least_loss = std::is_integral_v<Sum> ? -static_cast<Sum>(quarter) / 2 : -dead_end<Sum>;

    explicit View(const Totals& totals) : cells_(totals.cells_as<Cell>()) {}

    Word mark(std::size_t cell) const { return static_cast<Word>(cells_[cell]); }
    void set_mark(std::size_t cell, Word mark) const { cells_[cell] = static_cast<Cell>(mark); }
    void lower(std::size_t cell, Word mark) const { set_mark(cell, std::max(this->mark(cell), mark)); }
    /// False, and nothing is written, if the total does not fit or is anywhere near overflowing.
    bool try_set(std::size_t cell, Sum total) const {
      const Word mark = is_real ? flip(std::bit_cast<Word>(total)) : bias_of(sizeof(Cell)) - static_cast<Word>(total);
      const bool fits =
          sizeof(Cell) == sizeof(Word) ? is_moderate(mark) : mark - (hopeless + 1) < marks_of(sizeof(Cell));
      if (fits) set_mark(cell, mark);
      return fits;
    }
    static Sum total_of(Word mark) {
      return is_real ? std::bit_cast<Sum>(flip(mark)) : static_cast<Sum>(bias_of(sizeof(Cell)) - mark);
    }
    /// Whether the first has a lesser total than the second, beyond rounding. Either may be `unknown`.
    static bool is_cheaper(Word a, Word b) {
      return a > b && (!is_real || b == unknown || cheaper(total_of(a), total_of(b)));
    }

    /// False if the cell has no total, or one that is anywhere near outgrowing it.
    static bool is_moderate(Word mark) { return is_real ? mark != unknown : mark - quarter < 2 * quarter; }
    /// Gives the mark of a moderate total with `loss` added. False if that might not fit the cell, or if the loss is
    /// below `least`, which is `least_loss` or 0.
    static bool extend(Word mark, Sum loss, Sum least, Word& extended) {
      if constexpr (is_real) {
        extended = flip(std::bit_cast<Word>(total_of(mark) + loss));
        return loss >= least && std::fabs(total_of(mark) + loss) < dead_end<double>;
      } else {
        extended = mark - static_cast<Word>(loss);
        return static_cast<Word>(loss) - static_cast<Word>(least) < quarter / 2 - static_cast<Word>(least);
      }
    }

   private:
    Cell* cells_;
  };
  // Types of their own, so that the compiler knows that writing a cell changes nothing in the puzzle.
  enum class Short : std::uint16_t {};
  enum class Narrow : std::uint32_t {};
  enum class Wide : std::uint64_t {};
  using ShortView = View<Short>;
  using NarrowView = View<Narrow>;
  using WideView = View<Wide>;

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
  bool fits_narrow(Sum total) const { return !is_real && mark_of(total) - (hopeless + 1) < narrow_marks_; }

  /// Between a floating number's bits and a word that falls as the number rises, either way.
  static Word flip(Word bits) { return bits >> 63 != 0 ? bits : bits ^ (~Word{0} >> 1); }

  Word mark_of(Sum total) const {
    if constexpr (is_real)
      return flip(std::bit_cast<Word>(total));
    else
      return bias_ - static_cast<Word>(total);
  }

  [[gnu::noinline, gnu::cold]] void widen_and_set(std::size_t cell, Sum total) {
    widen();
    set(cell, total);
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

  void clear_up_to(std::size_t cells);

  Buffer<char> bytes_;
  std::size_t cells_ = 0, width_;
  std::size_t used_bytes_ = 0;  ///< So many may hold old marks, even beyond the last cell.
  Word bias_;
  Word narrow_marks_;  ///< 0 unless cells are `Narrow`.
};

}  // namespace wend::detail
