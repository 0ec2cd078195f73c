#pragma once

#include <bit>
#include <cstdint>

#include "wend/encoding/keys.hpp"

namespace wend::detail {

/// The product, or 0 if either is 0 or it passes 63 bits: 0 stands for "too many to rank".
inline std::uint64_t rank_product(std::uint64_t a, std::uint64_t b) {
  std::uint64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) || product >> 63 != 0 ? 0 : product;
}

/// Takes digits off a 63-bit number with a multiplication in place of a division.
class Radix {
 public:
  Radix() = default;
  explicit Radix(std::uint64_t base) : base_(base) {
    if (base == 0 || base >> 63 != 0) return;
    shift_ = static_cast<unsigned>(std::bit_width(base - 1));
    magic_ = static_cast<Word>((DoubleWord{1} << (63 + shift_)) / base) + 1;
  }

  std::uint64_t base() const { return base_; }

  /// Removes the lowest digit and returns it.
  Word pop(Word& number) const {
    const Word rest = static_cast<Word>(DoubleWord{number << 1} * magic_ >> 64) >> shift_;
    const Word digit = number - rest * base_;
    number = rest;
    return digit;
  }

 private:
  std::uint64_t base_ = 0, magic_ = 0;
  unsigned shift_ = 0;
};

inline Word low_bits(unsigned count) { return count >= 64 ? ~Word{0} : (Word{1} << count) - 1; }

/// Writes `width` bits, which may straddle two words, into a key that is zero there.
inline void put_bits(Word* key, std::size_t offset, unsigned width, Word bits) {
  if (width == 0) return;
  const unsigned shift = offset % 64;
  key[offset / 64] |= bits << shift;
  if (shift + width > 64) key[offset / 64 + 1] |= bits >> (64 - shift);
}

inline Word get_bits(const Word* key, std::size_t offset, unsigned width) {
  if (width == 0) return 0;
  const unsigned shift = offset % 64;
  Word bits = key[offset / 64] >> shift;
  if (shift + width > 64) bits |= key[offset / 64 + 1] << (64 - shift);
  return bits & low_bits(width);
}

}  // namespace wend::detail
