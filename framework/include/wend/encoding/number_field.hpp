#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <type_traits>

#include "wend/encoding/field.hpp"

namespace wend::detail {

/// A member of a state, or with `Whole` the state itself.
struct Whole {};
template <class S>
S& member_of(S& state, Whole /*unused*/) {
  return state;
}
template <class S, class Member>
auto& member_of(S& state, Member member) {
  return state.*member;
}

/// How far `value` lies above the low end of the range; more than its span if it is outside.
template <WholeNumber T>
Word digit_in(FieldRange range, T value) {
  const Word digit = static_cast<Word>(value) - range.low;
  if constexpr (sizeof(T) > sizeof(Word))
    return static_cast<Int128>(value) == Int128{static_cast<std::int64_t>(range.low)} + digit ? digit : ~Word{0};
  else
    return digit;
}

/// Takes copies, so that the address of a field in a hot loop does not escape.
[[noreturn]] inline void fail_range(FieldName name, Int128 value, FieldRange range) { name.fail_range(value, range); }

/// The same as `digit_in`, but it throws for a value that is outside.
template <WholeNumber T>
[[gnu::always_inline]] inline Word checked_digit(const FieldName& name, FieldRange range, T value) {
  const Word digit = digit_in(range, value);
  if (digit > range.span) [[unlikely]]
    fail_range(name, static_cast<Int128>(value), range);
  return digit;
}

template <WholeNumber T>
void set_digit(FieldRange range, T& value, Word digit) {
  if constexpr (sizeof(T) > sizeof(Word))
    value = static_cast<T>(Int128{static_cast<std::int64_t>(range.low)} + digit);
  else
    value = static_cast<T>(digit + range.low);
}

template <class Member>
class NumberField : public FieldBase<NumberField<Member>> {
 public:
  static constexpr std::size_t whole_members = 1;

  /// `width` is how many bits the member is said to have.
  NumberField(Member member, FieldRange range, std::size_t width = 0)
      : FieldBase<NumberField>(rank_product(range.span + 1, 1)), member_(member), range_(range), width_(width) {}

  FieldRange range() const { return range_; }
  const void* member_in(const auto& state) const { return &member_of(state, member_); }

  void validate() const {}
  std::size_t bits() const { return static_cast<std::size_t>(std::bit_width(range_.span)); }

  template <class S>
  void cover(const S& state, Coverage& coverage) const {
    const auto& member = member_of(state, member_);
    using T = std::remove_cvref_t<decltype(member)>;
    static_assert(WholeNumber<T>, "wend: a field with no member needs a state that is a whole number");
    this->name.check_width(std::max(bits(), width_), bits_in<T>);
    if (sizeof(T) > sizeof(Word) && range_.span == ~Word{0}) this->name.fail("is too wide; use `wend::bits`");
    coverage.hold(this->name, &member, sizeof member);
  }

  template <class S>
  Word rank(const S& state) const {
    return checked_digit(this->name, range_, member_of(state, member_));
  }

  template <class S>
  void unrank(Word rank, S& state) const {
    set_digit(range_, member_of(state, member_), rank);
  }

  template <class S>
  void list_features(const S& state, Features& features) const {
    if (width_ != 0) return features.add_bits(rank(state), width_);
    features.add(rank(state), range_.span + 1);
  }

  template <class S>
  bool step(S& state) const {
    // In the member's own width, since a range may pass the end of its type and wrap round.
    auto& member = member_of(state, member_);
    auto last = member;
    set_digit(range_, last, range_.span);
    const bool goes_on = member != last;
    set_digit(range_, member, goes_on ? digit_of(state) + 1 : 0);
    return goes_on;
  }

  template <bool First, class S>
  void rank_all(const S* __restrict states, std::size_t count, Word* __restrict ranks) const {
    const Word base = this->size();
    each_digit(states, count, [=](std::size_t i, Word digit) { ranks[i] = First ? digit : ranks[i] * base + digit; });
  }

  template <bool First, class S>
  void unrank_all(Word* __restrict ranks, std::size_t count, S* __restrict states) const {
    const NumberField field = *this;
    for (std::size_t i = 0; i < count; ++i) field.unrank(First ? ranks[i] : field.radix().pop(ranks[i]), states[i]);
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
    for (std::size_t i = 0; i < count; ++i)
      field.unrank(get_bits(keys + i * slot.words, slot.offset, width), states[i]);
  }

 private:
  template <class S>
  Word digit_of(const S& state) const {
    return digit_in(range_, member_of(state, member_));
  }

  // The range is tested once for the batch, so that the loop has no branch.
  template <class S, class F>
  void each_digit(const S* __restrict states, std::size_t count, F use) const {
    const NumberField field = *this;
    Word outside = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Word digit = field.digit_of(states[i]);
      outside |= digit > field.range_.span ? 1 : 0;
      use(i, digit);
    }
    for (std::size_t i = 0; outside != 0 && i < count; ++i) rank(states[i]);
  }

  Member member_;
  FieldRange range_;
  std::size_t width_;
};

}  // namespace wend::detail
