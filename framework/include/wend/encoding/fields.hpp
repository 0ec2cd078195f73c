#pragma once

// The list of fields from which the packed and the ranked encoding are derived. Each function gives a `Field`.

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <tuple>
#include <vector>

#include "wend/encoding/any_field.hpp"
#include "wend/encoding/arrangement_fields.hpp"
#include "wend/encoding/array_field.hpp"
#include "wend/encoding/bit_fields.hpp"
#include "wend/encoding/mask_fields.hpp"
#include "wend/encoding/permutation_field.hpp"
#include "wend/runtime/error.hpp"

namespace wend {
namespace detail {

/// Throws if it is negative, or too large to be meant.
std::uint32_t field_count(Int128 count);

FieldRange range_of(WholeNumber auto low, WholeNumber auto high) {
  return FieldRange::between(static_cast<Int128>(low), static_cast<Int128>(high));
}

}  // namespace detail

/// An integer, `bool` or enum member from `low` to `high`.
template <class S, detail::WholeNumber T>
auto field(T S::* member, detail::WholeNumber auto low, detail::WholeNumber auto high) {
  return detail::NumberField(member, detail::range_of(low, high));
}

/// A state that is itself a number from `low` to `high`.
auto field(detail::WholeNumber auto low, detail::WholeNumber auto high) {
  return detail::NumberField(detail::Whole(), detail::range_of(low, high));
}

/// An integer or `std::bitset` member of which the lowest `count` bits are used.
template <class S, class T>
  requires(detail::Integer<T> || detail::shape_of<T>() == detail::Shape::bitset)
auto bits(T S::* member, std::integral auto count) {
  const std::uint32_t width = detail::field_count(count);
  if constexpr (detail::Integer<T> && sizeof(T) <= sizeof(detail::Word))
    return detail::NumberField(member, {0, detail::low_bits(width)}, width);
  else
    return detail::WideBitsField<decltype(member), T>(member, width);
}

/// An integer member in which exactly `k` of the lowest `n` bits are set.
template <class S, std::integral T>
  requires(sizeof(T) <= sizeof(detail::Word))
auto subset(T S::* member, std::integral auto n, std::integral auto k) {
  return detail::SubsetField(member, detail::field_count(n), detail::field_count(k));
}

/// A state that is itself such an integer.
auto subset(std::integral auto n, std::integral auto k) {
  return detail::SubsetField(detail::Whole(), detail::field_count(n), detail::field_count(k));
}

/// Stands for an array member in the fields below, which then begin at its element `first`.
auto slice(detail::Elements auto member, std::integral auto first) {
  auto elements = detail::as_slice(member);
  elements.first += detail::field_count(first);
  return elements;
}

/// The first `length` elements of an array, each from `low` to `high`.
auto array(detail::Elements auto member, std::integral auto length, detail::WholeNumber auto low,
           detail::WholeNumber auto high) {
  return detail::ArrayField(detail::as_slice(member), detail::field_count(length), detail::range_of(low, high));
}

/// The first `length` elements of an array are 0 to `length - 1`, each once.
/// `gap`, if given, is a member that keeps the position of 0.
template <class Gap = std::nullptr_t>
auto permutation(detail::Elements auto member, std::integral auto length, Gap gap = nullptr) {
  return detail::PermutationField(detail::as_slice(member), detail::field_count(length), gap);
}

/// The first `k` elements of an array are the places of `k` pieces: all different, and below `n`.
auto placement(detail::Elements auto member, std::integral auto k, std::integral auto n) {
  return detail::PlacementField(detail::as_slice(member), detail::field_count(k), detail::field_count(n));
}

/// The first elements of an array hold each value `v` exactly `counts[v]` times, in any order.
template <class Counts = std::initializer_list<int>>
auto multiset(detail::Elements auto member, const Counts& counts) {
  std::vector<std::uint32_t> checked;
  for (const auto count : counts) checked.push_back(detail::field_count(count));
  return detail::MultisetField(detail::as_slice(member), std::move(checked));
}

/// The first `length` elements of an array are below `modulus`, and add up to `sum` modulo that.
auto fixed_sum(detail::Elements auto member, std::integral auto length, std::int64_t modulus, std::int64_t sum = 0) {
  return detail::FixedSumField(detail::as_slice(member), detail::field_count(length), modulus, sum);
}

/// Numbers that lie in an array of 64-bit words, at places that are chosen at run time.
template <detail::Elements Member>
auto bit_fields(Member member, const std::vector<BitField>& numbers) {
  auto words = detail::as_slice(member);
  static_assert(std::is_same_v<typename decltype(words)::Element, std::uint64_t>,
                "wend: `bit_fields` needs an array of std::uint64_t");
  return detail::BitFields(words, detail::BitLayout(numbers));
}

/// Every member that varies, the most significant first. Each argument is a `Field`, or a `std::vector` of them.
template <class... F>
auto fields(F... field) {
  detail::FieldList<decltype(detail::complete_field(std::move(field)))...> all(
      detail::complete_field(std::move(field))...);
  int position = 0;
  std::apply([&](auto&... each) { ((each.name.position = ++position), ...); }, all.list);
  all.validate();
  return all;
}

}  // namespace wend
