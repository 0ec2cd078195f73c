#pragma once

#include <tuple>
#include <utility>

#include "wend/encoding/field_list.hpp"
#include "wend/encoding/number_field.hpp"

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
 public:
  static constexpr std::size_t count = std::tuple_size_v<decltype(numbers_of(std::declval<S&>()))>;
  static constexpr std::make_index_sequence<count> members{};

  /// No member may be listed twice.
  template <class Fields>
  [[gnu::cold]] explicit LinearRanker(const Fields& fields) {
    const S sample{};
    std::size_t place = 0;
    Word weight = 1;
    fields.each_backward([&](const auto& field, auto /*is_first*/) {
      terms_[number_of(field.member_in(sample), numbers_of(sample), members)] = {field.range(), weight, place,
                                                                                 field.name};
      radices_[place++] = field.radix();
      weight *= field.size();
    });
  }

  /// Throws if a member is outside its range.
  [[gnu::always_inline]] Word rank(const S& state) const { return add_terms(numbers_of(state), members); }

  [[gnu::always_inline]] void unrank(Word rank, S& state) const {
    Word digits[count];
    for (std::size_t place = 0; place + 1 < count; ++place) digits[place] = radices_[place].pop(rank);
    digits[count - 1] = rank;
    set_members(digits, numbers_of(state), members);
  }

  // Of each member, in the order that they are declared.
  FieldRange range(std::size_t member) const { return terms_[member].range; }
  Word weight(std::size_t member) const { return terms_[member].weight; }

 private:
  struct Term {
    FieldRange range;
    Word weight;
    std::size_t place;  ///< Among the digits, the lowest first.
    FieldName name;
  };

  template <std::size_t... I>
  static std::size_t number_of(const void* member, const auto& numbers, std::index_sequence<I...> /*members*/) {
    return (... + (member == &std::get<I>(numbers) ? I : 0));
  }

  template <std::size_t... I>
  [[gnu::always_inline]] Word add_terms(const auto& numbers, std::index_sequence<I...> /*members*/) const {
    Word rank = 0;
    ((rank += checked_digit(terms_[I].name, terms_[I].range, std::get<I>(numbers)) * terms_[I].weight), ...);
    return rank;
  }

  template <std::size_t... I>
  [[gnu::always_inline]] void set_members(const Word* digits, const auto& numbers,
                                          std::index_sequence<I...> /*members*/) const {
    (set_digit(terms_[I].range, std::get<I>(numbers), digit_at(digits, terms_[I].place)), ...);
  }

  /// A few digits stay in registers, which an index would not allow.
  [[gnu::always_inline]] static Word digit_at(const Word* digits, std::size_t place) {
    if constexpr (count > 3) return digits[place];
    Word digit = digits[0];
    for (std::size_t other = 1; other < count; ++other) digit = place == other ? digits[other] : digit;
    return digit;
  }

  Term terms_[count]{};
  Radix radices_[count]{};
};

}  // namespace wend::detail
