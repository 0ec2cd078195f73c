#pragma once

#include <bit>
#include <cstring>

#include "wend/encoding/radix.hpp"

namespace wend::detail {

/// Numbers of up to 32 bits, end to end in as many as the greatest needs.
class PackedArray {
 public:
  /// Zeros.
  PackedArray(Budget& budget, std::size_t count, std::uint32_t greatest)
      : bits_(static_cast<unsigned>(std::bit_width(greatest))),
        mask_(low_bits(bits_)),
        words_(&budget, count * bits_ / 32 + 2) {}
  /// Takes these over as they are.
  explicit PackedArray(Buffer<std::uint32_t> numbers = Buffer<std::uint32_t>()) : words_(std::move(numbers)) {
    words_.push_back(0);
  }

  std::uint32_t operator[](std::size_t index) const {
    return static_cast<std::uint32_t>(around(index) >> index * bits_ % 8 & mask_);
  }
  /// The sum must fit.
  void add(std::size_t index, std::uint32_t number) {
    const Word sum = around(index) + (Word{number} << index * bits_ % 8);
    std::memcpy(place_of(index), &sum, sizeof sum);
  }
  [[gnu::always_inline]] void prefetch(std::size_t index) const { __builtin_prefetch(place_of(index)); }

 private:
  char* place_of(std::size_t index) const { return reinterpret_cast<char*>(words_.data()) + index * bits_ / 8; }
  Word around(std::size_t index) const {
    Word word = 0;
    std::memcpy(&word, place_of(index), sizeof word);
    return word;
  }

  unsigned bits_ = 32;
  Word mask_ = low_bits(32);
  Buffer<std::uint32_t> words_;
};

}  // namespace wend::detail
