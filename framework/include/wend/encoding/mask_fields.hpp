#pragma once

// Fields whose member is a set, with a bit for each element.

#include <bit>
#include <string>

#include "wend/encoding/counting.hpp"
#include "wend/encoding/number_field.hpp"

namespace wend::detail {

/// The lowest bits of a 128-bit integer or a `std::bitset`.
template <class Member, class T>
class WideBitsField : public FieldBase<WideBitsField<Member, T>> {
 public:
  static constexpr std::size_t whole_members = 1;

  WideBitsField(Member member, std::size_t count)
      : FieldBase<WideBitsField>(count < 63 ? Word{1} << count : 0), member_(member), count_(count) {}

  void validate() const { this->name.check_width(count_, capacity()); }
  std::size_t bits() const { return count_; }

  template <class S>
  void cover(const S& state, Coverage& coverage) const {
    coverage.hold(this->name, &(state.*member_), sizeof(T));
  }

  template <class S>
  Word rank(const S& state) const {
    return word_at(checked(state), 0);
  }

  template <class S>
  void unrank(Word rank, S& state) const {
    state.*member_ = T(rank);
  }

  template <class S>
  void list_features(const S& state, Features& features) const {
    for (std::size_t at = 0; at < count_; at += 64) features.add_bits(word_at(checked(state), at), width_at(at));
  }

  template <class S>
  void pack(const S* states, std::size_t count, Word* keys, Slot slot) const {
    for (std::size_t i = 0; i < count; ++i) {
      const T& mask = checked(states[i]);
      for (std::size_t at = 0; at < count_; at += 64)
        put_bits(keys + i * slot.words, slot.offset + at, width_at(at), word_at(mask, at));
    }
  }

  template <class S>
  void unpack(const Word* keys, std::size_t count, S* states, Slot slot) const {
    for (std::size_t i = 0; i < count; ++i) {
      T mask{};
      for (std::size_t at = 0; at < count_; at += 64)
        mask |= T(get_bits(keys + i * slot.words, slot.offset + at, width_at(at))) << at;
      states[i].*member_ = mask;
    }
  }

 private:
  static constexpr std::size_t capacity() {
    if constexpr (Integer<T>)
      return bits_in<T>;
    else
      return T().size();
  }

  static Word word_at(const T& mask, std::size_t at) {
    if constexpr (Integer<T>)
      return static_cast<Word>(mask >> at);
    else
      return (mask >> at & T(~Word{0})).to_ullong();
  }

  unsigned width_at(std::size_t at) const { return static_cast<unsigned>(std::min<std::size_t>(64, count_ - at)); }

  template <class S>
  const T& checked(const S& state) const {
    const T& mask = state.*member_;
    if (count_ < capacity() && mask >> count_ != T{}) [[unlikely]]
      this->name.fail("has a bit set above its lowest " + std::to_string(count_));
    return mask;
  }

  Member member_;
  std::size_t count_;
};

/// `k` of the lowest `n` bits. Ranks are in the order of the masks as numbers.
template <class Member>
class SubsetField : public FieldBase<SubsetField<Member>> {
 public:
  static constexpr std::size_t whole_members = 1;

  SubsetField(Member member, std::size_t n, std::size_t k)
      : FieldBase<SubsetField>(n <= 64 && k <= n ? binomials()[k][n] : 0), member_(member), n_(n), k_(k) {}

  void validate() const {
    if (this->size() == 0)
      this->name.fail("cannot choose " + std::to_string(k_) + " among " + std::to_string(n_) +
                      (k_ <= n_ ? "; a subset has at most 64 places" : ""));
  }

  template <class S>
  void cover(const S& state, Coverage& coverage) const {
    const auto& member = member_of(state, member_);
    this->name.check_width(n_, 8 * sizeof member);
    coverage.hold(this->name, &member, sizeof member);
  }

  template <class S>
  Word rank(const S& state) const {
    const auto member = member_of(state, member_);
    Word mask = static_cast<std::make_unsigned_t<decltype(member)>>(member);
    if (mask > low_bits(static_cast<unsigned>(n_)) || static_cast<std::size_t>(std::popcount(mask)) != k_) [[unlikely]]
      this->name.fail("holds " + std::to_string(mask) + ", which is not " + std::to_string(k_) + " of the lowest " +
                      std::to_string(n_) + " bits");
    Word rank = 0;
    for (std::size_t i = 1; mask != 0; mask &= mask - 1)
      rank += (*choose_)[i++][static_cast<std::size_t>(std::countr_zero(mask))];
    return rank;
  }

  template <class S>
  void unrank(Word rank, S& state) const {
    Word mask = 0;
    for (std::size_t place = n_, left = k_; place-- > 0 && left != 0;) {
      const Word without = (*choose_)[left][place], taken = rank >= without ? 1 : 0;
      mask |= taken << place;
      rank -= taken * without;
      left -= taken;
    }
    set_digit({}, member_of(state, member_), mask);
  }

  template <class S>
  void list_features(const S& state, Features& features) const {
    features.add_bits(static_cast<Word>(member_of(state, member_)), n_);
  }

 private:
  Member member_;
  std::size_t n_, k_;
  const Binomials* choose_ = &binomials();
};

}  // namespace wend::detail
