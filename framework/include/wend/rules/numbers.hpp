#pragma once

// The kinds of number that a state may hold, among them those that the standard's traits leave out.

#include <cstdint>
#include <string>
#include <type_traits>

#include "wend/runtime/widest.hpp"

namespace wend::detail {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

template <class T>
concept Integer = std::is_integral_v<T> || std::is_same_v<T, Int128> || std::is_same_v<T, Uint128>;

template <class T>
concept WholeNumber = Integer<T> || std::is_enum_v<T>;

template <class T>
inline constexpr bool is_extended_real = false;
#ifdef __SIZEOF_FLOAT128__
template <>
inline constexpr bool is_extended_real<__float128> = true;
#endif
#ifdef __FLT16_MAX__
template <>
inline constexpr bool is_extended_real<_Float16> = true;
#endif

template <class T>
concept RealNumber = std::is_floating_point_v<T> || is_extended_real<T>;

std::string to_decimal(std::int64_t number);
std::string to_decimal(std::uint64_t number);
std::string to_decimal(Int128 number);
std::string to_decimal(Uint128 number);
/// The shortest that reads back as the same number.
std::string to_decimal(long double number);

}  // namespace wend::detail
