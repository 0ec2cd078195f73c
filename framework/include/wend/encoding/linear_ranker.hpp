#pragma once

#include <tuple>
#include <utility>

#include "wend/encoding/field_list.hpp"
#include "wend/encoding/number_field.hpp"
#include "wend/runtime/error.hpp"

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

/// What one member adds to a rank.
struct LinearTerm {
  Word low = 0, values = 0, weight = 0;
  std::size_t place = 0;  ///< Among the digits, the lowest first.
};

/// Sets the places from the weights, and gives each place its radix.
void order_terms(LinearTerm* terms, Radix* radices, std::size_t count);

/// Gives the ranks of fields that `is_linear`, as a weighted sum of the members. A field finds its member at run time,
/// which sends a state through memory; this names each at compile time, so that the state stays in registers.
template <class S>
class LinearRanker {
  static constexpr std::size_t count = std::tuple_size_v<decltype(numbers_of(std::declval<S&>()))>;

 public:
  template <class Fields>
  [[gnu::cold]] explicit LinearRanker(const Fields& fields) {
    if (fields.size() == 0) return;
    S first{}, last{};
    fields.unrank(0, first);
    fields.unrank(fields.size() - 1, last);
    try {
      is_usable_ = fields.rank(first) == 0 && fields.rank(last) == fields.size() - 1;
    } catch (const Error&) {
      return;
    }
    if (is_usable_) learn_terms(fields, first, last, members);
  }

  /// False if a range passes an end of its member's type.
  bool is_usable() const { return is_usable_; }

  /// False if a member is outside its range, or this is not usable.
  [[gnu::always_inline]] bool rank(const S& state, Word& rank) const {
    return add_terms(numbers_of(state), rank, members);
  }

  /// It must be usable.
  [[gnu::always_inline]] void unrank(Word rank, S& state) const {
    Word digits[count];
    for (std::size_t place = 0; place + 1 < count; ++place) digits[place] = radices_[place].pop(rank);
    digits[count - 1] = rank;
    set_members(digits, numbers_of(state), members);
  }

 private:
  static constexpr std::make_index_sequence<count> members{};

  template <std::size_t... I>
  void learn_terms(const auto& fields, const S& first, const S& last, std::index_sequence<I...> /*members*/) {
    ((terms_[I].low = static_cast<Word>(std::get<I>(numbers_of(first)))), ...);
    ((terms_[I].values = static_cast<Word>(std::get<I>(numbers_of(last))) - terms_[I].low + 1), ...);
    for (std::size_t member = 0; member < count; ++member) {
      S next = first;
      const auto is_raised = [&](std::size_t i) { return i == member && terms_[i].values != 1; };
      (set_digit({terms_[I].low}, std::get<I>(numbers_of(next)), is_raised(I) ? 1 : 0), ...);
      terms_[member].weight = fields.rank(next);
    }
    order_terms(terms_, radices_, count);
  }

  template <std::size_t... I>
  [[gnu::always_inline]] bool add_terms(const auto& numbers, Word& rank, std::index_sequence<I...> /*members*/) const {
    const Word digits[] = {static_cast<Word>(std::get<I>(numbers)) - terms_[I].low...};
    rank = (... + (digits[I] * terms_[I].weight));
    return (__builtin_expect(digits[I] < terms_[I].values, true) && ...);
  }

  template <std::size_t... I>
  [[gnu::always_inline]] void set_members(const Word* digits, const auto& numbers,
                                          std::index_sequence<I...> /*members*/) const {
    (set_digit({terms_[I].low}, std::get<I>(numbers), digits[terms_[I].place]), ...);
  }

  LinearTerm terms_[count]{};
  Radix radices_[count]{};
  bool is_usable_ = false;
};

}  // namespace wend::detail
