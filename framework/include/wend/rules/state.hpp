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

#include "wend/rules/members.hpp"

namespace wend::detail {

/// How a value is taken apart, for keys, comparison and printing.
enum class Shape { custom, number, string, optional, bitset, array, container, parts, unknown };

template <class T>
inline constexpr bool is_std_array = false;
template <class T, std::size_t N>
inline constexpr bool is_std_array<std::array<T, N>> = true;

template <class T>
concept TupleLike = requires { std::tuple_size<T>::value; };

template <class T>
constexpr Shape shape_of() {
  if constexpr (requires(const T& value) {
                  { value.encode() } -> std::convertible_to<std::string>;
                  { T::decode(std::string_view()) } -> std::convertible_to<T>;
                }) {
    return Shape::custom;
  } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    return Shape::number;
  } else if constexpr (std::is_same_v<T, std::string>) {
    return Shape::string;
  } else if constexpr (requires { requires std::same_as<T, std::optional<typename T::value_type>>; }) {
    return Shape::optional;
  } else if constexpr (requires(T& bits) { bits.set(0, bits.test(0)), bits.to_ullong(); }) {
    return Shape::bitset;
  } else if constexpr (std::is_array_v<T> || is_std_array<T>) {
    return Shape::array;
  } else if constexpr (requires(T& items) {
                         typename T::value_type;
                         items.begin(), items.end(), items.clear();
                       }) {
    return Shape::container;
  } else if constexpr (TupleLike<T> || PlainStruct<T>) {
    return Shape::parts;
  } else {
    return Shape::unknown;
  }
}

/// References to the parts of a pair, a tuple or a plain struct.
template <class T>
auto tie_parts(T& value) {
  if constexpr (TupleLike<std::remove_const_t<T>>) {
    return std::apply([](auto&... part) { return std::tie(part...); }, value);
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
  } else if constexpr (shape == Shape::optional) {
    return a && b ? same(*a, *b) : !a && !b;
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
