#pragma once

#include <cstddef>
#include <cstring>
#include <optional>
#include <string>

#include "wend/encoding/keys.hpp"

namespace wend::detail {

/// A number of paths for each cell, exact at any size or modulo some number. All cells have as many words as the
/// largest count needs, lowest first.
class Counts {
 public:
  /// Whether a cell's count is added to, or was of paths that have just been beaten.
  enum class Old : bool { kept, dropped };

  Counts(Budget& budget, std::optional<Word> modulus) : words_(&budget), modulus_(modulus.value_or(0)) {}

  /// A new cell holds nothing until it is set.
  void resize(std::size_t cells) {
    words_.resize(cells * width_);
    cells_ = cells;
  }
  /// Drops every cell, and makes the next ones as wide as those of `other`.
  void restart_like(const Counts& other) {
    width_ = other.width_;
    resize(0);
  }
  std::size_t bytes_a_cell() const { return width_ * sizeof(Word); }

  [[gnu::always_inline]] void prefetch(std::size_t cell) const { __builtin_prefetch(at(cell)); }

  void set(std::size_t cell, Word count);
  void zero_from(std::size_t cell) { std::memset(at(cell), 0, (cells_ - cell) * bytes_a_cell()); }
  void copy(std::size_t to, std::size_t from) { std::memmove(at(to), at(from), bytes_a_cell()); }

  /// Adds `ways` times the count of `from` in `source`, which may be this table.
  [[gnu::always_inline]] void add(std::size_t to, const Counts& source, std::size_t from, Word ways, Old old) {
    // With no branch on `old`, which follows the data.
    const Word keep = static_cast<Word>(old == Old::dropped) - 1;
    if (ways != 1 || source.width_ != width_ || width_ > 2) [[unlikely]]
      return add_slowly(to, source, from, ways, old);
    if (width_ == 1) {
      Word sum = 0;
      const bool carries = __builtin_add_overflow(words_[to] & keep, source.words_[from], &sum);
      words_[to] = sum - (carries || sum >= modulus_ ? modulus_ : 0);
      if (carries && modulus_ == 0) [[unlikely]]
        carry_out(to, 1);
    } else {
      Word* const target = words_.data() + 2 * to;
      const Word* const more = source.words_.data() + 2 * from;
      DoubleWord sum = 0;
      const bool carries =
          __builtin_add_overflow(join(target[0] & keep, target[1] & keep), join(more[0], more[1]), &sum);
      target[0] = static_cast<Word>(sum);
      target[1] = static_cast<Word>(sum >> 64);
      if (carries) [[unlikely]]
        carry_out(to, 1);
    }
  }

  /// In full digits.
  std::string text(std::size_t cell) const;

 private:
  static DoubleWord join(Word low, Word high) { return DoubleWord{high} << 64 | low; }
  Word* at(std::size_t cell) const { return words_.data() + cell * width_; }

  void add_slowly(std::size_t to, const Counts& source, std::size_t from, Word ways, Old old);
  void carry_out(std::size_t cell, Word carry);
  void widen(std::size_t width);

  Buffer<Word> words_;
  std::size_t cells_ = 0, width_ = 1;
  Word modulus_;  ///< 0 for none.
};

}  // namespace wend::detail
