#pragma once

#include <algorithm>
#include <bit>

#include "wend/encoding/element_field.hpp"

namespace wend::detail {

/// Elements that vary freely. They are the digits of the rank, the first highest.
template <class Slice>
class ArrayField : public ElementField<ArrayField<Slice>, Slice> {
  using Base = ElementField<ArrayField, Slice>;
  using Run = typename Base::Run;

 public:
  ArrayField(Slice slice, std::size_t length, FieldRange range)
      : Base(count_strings(range.span + 1, length), slice, length, range), digits_(range.span + 1) {}

  template <class S>
  Word rank(const S& state) const {
    Word rank = 0;
    for (std::size_t j = 0; j < this->length(); ++j) rank = rank * digits_.base() + this->digit_of(state, j);
    return rank;
  }

  template <class S>
  void unrank(Word rank, S& state) const {
    for (std::size_t j = this->length(); j-- > 0;) this->set(state, j, digits_.pop(rank));
  }

  template <class S>
  bool step(S& state) const {
    for (std::size_t j = this->length(); j-- > 0;) {
      // In the element's own width, since a range may pass the end of its type and wrap round.
      const Word digit = digit_in(this->range(), this->slice().of(state)[j]) &
                         low_bits(static_cast<unsigned>(bits_in<typename Slice::Element>));
      this->set(state, j, digit == this->range().span ? 0 : digit + 1);
      if (digit != this->range().span) return true;
    }
    return false;
  }

  template <bool First, class S>
  void rank_all(const S* states, std::size_t count, Word* __restrict ranks) const {
    if (!this->has_runs()) return Base::template rank_all<First>(states, count, ranks);
    if constexpr (First) std::fill_n(ranks, count, 0);
    if (std::has_single_bit(digits_.base())) {
      this->read_runs(states, count,
                      [ranks, packer = BytePacker(this->width())](std::size_t i, const Run& run, Word bytes) {
                        ranks[i] = ranks[i] * run.values + packer.pack(reversed(bytes, run));
                      });
    } else {
      this->read_runs(states, count, [ranks, base = digits_.base()](std::size_t i, const Run& run, Word bytes) {
        ranks[i] = ranks[i] * run.values + join_digits(reversed(bytes, run), base);
      });
    }
  }

  template <bool First, class S>
  void unrank_all(Word* __restrict ranks, std::size_t count, S* states) const {
    if (this->has_runs() && std::has_single_bit(digits_.base())) {
      const unsigned width = this->width();
      return this->write_runs(states, count, [=, packer = BytePacker(width)](std::size_t i, const Run& run) {
        const Word digits = ranks[i] & (run.values - 1);
        ranks[i] >>= run.length * width;
        return reversed(packer.unpack(digits), run);
      });
    }
    const ArrayField field = *this;
    for (std::size_t j = field.length(); j-- > 0;)
      for (std::size_t i = 0; i < count; ++i) field.set(states[i], j, field.digits_.pop(ranks[i]));
  }

 private:
  static Word reversed(Word bytes, const Run& run) { return __builtin_bswap64(bytes) >> (64 - 8 * run.length); }

  /// The number whose digits are these bytes, the first lowest: neighbours are joined, then pairs, then halves.
  static Word join_digits(Word bytes, Word base) {
    constexpr Word singles = 0x00ff00ff00ff00ff, pairs = 0x0000ffff0000ffff;
    const Word square = base * base;
    bytes = (bytes & singles) + (bytes >> 8 & singles) * base;
    bytes = (bytes & pairs) + (bytes >> 16 & pairs) * square;
    return (bytes & 0xffffffff) + (bytes >> 32) * (square * square);
  }

  Radix digits_;
};

}  // namespace wend::detail
