#pragma once

#include <concepts>
#include <cstdint>
#include <tuple>
#include <type_traits>

#include "wend/rules/state.hpp"

namespace wend {

/// An author's encoding of the state `S`. Its key is anything that could be a state: a number of any width, an array
/// of words, a string.
template <class E, class S>
concept EncodingOf = std::copy_constructible<E> && requires(const E& encoding, const S& state) {
  { E::name } -> std::convertible_to<const char*>;
  requires State<std::remove_cvref_t<decltype(encoding.encode(state))>>;
  { encoding.decode(encoding.encode(state)) } -> std::convertible_to<S>;
};

/// One whose keys are the numbers below `ranks()`, which is 0 if an instance has too many.
template <class E, class S>
concept DenseEncodingOf = EncodingOf<E, S> && requires(const E& encoding, const S& state) {
  { encoding.ranks() } -> std::integral;
  requires std::integral<std::remove_cvref_t<decltype(encoding.encode(state))>>;
};

namespace detail {

/// An author's encoding, field or type of state that is said to give back every state that it is given.
template <class T>
concept Lossless = requires { requires T::lossless; };

/// An encoding that is there to be compared, and is never the default.
template <class E>
concept OnlyByName = requires { requires E::only_by_name; };

template <class List, class S>
inline constexpr bool lists_encodings = false;
template <class... E, class S>
inline constexpr bool lists_encodings<std::tuple<E...>, S> = (EncodingOf<E, S> && ...);

template <class List, class S>
inline constexpr bool lists_dense_encoding = false;
template <class... E, class S>
inline constexpr bool lists_dense_encoding<std::tuple<E...>, S> = (DenseEncodingOf<E, S> || ...);

}  // namespace detail
}  // namespace wend
