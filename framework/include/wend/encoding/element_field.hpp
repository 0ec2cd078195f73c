#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <iterator>
#include <string>

#include "wend/encoding/byte_packer.hpp"
#include "wend/encoding/counting.hpp"
#include "wend/encoding/number_field.hpp"

namespace wend::detail {

/// The elements of an array member from `first` on.
template <class Member, class T, std::size_t Capacity>
struct Slice {
  using Element = T;
  static constexpr std::size_t capacity = Capacity;

  Member member;
  std::size_t first = 0;

  template <class S>
  auto* array_of(S& state) const {
    return std::data(state.*member);
  }
  template <class S>
  auto* of(S& state) const {
    return array_of(state) + first;
  }
};

template <class S, WholeNumber T, std::size_t N>
auto as_slice(std::array<T, N> S::* member) {
  return Slice<decltype(member), T, N>{member};
}
template <class S, WholeNumber T, std::size_t N>
auto as_slice(T (S::*member)[N]) {
  return Slice<decltype(member), T, N>{member};
}
template <class Member, class T, std::size_t N>
auto as_slice(Slice<Member, T, N> slice) {
  return slice;
}

/// An array member of whole numbers, or a slice of one.
template <class Member>
concept Elements = requires(Member member) { as_slice(member); };

// What the fields over an array share. Packed, the first element is lowest:
//
//   1 2 3
//   4 0 5   ->   5 0 4 3 2 1 in three bits each
template <class Self, class Slice>
class ElementField : public FieldBase<Self> {
  using T = typename Slice::Element;
  static constexpr std::size_t capacity = Slice::capacity;

 public:
  void validate() const {
    if (slice_.first > capacity || length_ > capacity - slice_.first)
      this->name.fail("has " + std::to_string(static_cast<std::int64_t>(length_)) + " elements" +
                      (slice_.first == 0 ? "" : " from element " + std::to_string(slice_.first)) +
                      ", but its array holds " + std::to_string(capacity));
    this->name.check_width(width_, bits_in<T>);
  }
  std::size_t bits() const { return length_ * width_; }

  template <class S>
  void cover(const S& state, Coverage& coverage) const {
    coverage.hold(this->name, slice_.of(state), length_ * sizeof(T));
  }

  template <class S>
  void list_features(const S& state, Features& features) const {
    for (std::size_t j = 0; j < length_; ++j) features.add(digit_of(state, j), range_.span + 1);
  }

  template <class S>
  void pack(const S* __restrict states, std::size_t count, Word* __restrict keys, Slot slot) const {
    if (has_runs()) {
      const BytePacker packer(width_);
      return read_runs(states, count, [=, width = width_](std::size_t i, const Run& run, Word bytes) {
        put_bits(keys + i * slot.words, slot.offset + run.first * width, run.length * width, packer.pack(bytes));
      });
    }
    for (std::size_t i = 0; i < count; ++i)
      for (std::size_t j = 0; j < length_; ++j)
        put_bits(keys + i * slot.words, slot.offset + j * width_, width_, digit_of(states[i], j));
  }

  template <class S>
  void unpack(const Word* __restrict keys, std::size_t count, S* __restrict states, Slot slot) const {
    if (has_runs()) {
      const BytePacker packer(width_);
      return write_runs(states, count, [=, width = width_](std::size_t i, const Run& run) {
        return packer.unpack(get_bits(keys + i * slot.words, slot.offset + run.first * width, run.length * width));
      });
    }
    for (std::size_t i = 0; i < count; ++i)
      for (std::size_t j = 0; j < length_; ++j)
        set(states[i], j, get_bits(keys + i * slot.words, slot.offset + j * width_, width_));
  }

 protected:
  ElementField(std::uint64_t size, Slice slice, std::size_t length, FieldRange range)
      : FieldBase<Self>(size),
        slice_(slice),
        length_(length),
        range_(range),
        width_(static_cast<unsigned>(std::bit_width(range.span))) {}

  const Slice& slice() const { return slice_; }
  std::size_t length() const { return length_; }
  FieldRange range() const { return range_; }
  unsigned width() const { return width_; }

  template <class S>
  Word digit_of(const S& state, std::size_t j) const {
    const T element = slice_.of(state)[j];
    const Word digit = digit_in(range_, element);
    if (digit > range_.span) [[unlikely]]
      this->name.fail_range(static_cast<Int128>(element), range_);
    return digit;
  }

  template <class S>
  void set(S& state, std::size_t j, Word digit) const {
    set_digit(range_, slice_.of(state)[j], digit);
  }

  /// Up to eight elements that are bytes, taken as one word with the first lowest.
  struct Run {
    std::size_t first;
    unsigned length;
    std::size_t load;  ///< Where the word is in the array: before the run, if it would else pass the array's end.
    unsigned skip;     ///< The bits of the word before the run.
    Word mask;
    Word values;  ///< How many the run has.
  };

  bool has_runs() const { return has_byte_runs && range_.low == 0 && range_.span < 128; }

  /// Calls `use(i, run, bytes)` for each run of each state, a run at a time. Needs `has_runs`.
  template <class S, class F>
  void read_runs([[maybe_unused]] const S* __restrict states, [[maybe_unused]] std::size_t count,
                 [[maybe_unused]] F use) const {
    if constexpr (has_byte_runs) {
      const Word headroom = ones * (127 - range_.span);
      const Slice slice = slice_;
      Word outside = 0;
      for (std::size_t first = 0; first < length_; first += 8) {
        const Run run = run_at(first);
        for (std::size_t i = 0; i < count; ++i) {
          Word bytes = 0;
          std::memcpy(&bytes, slice.array_of(states[i]) + run.load, 8);
          bytes = bytes >> run.skip & run.mask;
          outside |= bytes | (bytes + headroom);
          use(i, run, bytes);
        }
      }
      for (std::size_t i = 0; (outside & ones << 7) != 0 && i < count; ++i)
        for (std::size_t j = 0; j < length_; ++j) digit_of(states[i], j);
    }
  }

  /// Sets each run of each state to `bytes_for(i, run)`, the last run first.
  template <class S, class F>
  void write_runs([[maybe_unused]] S* __restrict states, [[maybe_unused]] std::size_t count,
                  [[maybe_unused]] F bytes_for) const {
    if constexpr (has_byte_runs) {
      const Slice slice = slice_;
      for (std::size_t runs = (length_ + 7) / 8; runs-- > 0;) {
        const Run run = run_at(8 * runs);
        for (std::size_t i = 0; i < count; ++i) {
          void* const place = slice.array_of(states[i]) + run.load;
          Word bytes = 0;
          std::memcpy(&bytes, place, 8);
          bytes = (bytes & ~(run.mask << run.skip)) | bytes_for(i, run) << run.skip;
          std::memcpy(place, &bytes, 8);
        }
      }
    }
  }

 private:
  static constexpr Word ones = BytePacker::ones;
  static constexpr bool has_byte_runs = sizeof(T) == 1 && capacity >= 8 && std::endian::native == std::endian::little;

  Run run_at(std::size_t first) const {
    const std::size_t start = slice_.first + first, load = std::min(start, capacity - 8);
    const auto length = static_cast<unsigned>(std::min<std::size_t>(8, length_ - first));
    Word values = 1;
    for (unsigned j = 0; j < length; ++j) values *= range_.span + 1;
    return {first, length, load, static_cast<unsigned>(8 * (start - load)), low_bits(8 * length), values};
  }

  Slice slice_;
  std::size_t length_;
  FieldRange range_;
  unsigned width_;
};

}  // namespace wend::detail
