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
  if (!(a + b < dead_end<double>)) [[unlikely]]
    throw_overflow();
  return a + b;
}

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

/// An estimate as a `Sum`: a dead end stays one, and nothing is below zero.
template <class Sum, class Cost, class T>
Sum widen_estimate(T estimate) {
  const auto real = static_cast<double>(estimate);
  const bool is_cost_limit =
      std::is_integral_v<T> == std::is_integral_v<Cost> && real == static_cast<double>(dead_end<Cost>);
  if (estimate >= dead_end<T> || (sizeof(Cost) < sizeof(T) && is_cost_limit)) return dead_end<Sum>;
  return estimate > 0 ? static_cast<Sum>(widen(estimate)) : 0;
}

}  // namespace wend::detail
