#pragma once

#include <array>
#include <tuple>
#include <utility>

#include "wend/encoding/number_field.hpp"
#include "wend/encoding/ranker.hpp"

namespace wend::detail {

/// The numbers that a state consists of, in the order that they are declared.
template <class S>
auto numbers_of(S& state) {
  if constexpr (shape_of<std::remove_const_t<S>>() == Shape::number)
    return std::tie(state);
  else
    return tie_members(state);
}

/// Whether the fields are one plain number for each member.
template <class Fields, class S>
inline constexpr bool is_linear = false;
template <class... Member, class S>
  requires(holds_every_member<FieldList<NumberField<Member>...>, S>() && !HasBitFields<S>)
inline constexpr bool is_linear<FieldList<NumberField<Member>...>, S> = []<class... T>(std::tuple<T&...>*) {
  return sizeof...(T) == sizeof...(Member) && ((WholeNumber<T> && sizeof(T) <= sizeof(Word)) && ...);
}(static_cast<decltype(numbers_of(std::declval<S&>()))*>(nullptr));

/// Gives the ranks of fields that `is_linear`, as a weighted sum of the members. A field finds its member at run time,
/// which sends a state through memory; this names each at compile time, so that the state stays in registers.
template <class S>
class LinearRanker {
  static constexpr std::size_t count = std::tuple_size_v<decltype(numbers_of(std::declval<S&>()))>;

 public:
  /// Throws `Error` if a range passes an end of its member's type.
  template <class Fields>
  explicit LinearRanker(const Ranker<S, Fields>& ranker) {
    S first{}, last{};
    ranker.unrank(0, first);
    ranker.unrank(ranker.size() - 1, last);
    ranker.rank(first);
    ranker.rank(last);
    each_member([&]<std::size_t I>() {
      S next = first;
      auto& member = std::get<I>(numbers_of(next));
      Term& term = terms_[I];
      term.low = static_cast<Word>(member);
      term.span = static_cast<Word>(std::get<I>(numbers_of(last))) - term.low;
      if (term.span != 0) set_digit({term.low, term.span}, member, 1);
      term.weight = ranker.rank(next);
    });
  }

  /// Calls `refuse()`, which must not return, if a member is outside its range.
  template <class Refuse>
  [[gnu::always_inline]] Word rank(const S& state, Refuse refuse) const {
    Word rank = 0;
    each_member([&]<std::size_t I>() {
      const Word digit = static_cast<Word>(std::get<I>(numbers_of(state))) - terms_[I].low;
      if (digit > terms_[I].span) [[unlikely]]
        refuse();
      rank += digit * terms_[I].weight;
    });
    return rank;
  }

 private:
  struct Term {
    Word low, span, weight;
  };

  [[gnu::always_inline]] static void each_member(const auto& visit) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (visit.template operator()<I>(), ...);
    }(std::make_index_sequence<count>());
  }

  std::array<Term, count> terms_{};
};

}  // namespace wend::detail
