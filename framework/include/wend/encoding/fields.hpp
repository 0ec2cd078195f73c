#pragma once

// The list of fields from which the packed and the ranked encoding are derived.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>

#include "wend/encoding/permutation_field.hpp"
#include "wend/runtime/error.hpp"

namespace wend {
namespace detail {

template <class... F>
struct FieldList {
  std::tuple<F...> list;
};

/// `high - low`, after checking that the range is not empty.
Word span_between(std::int64_t low, std::int64_t high);

template <class T>
concept Whole64 = std::is_integral_v<T> || std::is_enum_v<T>;

}  // namespace detail

/// An integer, `bool` or enum member from `low` to `high`.
template <class S, detail::Whole64 T>
auto field(T S::* member, detail::Whole64 auto low, detail::Whole64 auto high) {
  const auto least = static_cast<std::int64_t>(low);
  return detail::NumberField(member, least, detail::span_between(least, static_cast<std::int64_t>(high)));
}

/// A state that is itself a number from `low` to `high`.
auto field(detail::Whole64 auto low, detail::Whole64 auto high) {
  const auto least = static_cast<std::int64_t>(low);
  return detail::NumberField(detail::Whole(), least, detail::span_between(least, static_cast<std::int64_t>(high)));
}

/// A member of which the lowest `count` bits are used.
template <class S, std::integral T>
auto bits(T S::* member, std::integral auto count) {
  return detail::NumberField(member, 0, detail::low_bits(static_cast<unsigned>(count)));
}

/// The first `length` elements of an array, each from `low` to `high`.
template <class S, detail::Whole64 T, std::size_t N>
auto array(std::array<T, N> S::* member, std::integral auto length, detail::Whole64 auto low,
           detail::Whole64 auto high) {
  const auto least = static_cast<std::int64_t>(low), most = static_cast<std::int64_t>(high);
  detail::span_between(least, most);
  return detail::ArrayField<decltype(member), T, N>(member, static_cast<std::size_t>(length), least, most);
}

/// The first `length` elements of an array are 0 to `length - 1`, each once.
/// `gap`, if given, is a member that keeps the position of 0.
template <class S, std::integral T, std::size_t N, class Gap = std::nullptr_t>
auto permutation(std::array<T, N> S::* member, std::integral auto length, Gap gap = nullptr) {
  return detail::PermutationField<decltype(member), T, N, Gap>(member, static_cast<std::size_t>(length), gap);
}

/// Every member that varies, the most significant first.
template <class... F>
detail::FieldList<F...> fields(F... field) {
  int position = 0;
  ((field.name.position = ++position, field.validate()), ...);
  return {{field...}};
}

}  // namespace wend
