#pragma once

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "wend/encoding/array_field.hpp"
#include "wend/encoding/permutation_rank.hpp"

namespace wend::detail {

/// `Gap` is the member that keeps the place of 0, or `std::nullptr_t`.
template <class Member, class T, std::size_t Capacity, class Gap>
class PermutationField : public ArrayField<Member, T, Capacity> {
  using Base = ArrayField<Member, T, Capacity>;
  using Lanes = PermutationLanes;
  static constexpr bool has_gap = !std::is_null_pointer_v<Gap>;

 public:
  static constexpr std::size_t members = has_gap ? 2 : 1;

  PermutationField(Member order, std::size_t n, Gap gap)
      : Base(order, n, 0, static_cast<std::int64_t>(std::max<std::size_t>(n, 1)) - 1), gap_(gap), lanes_(n, has_gap) {}

  PermutationField named(const char* text) && { return this->name.given = text, *this; }

  std::uint64_t size() const {
    std::uint64_t product = 1;
    for (std::size_t base = 2; base <= this->length(); ++base) product = rank_product(product, base);
    return product;
  }

  template <bool First, class S>
  void rank(const S* states, std::size_t count, Word* ranks) const {
    std::size_t done = 0;
    for (; worth_lanes(count - done); done += std::min(Lanes::lanes, count - done)) {
      if (!rank_lanes<First>(states + done, std::min(Lanes::lanes, count - done), ranks + done)) break;
    }
    // The plain way also finds what was wrong with a register that failed.
    for (; done < count; ++done) {
      SmallPermutation order{};
      for (std::size_t j = 0; j < this->length(); ++j)
        order[j] = static_cast<std::uint8_t>(this->digit_of(states[done], j));
      if constexpr (First) ranks[done] = 0;
      if (!rank_permutation(order, this->length(), has_gap, ranks[done]))
        this->name.fail("is no permutation: an element appears twice");
    }
  }

  template <bool First, class S>
  void unrank(Word* ranks, std::size_t count, S* states) const {
    std::size_t done = 0;
    for (; worth_lanes(count - done); done += std::min(Lanes::lanes, count - done))
      unrank_lanes<First>(ranks + done, std::min(Lanes::lanes, count - done), states + done);
    for (; done < count; ++done) {
      const SmallPermutation order = unrank_permutation(ranks[done], this->length(), has_gap);
      for (std::size_t j = 0; j < this->length(); ++j)
        reach(states[done], this->member())[j] = static_cast<T>(order[j]);
      find_gap(states[done]);
    }
  }

  template <class S>
  void unpack(const Word* keys, std::size_t count, S* states, Slot slot) const {
    Base::unpack(keys, count, states, slot);
    for (std::size_t i = 0; has_gap && i < count; ++i) find_gap(states[i]);
  }

 private:
  bool worth_lanes(std::size_t count) const {
    return count >= 6 && this->length() <= Lanes::max_length && this->length() > 0;
  }

  template <class S>
  void set_gap(S& state, std::size_t place) const {
    if constexpr (has_gap) state.*gap_ = static_cast<std::remove_reference_t<decltype(state.*gap_)>>(place);
  }

  template <class S>
  void find_gap(S& state) const {
    const auto& order = reach(state, this->member());
    std::size_t place = 0;
    for (std::size_t j = this->length(); j-- > 0;) place = order[j] == T{} ? j : place;
    set_gap(state, place);
  }

  /// Whether 16 bytes from the start of the array still lie inside the state.
  template <class S>
  bool is_roomy(const S& state) const {
    const auto* const array = reinterpret_cast<const char*>(&reach(state, this->member()));
    return sizeof(T) == 1 && static_cast<std::size_t>(array - reinterpret_cast<const char*>(&state)) + 16 <= sizeof(S);
  }

  template <bool First, class S>
  bool rank_lanes(const S* states, std::size_t count, Word* ranks) const {
    const Member member = this->member();
    const bool roomy = is_roomy(*states);
    Lanes::Columns columns;
    for (std::size_t first = 0; first < Lanes::lanes; first += 16) {
      Lanes::Row rows[16];
      if (roomy && first + 16 <= count) {
#pragma GCC unroll 16
        for (std::size_t i = 0; i < 16; ++i)
          std::memcpy(&rows[i], &reach(states[first + i], member), sizeof(S) < 16 ? 0 : 16);
      } else {
        for (std::size_t i = 0; i < 16; ++i) rows[i] = row_of(reach(states[std::min(first + i, count - 1)], member));
      }
      Lanes::transpose(rows);
#pragma GCC unroll 16
      for (std::size_t j = 0; j < 16; ++j) std::memcpy(reinterpret_cast<char*>(&columns.at[j]) + first, &rows[j], 16);
    }
    if (First && count == Lanes::lanes) return lanes_.rank<First>(columns, ranks);
    Word all[Lanes::lanes] = {};
    if constexpr (!First) std::copy_n(ranks, count, all);
    if (!lanes_.rank<First>(columns, all)) return false;
    return std::copy_n(all, count, ranks), true;
  }

  /// An element that a byte cannot hold becomes one that is out of range.
  static Lanes::Row row_of(const std::array<T, Capacity>& order) {
    Lanes::Row row{};
    if constexpr (sizeof(T) == 1) {
      std::memcpy(&row, order.data(), std::min<std::size_t>(Capacity, 16));
    } else {
      for (std::size_t j = 0; j < std::min<std::size_t>(Capacity, 16); ++j)
        row[j] = static_cast<std::int8_t>(std::min<Word>(static_cast<Word>(order[j]), 127));
    }
    return row;
  }

  template <bool First, class S>
  void unrank_lanes(Word* ranks, std::size_t count, S* states) const {
    constexpr std::size_t shown = std::min<std::size_t>(Capacity, 16);
    const PermutationField field = *this;
    const std::size_t n = this->length();
    Word all[Lanes::lanes] = {};
    std::copy_n(ranks, count, all);
    Lanes::Columns columns{};
    lanes_.unrank<First>(all, columns);
    if constexpr (!First) std::copy_n(all, count, ranks);
    // Elements past the length stay as they are in every state of a batch.
    for (std::size_t j = n; j < shown; ++j)
      columns.at[j] = Lanes::Column{} + static_cast<std::int8_t>(reach(*states, field.member())[j]);
    std::uint8_t gaps[Lanes::lanes];
    std::memcpy(gaps, &columns.at[Lanes::max_length], sizeof gaps);
    for (std::size_t first = 0; first < count; first += 16) {
      Lanes::Row rows[16];
#pragma GCC unroll 16
      for (std::size_t j = 0; j < 16; ++j) std::memcpy(&rows[j], reinterpret_cast<char*>(&columns.at[j]) + first, 16);
      Lanes::transpose(rows);
      for (std::size_t i = 0; i < std::min<std::size_t>(16, count - first); ++i) {
        auto& order = reach(states[first + i], field.member());
        if constexpr (sizeof(T) == 1) {
          std::memcpy(order.data(), &rows[i], shown);
        } else {
          for (std::size_t j = 0; j < n; ++j) order[j] = static_cast<T>(static_cast<std::uint8_t>(rows[i][j]));
        }
        field.set_gap(states[first + i], gaps[first + i]);
      }
    }
  }

  Gap gap_;
  Lanes lanes_;
};

}  // namespace wend::detail
