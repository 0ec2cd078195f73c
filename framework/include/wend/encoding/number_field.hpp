#pragma once

// A field works on a batch of states at a time, so that each of its loops does one simple thing:
//   size()   how many values it has, or 0 if too many to rank     bits()   its width when packed
//   rank()   appends its digit to each rank                       unrank() takes that digit off again
//   pack()   writes it into each key at a bit offset              unpack() reads it back

#include <bit>
#include <cstdint>
#include <string>
#include <type_traits>

#include "wend/encoding/radix.hpp"

namespace wend::detail {

/// How messages refer to a field.
struct FieldName {
  const char* given = nullptr;
  int position = 0;

  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void fail_range(std::int64_t value, std::int64_t low, std::int64_t high) const;
};

/// Reaches a member of a state, or with `Whole` the state itself.
struct Whole {};
template <class S>
S& reach(S& state, Whole /*unused*/) {
  return state;
}
template <class S, class Member>
auto& reach(S& state, Member member) {
  return state.*member;
}

/// The keys of a batch, and where one field lies in each.
struct Slot {
  std::size_t words, offset;
};

template <class Member>
class NumberField {
 public:
  static constexpr std::size_t members = 1;
  FieldName name;

  NumberField(Member member, std::int64_t low, Word span)
      : member_(member), low_(static_cast<Word>(low)), span_(span), radix_(size()) {}

  NumberField named(const char* text) && { return name.given = text, *this; }

  void validate() const {}
  std::uint64_t size() const { return rank_product(span_ + 1, 1); }
  std::size_t bits() const { return static_cast<std::size_t>(std::bit_width(span_)); }

  template <bool First, class S>
  void rank(const S* __restrict states, std::size_t count, Word* __restrict ranks) const {
    const Word base = span_ + 1;
    each_digit(states, count, [=](std::size_t i, Word digit) { ranks[i] = First ? digit : ranks[i] * base + digit; });
  }

  template <bool First, class S>
  void unrank(Word* __restrict ranks, std::size_t count, S* __restrict states) const {
    const NumberField field = *this;
    for (std::size_t i = 0; i < count; ++i) field.set(states[i], First ? ranks[i] : field.radix_.pop(ranks[i]));
  }

  template <class S>
  void pack(const S* __restrict states, std::size_t count, Word* __restrict keys, Slot slot) const {
    const auto width = static_cast<unsigned>(bits());
    each_digit(states, count,
               [=](std::size_t i, Word digit) { put_bits(keys + i * slot.words, slot.offset, width, digit); });
  }

  template <class S>
  void unpack(const Word* __restrict keys, std::size_t count, S* __restrict states, Slot slot) const {
    const NumberField field = *this;
    const auto width = static_cast<unsigned>(bits());
    for (std::size_t i = 0; i < count; ++i) field.set(states[i], get_bits(keys + i * slot.words, slot.offset, width));
  }

 private:
  template <class S>
  Word digit_of(const S& state) const {
    return static_cast<Word>(reach(state, member_)) - low_;
  }

  template <class S>
  void set(S& state, Word digit) const {
    auto& member = reach(state, member_);
    member = static_cast<std::remove_reference_t<decltype(member)>>(digit + low_);
  }

  // The range is tested once for the batch, so that the loop has no branch.
  template <class S, class F>
  void each_digit(const S* __restrict states, std::size_t count, F use) const {
    const NumberField field = *this;
    Word outside = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Word digit = field.digit_of(states[i]);
      outside |= digit > field.span_ ? 1 : 0;
      use(i, digit);
    }
    for (std::size_t i = 0; outside != 0 && i < count; ++i) {
      if (const Word digit = digit_of(states[i]); digit > span_)
        name.fail_range(static_cast<std::int64_t>(digit + low_), static_cast<std::int64_t>(low_),
                        static_cast<std::int64_t>(low_ + span_));
    }
  }

  Member member_;
  Word low_, span_;
  Radix radix_;
};

}  // namespace wend::detail
