#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <optional>
#include <span>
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
  /// Makes `count` cells from `first` the only ones.
  void keep(std::size_t first, std::size_t count) {
    std::memmove(at(0), at(first), count * bytes_a_cell());
    resize(count);
  }
  bool is_narrow() const { return width_ == 1; }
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
      DoubleWord sum = 0;
      const bool carries = add_two_words(target, keep, source.words_.data() + 2 * from, sum);
      split(sum, target);
      if (carries) [[unlikely]]
        carry_out(to, 1);
    }
  }

  /// For a hot loop. It is valid until the cells move or widen.
  class View {
   public:
    explicit View(const Counts& counts)
        : words_(counts.words_.data()), width_(counts.width_), modulus_(counts.modulus_) {}

    // Each is as `Counts::add`, where that is easy. Otherwise it changes nothing, and is false.

    Word narrow(std::size_t cell) const { return words_[cell]; }
    [[gnu::always_inline]] bool add_narrow(std::size_t to, Word count, Word ways, bool keeps_old) const {
      Word sum = 0;
      if (__builtin_mul_overflow(count, ways, &sum) || __builtin_add_overflow(sum, keeps_old ? words_[to] : 0, &sum))
        return false;
      words_[to] = ways > 1 && modulus_ != 0 ? sum % modulus_ : (sum >= modulus_ ? sum - modulus_ : sum);
      return true;
    }

    [[gnu::always_inline]] bool add(std::size_t to, std::size_t from, Word ways, bool keeps_old) const {
      if (width_ == 1) return add_narrow(to, words_[from], ways, keeps_old);
      const Word keep = 0 - static_cast<Word>(keeps_old);
      Word* const target = words_ + to * width_;
      const Word* const more = words_ + from * width_;
      if (width_ == 2 && ways == 1) {
        DoubleWord sum = 0;
        if (add_two_words(target, keep, more, sum)) return false;
        split(sum, target);
        return true;
      }
      if ((DoubleWord{more[width_ - 1]} + 1) * ways + (target[width_ - 1] & keep) > ~Word{0}) return false;
      DoubleWord sum = 0;
#pragma GCC unroll 1
      for (std::size_t i = 0; i < width_; ++i) {
        sum = (sum >> 64) + DoubleWord{more[i]} * ways + (target[i] & keep);
        target[i] = static_cast<Word>(sum);
      }
      return true;
    }

   private:
    Word* words_;
    std::size_t width_;
    Word modulus_;
  };

  /// Makes this a table of one cell, with the product of the counts of `cells` in `source`.
  void set_product(const Counts& source, std::span<const std::size_t> cells);

  /// In full digits.
  std::string text(std::size_t cell) const;

 private:
  static DoubleWord join(Word low, Word high) { return DoubleWord{high} << 64 | low; }
  static void split(DoubleWord number, Word* words) {
    words[0] = static_cast<Word>(number);
    words[1] = static_cast<Word>(number >> 64);
  }
  /// Of `a`, masked by `keep`, and `b`. True if it carries.
  static bool add_two_words(const Word* a, Word keep, const Word* b, DoubleWord& sum) {
    return __builtin_add_overflow(join(a[0] & keep, a[1] & keep), join(b[0], b[1]), &sum);
  }
  Word* at(std::size_t cell) const { return words_.data() + cell * width_; }

  void add_slowly(std::size_t to, const Counts& source, std::size_t from, Word ways, Old old);
  void multiply(KeyView factor);
  void carry_out(std::size_t cell, Word carry);
  void widen(std::size_t width);

  Buffer<Word> words_;
  std::size_t cells_ = 0, width_ = 1;
  Word modulus_;  ///< 0 for none.
};

}  // namespace wend::detail
