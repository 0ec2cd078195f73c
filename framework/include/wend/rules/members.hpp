#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>

namespace wend::detail {

inline constexpr std::size_t max_members = 16;

/// How many members a plain struct has. Each `{}` initialises exactly one, be it an array or a struct.
template <class T>
constexpr std::size_t member_count() {
  // clang-format off
#define WEND_DETAIL_COUNT(n, ...) if constexpr (requires { T{__VA_ARGS__}; }) return n; else
  WEND_DETAIL_COUNT(17, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {})
  WEND_DETAIL_COUNT(16, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {})
  WEND_DETAIL_COUNT(15, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {})
  WEND_DETAIL_COUNT(14, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {})
  WEND_DETAIL_COUNT(13, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {})
  WEND_DETAIL_COUNT(12, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {})
  WEND_DETAIL_COUNT(11, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {})
  WEND_DETAIL_COUNT(10, {}, {}, {}, {}, {}, {}, {}, {}, {}, {})
  WEND_DETAIL_COUNT(9, {}, {}, {}, {}, {}, {}, {}, {}, {})
  WEND_DETAIL_COUNT(8, {}, {}, {}, {}, {}, {}, {}, {})
  WEND_DETAIL_COUNT(7, {}, {}, {}, {}, {}, {}, {})
  WEND_DETAIL_COUNT(6, {}, {}, {}, {}, {}, {})
  WEND_DETAIL_COUNT(5, {}, {}, {}, {}, {})
  WEND_DETAIL_COUNT(4, {}, {}, {}, {})
  WEND_DETAIL_COUNT(3, {}, {}, {})
  WEND_DETAIL_COUNT(2, {}, {})
  WEND_DETAIL_COUNT(1, {})
  return 0;
#undef WEND_DETAIL_COUNT
  // clang-format on
}

template <class T>
concept PlainStruct = std::is_class_v<T> && std::is_aggregate_v<T> && member_count<T>() <= max_members;

/// References to the members of a plain struct, in order.
template <class T>
auto tie_members(T& value) {
  constexpr std::size_t count = member_count<std::remove_const_t<T>>();
  // clang-format off
#define WEND_DETAIL_TIE(n, ...) if constexpr (count == n) { auto& [__VA_ARGS__] = value; return std::tie(__VA_ARGS__); } else
  WEND_DETAIL_TIE(1, a)
  WEND_DETAIL_TIE(2, a, b)
  WEND_DETAIL_TIE(3, a, b, c)
  WEND_DETAIL_TIE(4, a, b, c, d)
  WEND_DETAIL_TIE(5, a, b, c, d, e)
  WEND_DETAIL_TIE(6, a, b, c, d, e, f)
  WEND_DETAIL_TIE(7, a, b, c, d, e, f, g)
  WEND_DETAIL_TIE(8, a, b, c, d, e, f, g, h)
  WEND_DETAIL_TIE(9, a, b, c, d, e, f, g, h, i)
  WEND_DETAIL_TIE(10, a, b, c, d, e, f, g, h, i, j)
  WEND_DETAIL_TIE(11, a, b, c, d, e, f, g, h, i, j, k)
  WEND_DETAIL_TIE(12, a, b, c, d, e, f, g, h, i, j, k, l)
  WEND_DETAIL_TIE(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  WEND_DETAIL_TIE(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  WEND_DETAIL_TIE(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  WEND_DETAIL_TIE(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  return std::tuple<>();
#undef WEND_DETAIL_TIE
  // clang-format on
}

}  // namespace wend::detail
