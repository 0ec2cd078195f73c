#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>
#include <variant>

#include "wend/rules/hook_types.hpp"

namespace wend::detail {

/// What costs, rewards and objectives of type `T` are added up in.
template <class T>
using Widened = std::conditional_t<std::is_floating_point_v<T>, double, std::int64_t>;

/// A sum whose kind is known only at run time.
using Amount = std::variant<std::int64_t, double>;

/// In full digits; a whole amount is divided by ten to the `decimals`.
std::string to_text(const Amount& amount, int decimals = 0);

/// Equal, or if floating within the tolerance.
bool equal_amounts(const Amount& a, const Amount& b);

[[noreturn]] void throw_overflow();
[[noreturn]] void throw_bad_cost(double cost);

// The two ends of the 64-bit range stand for infinity, so no sum may reach them.
inline std::int64_t add(std::int64_t a, std::int64_t b) {
  std::int64_t sum = 0;
  if (__builtin_add_overflow(a, b, &sum) || sum == dead_end<std::int64_t> || sum <= -dead_end<std::int64_t>)
      [[unlikely]]
    throw_overflow();
  return sum;
}
inline double add(double a, double b) {
  if (!(std::fabs(a + b) < dead_end<double>)) [[unlikely]]
    throw_overflow();
  return a + b;
}

/// For costs, which are not negative: the sum, or `dead_end` where `add` would throw. A path that dear matters only if
/// there is no other; see `Search::note_overflow`.
inline std::int64_t add_capped(std::int64_t a, std::int64_t b) {
  std::int64_t sum = 0;
  return __builtin_add_overflow(a, b, &sum) ? dead_end<std::int64_t> : sum;
}
inline double add_capped(double a, double b) { return a + b < dead_end<double> ? a + b : dead_end<double>; }

/// Both must be of one kind. An overflow is an error.
Amount sum_of(const Amount& a, const Amount& b);

inline constexpr double tolerance = 1e-9;

/// Whether `a` is less than `b` by more than rounding could explain.
inline bool cheaper(std::int64_t a, std::int64_t b) { return a < b; }
inline bool cheaper(double a, double b) { return a < b - tolerance * std::fabs(b); }

template <class T>
Widened<T> widen(T number) {
  if constexpr (std::is_unsigned_v<T> && sizeof(T) == sizeof(std::int64_t)) {
    if (number >= static_cast<T>(dead_end<std::int64_t>)) throw_overflow();
  }
  return static_cast<Widened<T>>(number);
}

/// Whether a number is `dead_end<Cost>`, or more than any sum.
template <class Cost, class T>
bool is_dead_end(T number) {
  if constexpr (std::is_floating_point_v<T>) {
    const bool is_cost_limit = std::is_floating_point_v<Cost> && number >= dead_end<Cost>;
    return is_cost_limit || number >= dead_end<double>;
  } else {
    // Narrower types are compared in 64 bits, without their sign.
    const auto wide = static_cast<std::conditional_t<(sizeof(T) > 8), T, std::uint64_t>>(number);
    bool is_limit = wide >= dead_end<std::int64_t>;
    if constexpr (!std::is_floating_point_v<Cost>) is_limit |= wide == static_cast<std::uint64_t>(dead_end<Cost>);
    return (number > T()) & is_limit;
  }
}

/// An estimate as a `Sum`: a dead end stays one, and nothing is below zero. The top of a `Cost` of one or two bytes is
/// taken as a plain number, which is true either way: real distances pass it, and an author may have capped them there.
template <class Sum, class Cost, class T>
Sum widen_estimate(T estimate) {
  if (is_dead_end<std::conditional_t<(sizeof(Cost) < 4), std::int64_t, Cost>>(estimate)) return dead_end<Sum>;
  return estimate > T() ? static_cast<Sum>(estimate) : 0;
}

}  // namespace wend::detail
