#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "wend/rules/members.hpp"
#include "wend/rules/numbers.hpp"

namespace wend::detail {

/// How a value is taken apart, for keys, comparison and printing.
enum class Shape { custom, number, string, optional, variant, bitset, array, container, parts, unknown };

template <class T>
inline constexpr bool is_std_array = false;
template <class T, std::size_t N>
inline constexpr bool is_std_array<std::array<T, N>> = true;

template <class T>
concept TupleLike = requires { std::tuple_size<T>::value; };

template <class T>
inline constexpr bool is_variant = false;
template <class... T>
inline constexpr bool is_variant<std::variant<T...>> = true;

/// `std::complex` and `std::chrono::duration`, known without their headers.
template <class T>
concept ComplexLike = !std::is_aggregate_v<T> && requires(const T& z) {
  T(z.real(), z.imag());
  requires sizeof(T) == 2 * sizeof(typename T::value_type);
};
template <class T>
concept DurationLike = !std::is_aggregate_v<T> && requires(const T& time) {
  typename T::period;
  T(time.count());
  requires sizeof(T) == sizeof(typename T::rep);
};

template <class T, class Base>
concept Outgrows = std::is_base_of_v<Base, T> && (sizeof(T) > sizeof(Base));

/// It would pass for its base, and its own members would be lost.
template <class T>
concept HidesMembers = ExtendsBase<T> || Outgrows<T, std::string> || Outgrows<T, std::vector<typename T::value_type>>;

template <class T>
constexpr Shape shape_of() {
  if constexpr (requires(const T& value) {
                  { value.encode() } -> std::convertible_to<std::string>;
                  { T::decode(std::string_view()) } -> std::convertible_to<T>;
                }) {
    return Shape::custom;
  } else if constexpr (WholeNumber<T> || RealNumber<T>) {
    return Shape::number;
  } else if constexpr (HidesMembers<T>) {  // NOLINT(bugprone-branch-clone): it must come before the others
    return Shape::unknown;
  } else if constexpr (std::is_same_v<T, std::string>) {
    return Shape::string;
  } else if constexpr (requires { requires std::same_as<T, std::optional<typename T::value_type>>; }) {
    return Shape::optional;
  } else if constexpr (is_variant<T>) {
    return Shape::variant;
  } else if constexpr (requires(T& bits) {
                         bits.set(0, bits.test(0));
                         bits.to_ullong();
                       }) {
    return Shape::bitset;
  } else if constexpr (std::is_array_v<T> || is_std_array<T>) {
    return Shape::array;
  } else if constexpr (requires(T& items) {
                         typename T::value_type;
                         items.begin() != items.end();
                         items.clear();
                       }) {
    return Shape::container;
  } else if constexpr (TupleLike<T> || PlainStruct<T> || ComplexLike<T> || DurationLike<T>) {
    return Shape::parts;
  } else {
    return Shape::unknown;
  }
}

/// Its parts can be copied out, and it can be built from them, but they cannot be referred to.
template <class T>
concept CopiesParts = !TupleLike<T> && (ComplexLike<T> || DurationLike<T> || HasBitFields<T>);

/// The parts of a pair, a tuple or a plain struct: references, unless it `CopiesParts`.
template <class T>
auto tie_parts(T& value) {
  using Plain = std::remove_const_t<T>;
  if constexpr (TupleLike<Plain>) {
    return std::apply([](auto&... part) { return std::tie(part...); }, value);
  } else if constexpr (ComplexLike<Plain>) {
    return std::tuple(value.real(), value.imag());
  } else if constexpr (DurationLike<Plain>) {
    return std::tuple(value.count());
  } else if constexpr (HasBitFields<Plain>) {
    return with_members(value, [](const auto&... member) { return std::make_tuple(member...); });
  } else {
    return tie_members(value);
  }
}

template <class T>
using PartsOf = decltype(tie_parts(std::declval<T&>()));
template <class T, std::size_t I>
using PartOf = std::remove_cvref_t<std::tuple_element_t<I, PartsOf<T>>>;
template <class T>
using ElementOf = std::remove_cvref_t<decltype(std::declval<T&>()[0])>;

template <class T>
constexpr bool is_storable() {
  constexpr Shape shape = shape_of<T>();
  if constexpr (shape == Shape::array) {
    return is_storable<ElementOf<T>>();
  } else if constexpr (shape == Shape::optional || shape == Shape::container) {
    return is_storable<typename T::value_type>();
  } else if constexpr (shape == Shape::variant) {
    return []<class... Each>(std::variant<Each...>*) { return (is_storable<Each>() && ...); }(static_cast<T*>(nullptr));
  } else if constexpr (shape == Shape::parts) {
    return []<std::size_t... I>(std::index_sequence<I...>) {
      return (is_storable<PartOf<T, I>>() && ...);
    }(std::make_index_sequence<std::tuple_size_v<PartsOf<T>>>());
  } else {
    return shape != Shape::unknown;
  }
}

/// Equality member by member, so that authors need write no `==`.
template <class T>
bool same(const T& a, const T& b) {
  constexpr Shape shape = shape_of<T>();
  if constexpr (shape == Shape::custom) {
    return a.encode() == b.encode();
  } else if constexpr (RealNumber<T>) {
    return a == b || (a != a && b != b);  // Every NaN is one state.
  } else if constexpr (shape == Shape::optional) {
    return a && b ? same(*a, *b) : !a && !b;
  } else if constexpr (shape == Shape::variant) {
    const auto alike = []<class A, class B>(const A& left, const B& right) {
      if constexpr (std::is_same_v<A, B>)
        return same(left, right);
      else
        return false;
    };
    return a.index() == b.index() && std::visit(alike, a, b);
  } else if constexpr (shape == Shape::array || (shape == Shape::container && !requires { typename T::hasher; })) {
    auto other = std::begin(b);
    for (const auto& item : a)
      if (other == std::end(b) || !same<std::remove_cvref_t<decltype(item)>>(item, *other++)) return false;
    return other == std::end(b);
  } else if constexpr (shape == Shape::parts) {
    return [left = tie_parts(a), right = tie_parts(b)]<std::size_t... I>(std::index_sequence<I...>) {
      return (same(std::get<I>(left), std::get<I>(right)) && ...);
    }(std::make_index_sequence<std::tuple_size_v<PartsOf<T>>>());
  } else {
    return a == b;
  }
}

}  // namespace wend::detail

namespace wend {

/// A value that wend can copy and turn into a key with no help.
template <class S>
concept State = std::semiregular<S> && detail::is_storable<S>();

}  // namespace wend
