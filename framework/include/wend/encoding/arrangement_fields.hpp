#pragma once

// Arrays whose elements constrain one another. Each ranks its values in lexicographic order.

#include <array>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "wend/encoding/element_field.hpp"

namespace wend::detail {

/// Where each of `k` pieces is: different places, all below `n`.
template <class Slice>
class PlacementField : public ElementField<PlacementField<Slice>, Slice> {
  using Base = ElementField<PlacementField, Slice>;

 public:
  PlacementField(Slice slice, std::size_t k, std::size_t n)
      : Base(count_placements(k, n), slice, k, FieldRange::below(n)), places_(n) {}

  void validate() const {
    Base::validate();
    if (this->length() > places_)
      this->name.fail("cannot put " + std::to_string(this->length()) + " pieces on " + std::to_string(places_) +
                      " places");
  }

  /// A piece's digit counts the smaller places that the pieces before it leave free.
  template <class S>
  Word rank(const S& state) const {
    const auto* const at = this->slice().of(state);
    Word rank = 0;
    bool shared = false;
    for (std::size_t j = 0; j < this->length(); ++j) {
      Word digit = this->digit_of(state, j);
      for (std::size_t before = 0; before < j; ++before) {
        digit -= at[before] < at[j] ? 1 : 0;
        shared |= at[before] == at[j];
      }
      rank = rank * (places_ - j) + digit;
    }
    if (shared) [[unlikely]]
      this->name.fail("has two pieces on one place");
    return rank;
  }

  template <class S>
  void unrank(Word rank, S& state) const {
    const auto* const at = this->slice().of(state);
    for (std::size_t j = this->length(); j-- > 0;) {
      this->set(state, j, rank % (places_ - j));
      rank /= places_ - j;
      for (std::size_t later = j + 1; later < this->length(); ++later)
        this->set(state, later, static_cast<Word>(at[later]) + (at[later] >= at[j] ? 1 : 0));
    }
  }

 private:
  std::size_t places_;
};

/// An order of pieces of which some are alike: the value `v` appears `counts[v]` times.
template <class Slice>
class MultisetField : public ElementField<MultisetField<Slice>, Slice> {
  using Base = ElementField<MultisetField, Slice>;
  using Values = std::array<std::uint32_t, Slice::capacity>;

 public:
  MultisetField(Slice slice, std::vector<std::uint32_t> counts)
      : Base(total(counts) <= Slice::capacity ? count_orders(counts) : 0, slice, total(counts),
             FieldRange::below(counts.size())),
        counts_(std::move(counts)) {}

  template <class S>
  Word rank(const S& state) const {
    Values values;
    for (std::size_t j = 0; j < this->length(); ++j) values[j] = static_cast<std::uint32_t>(this->digit_of(state, j));
    const Word rank = rank_order(counts_, this->size(), {values.data(), this->length()});
    if (rank == this->size()) [[unlikely]]
      this->name.fail("holds a value more often than its count allows");
    return rank;
  }

  template <class S>
  void unrank(Word rank, S& state) const {
    Values values;
    unrank_order(counts_, this->size(), rank, {values.data(), this->length()});
    for (std::size_t j = 0; j < this->length(); ++j) this->set(state, j, values[j]);
  }

 private:
  static std::size_t total(const std::vector<std::uint32_t>& counts) {
    return std::accumulate(counts.begin(), counts.end(), std::size_t{0});
  }

  std::vector<std::uint32_t> counts_;
};

/// Digits below `modulus` whose sum, modulo that, is fixed. The last follows from the others.
template <class Slice>
class FixedSumField : public ElementField<FixedSumField<Slice>, Slice> {
  using Base = ElementField<FixedSumField, Slice>;

 public:
  FixedSumField(Slice slice, std::size_t length, std::int64_t modulus, std::int64_t sum)
      : Base(count_strings(static_cast<Word>(modulus), length - 1), slice, length, FieldRange::between(0, modulus - 1)),
        digits_(static_cast<Word>(modulus)),
        sum_(static_cast<Word>((Int128{sum} % modulus + modulus) % modulus)) {}

  void validate() const {
    Base::validate();
    if (this->length() == 0) this->name.fail("needs at least one digit");
  }

  template <class S>
  Word rank(const S& state) const {
    const std::size_t last = this->length() - 1;
    Word rank = 0, total = 0;
    for (std::size_t j = 0; j < last; ++j) {
      const Word digit = this->digit_of(state, j);
      rank = rank * digits_.base() + digit;
      total += digit;
    }
    if (this->digit_of(state, last) != last_digit(total)) [[unlikely]]
      this->name.fail("has digits whose sum is not " + std::to_string(sum_) + " modulo " +
                      std::to_string(digits_.base()));
    return rank;
  }

  template <class S>
  void unrank(Word rank, S& state) const {
    Word total = 0;
    for (std::size_t j = this->length() - 1; j-- > 0;) {
      const Word digit = digits_.pop(rank);
      this->set(state, j, digit);
      total += digit;
    }
    this->set(state, this->length() - 1, last_digit(total));
  }

 private:
  Word last_digit(Word others) const {
    const Word rest = digits_.pop(others);
    return rest <= sum_ ? sum_ - rest : sum_ + digits_.base() - rest;
  }

  Radix digits_;
  Word sum_;
};

}  // namespace wend::detail
