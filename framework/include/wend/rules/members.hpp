#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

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
struct AnyBaseOf {
  template <class Base>
    requires(std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>)
  operator Base() const;
};

/// Stands for a value of no type, which only a member that takes anything accepts.
struct NothingKnown {};

/// A struct that adds members to those of a base. No binding names them all.
template <class T>
concept ExtendsBase = std::is_class_v<T> && std::is_aggregate_v<T> && (member_count<T>() > 1) &&
                      requires { T{AnyBaseOf<T>()}; } && !requires { T{NothingKnown()}; };

template <class T>
concept PlainStruct =
    std::is_class_v<T> && std::is_aggregate_v<T> && member_count<T>() <= max_members && !ExtendsBase<T>;

// clang-format off
#define WEND_DETAIL_EACH_COUNT(ROW) \
  ROW(1, a) \
  ROW(2, a, b) \
  ROW(3, a, b, c) \
  ROW(4, a, b, c, d) \
  ROW(5, a, b, c, d, e) \
  ROW(6, a, b, c, d, e, f) \
  ROW(7, a, b, c, d, e, f, g) \
  ROW(8, a, b, c, d, e, f, g, h) \
  ROW(9, a, b, c, d, e, f, g, h, i) \
  ROW(10, a, b, c, d, e, f, g, h, i, j) \
  ROW(11, a, b, c, d, e, f, g, h, i, j, k) \
  ROW(12, a, b, c, d, e, f, g, h, i, j, k, l) \
  ROW(13, a, b, c, d, e, f, g, h, i, j, k, l, m) \
  ROW(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n) \
  ROW(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o) \
  ROW(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
// clang-format on

/// Calls `use` with the members of a plain struct, in order. A bit-field is passed as a copy.
template <class T, class F>
auto with_members(const T& value, F use) {
  constexpr std::size_t count = member_count<T>();
#define WEND_DETAIL_BIND(n, ...)       \
  if constexpr (count == n) {          \
    const auto& [__VA_ARGS__] = value; \
    return use(__VA_ARGS__);           \
  } else
  WEND_DETAIL_EACH_COUNT(WEND_DETAIL_BIND) return use();
#undef WEND_DETAIL_BIND
}

/// References to the members of a plain struct, in order. Nothing if one is a bit-field, which no reference reaches.
template <class T>
auto tie_members(T& value) {
  constexpr std::size_t count = member_count<std::remove_const_t<T>>();
#define WEND_DETAIL_TIE(n, ...)                        \
  if constexpr (count == n) {                          \
    auto& [__VA_ARGS__] = value;                       \
    if constexpr (requires { std::tie(__VA_ARGS__); }) \
      return std::tie(__VA_ARGS__);                    \
    else                                               \
      return;                                          \
  } else
  WEND_DETAIL_EACH_COUNT(WEND_DETAIL_TIE) return std::tuple<>();
#undef WEND_DETAIL_TIE
}

#undef WEND_DETAIL_EACH_COUNT

template <class T>
concept HasBitFields = PlainStruct<T> && std::is_void_v<decltype(tie_members(std::declval<T&>()))>;

}  // namespace wend::detail
