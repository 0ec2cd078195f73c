#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "wend/encoding/keys.hpp"

namespace wend::detail {

/// A total for each cell, in four bytes until one needs eight.
///
/// A cell holds a mark, which is the greater the less its total is, so that untouched memory reads as `unknown`:
///
///   0 unknown   1 open   2 hopeless   3 the greatest total ... the least
template <class Sum>
class Totals {
 public:
  static constexpr Word unknown = 0, open = 1, hopeless = 2;

  explicit Totals(Budget& budget) : bytes_(&budget) {}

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
  std::size_t bytes_a_cell() const { return is_narrow() ? sizeof(Narrow) : sizeof(Wide); }

  [[gnu::always_inline]] void prefetch(std::size_t cell) const { __builtin_prefetch(&bytes_[cell * bytes_a_cell()]); }

  /// Valid until a total is next written.
  Word mark(std::size_t cell) const {
    return is_narrow() ? static_cast<Word>(narrow()[cell]) : static_cast<Word>(wide()[cell]);
  }
  void set_mark(std::size_t cell, Word mark) {
    if (is_narrow())
      narrow()[cell] = static_cast<Narrow>(mark);
    else
      wide()[cell] = static_cast<Wide>(mark);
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

 private:
  // Types of their own, so that the compiler knows that writing a cell changes nothing in the puzzle.
  enum class Narrow : std::uint32_t {};
  enum class Wide : std::uint64_t {};
  static constexpr bool is_real = std::is_floating_point_v<Sum>;

  Narrow* narrow() const { return reinterpret_cast<Narrow*>(bytes_.data()); }
  Wide* wide() const { return reinterpret_cast<Wide*>(bytes_.data()); }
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
    if (is_narrow()) [[unlikely]]
      widen();
    wide()[cell] = static_cast<Wide>(std::max(static_cast<Word>(wide()[cell]) & keep, mark_of(total)));
  }

  [[gnu::noinline, gnu::cold]] void widen() {
    constexpr Word wide_bias = (Word{1} << 63) + 1;
    bytes_.resize_exactly(cells_ * sizeof(Wide));
    for (std::size_t cell = cells_; cell-- > 0;) {
      std::uint32_t old = 0;
      std::memcpy(&old, bytes_.data() + cell * sizeof(Narrow), sizeof old);
      const Word mark = is_total(old) ? old + (wide_bias - bias_) : old;
      std::memcpy(bytes_.data() + cell * sizeof(Wide), &mark, sizeof mark);
    }
    bias_ = wide_bias;
    narrow_marks_ = 0;
  }

  Buffer<char> bytes_;
  std::size_t cells_ = 0;
  Word bias_ = Word{1} << 31;
  Word narrow_marks_ = (Word{1} << 32) - (hopeless + 1);  ///< How many marks of totals fit; 0 once cells are wide.
};

}  // namespace wend::detail
