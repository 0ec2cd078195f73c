#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "wend/encoding/number_field.hpp"

namespace wend::detail {

/// Squeezes eight bytes, each below two to the `width`, into 8 × `width` bits, and back.
class ByteSqueezer {
 public:
  static constexpr Word ones = 0x0101010101010101;

  explicit ByteSqueezer(unsigned width)
      : width_(width),
        singles_(0x00ff00ff00ff00ff & ones * low_bits(width)),
        pairs_(0x0000000100000001 * low_bits(2 * width)),
        quad_(low_bits(4 * width)) {}

  Word squeeze(Word bytes) const {
#ifdef __BMI2__
    return __builtin_ia32_pext_di(bytes, singles_ | singles_ << 8);
#else
    bytes = (bytes & singles_) | (bytes >> 8 & singles_) << width_;
    bytes = (bytes & pairs_) | (bytes >> 16 & pairs_) << 2 * width_;
    return (bytes & quad_) | bytes >> 32 << 4 * width_;
#endif
  }

  Word spread(Word bits) const {
#ifdef __BMI2__
    return __builtin_ia32_pdep_di(bits, singles_ | singles_ << 8);
#else
    bits = (bits & quad_) | bits >> 4 * width_ << 32;
    bits = (bits & pairs_) | (bits >> 2 * width_ & pairs_) << 16;
    return (bits & singles_) | (bits >> width_ & singles_) << 8;
#endif
  }

 private:
  [[maybe_unused]] unsigned width_;
  [[maybe_unused]] Word singles_, pairs_, quad_;
};

// Packed, the first element is lowest:   1 2 3
//                                        4 0 5   ->   5 0 4 3 2 1 in three bits each
template <class Member, class T, std::size_t Capacity>
class ArrayField {
 public:
  static constexpr std::size_t members = 1;
  FieldName name;

  ArrayField(Member member, std::size_t length, std::int64_t low, std::int64_t high)
      : member_(member),
        length_(length),
        low_(static_cast<Word>(low)),
        span_(static_cast<Word>(high) - low_),
        width_(static_cast<unsigned>(std::bit_width(span_))),
        radix_(span_ + 1) {}

  ArrayField named(const char* text) && { return name.given = text, *this; }

  void validate() const {
    if (length_ > Capacity)
      name.fail("has " + std::to_string(length_) + " elements, but its array holds " + std::to_string(Capacity));
  }
  std::uint64_t size() const {
    std::uint64_t product = 1;
    for (std::size_t j = 0; j < length_; ++j) product = rank_product(product, span_ + 1);
    return product;
  }
  std::size_t bits() const { return length_ * width_; }

  template <bool First, class S>
  void rank(const S* states, std::size_t count, Word* ranks) const {
    for (std::size_t i = 0; i < count; ++i) {
      Word number = First ? 0 : ranks[i];
      for (std::size_t j = 0; j < length_; ++j) number = number * (span_ + 1) + digit_of(states[i], j);
      ranks[i] = number;
    }
  }

  template <bool First, class S>
  void unrank(Word* ranks, std::size_t count, S* states) const {
    const ArrayField field = *this;
    for (std::size_t j = length_; j-- > 0;)
      for (std::size_t i = 0; i < count; ++i)
        reach(states[i], field.member_)[j] = static_cast<T>(field.radix_.pop(ranks[i]) + field.low_);
  }

  template <class S>
  void pack(const S* __restrict states, std::size_t count, Word* __restrict keys, Slot slot) const {
    if (squeezable()) return pack_bytes(states, count, keys, slot);
    for (std::size_t i = 0; i < count; ++i)
      for (std::size_t j = 0; j < length_; ++j)
        put_bits(keys + i * slot.words, slot.offset + j * width_, width_, digit_of(states[i], j));
  }

  template <class S>
  void unpack(const Word* __restrict keys, std::size_t count, S* __restrict states, Slot slot) const {
    if (squeezable()) return unpack_bytes(keys, count, states, slot);
    for (std::size_t i = 0; i < count; ++i)
      for (std::size_t j = 0; j < length_; ++j)
        reach(states[i], member_)[j] =
            static_cast<T>(get_bits(keys + i * slot.words, slot.offset + j * width_, width_) + low_);
  }

 protected:
  template <class S>
  Word digit_of(const S& state, std::size_t j) const {
    const Word digit = static_cast<Word>(reach(state, member_)[j]) - low_;
    if (digit > span_) [[unlikely]]
      name.fail_range(static_cast<std::int64_t>(digit + low_), static_cast<std::int64_t>(low_),
                      static_cast<std::int64_t>(low_ + span_));
    return digit;
  }

  Member member() const { return member_; }
  std::size_t length() const { return length_; }

 private:
  static constexpr Word ones = ByteSqueezer::ones;
  static constexpr bool has_byte_runs = sizeof(T) == 1 && Capacity >= 8 && std::endian::native == std::endian::little;

  bool squeezable() const { return has_byte_runs && low_ == 0 && span_ < 128; }

  /// Up to eight elements from `first`. The load starts earlier where it would pass the array's end.
  struct Run {
    std::size_t load;
    unsigned skip, width;
    Word mask;
  };
  Run run_at(std::size_t first) const {
    const std::size_t load = std::min(first, Capacity - std::min<std::size_t>(Capacity, 8));
    const auto elements = static_cast<unsigned>(std::min<std::size_t>(8, length_ - first));
    return {load, static_cast<unsigned>(8 * (first - load)), elements * width_, low_bits(8 * elements)};
  }

  template <class S>
  void pack_bytes(const S* __restrict states, std::size_t count, Word* __restrict keys, Slot slot) const {
    if constexpr (has_byte_runs) {
      const ByteSqueezer squeezer(width_);
      const Word headroom = ones * (127 - span_);
      const Member member = member_;
      Word outside = 0;
      for (std::size_t first = 0; first < length_; first += 8) {
        const Run run = run_at(first);
        const std::size_t offset = slot.offset + first * width_;
        for (std::size_t i = 0; i < count; ++i) {
          Word bytes = 0;
          std::memcpy(&bytes, reach(states[i], member).data() + run.load, 8);
          bytes = bytes >> run.skip & run.mask;
          outside |= bytes | (bytes + headroom);
          put_bits(keys + i * slot.words, offset, run.width, squeezer.squeeze(bytes));
        }
      }
      for (std::size_t i = 0; (outside & ones << 7) != 0 && i < count; ++i)
        for (std::size_t j = 0; j < length_; ++j) digit_of(states[i], j);
    }
  }

  template <class S>
  void unpack_bytes(const Word* __restrict keys, std::size_t count, S* __restrict states, Slot slot) const {
    if constexpr (has_byte_runs) {
      const ByteSqueezer squeezer(width_);
      const Member member = member_;
      for (std::size_t first = 0; first < length_; first += 8) {
        const Run run = run_at(first);
        const std::size_t offset = slot.offset + first * width_;
        for (std::size_t i = 0; i < count; ++i) {
          void* const place = reach(states[i], member).data() + run.load;
          Word bytes = 0;
          std::memcpy(&bytes, place, 8);
          bytes = (bytes & ~(run.mask << run.skip)) |
                  squeezer.spread(get_bits(keys + i * slot.words, offset, run.width)) << run.skip;
          std::memcpy(place, &bytes, 8);
        }
      }
    }
  }

  Member member_;
  std::size_t length_;
  Word low_, span_;
  unsigned width_;
  Radix radix_;
};

}  // namespace wend::detail
