#pragma once

#include <cstdint>
#include <type_traits>

namespace wend::detail {

/// The type of 64 bits that holds every value of the arithmetic type `T`.
template <class T>
using Widest = std::conditional_t<std::is_floating_point_v<T>, double,
                                  std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>>;

}  // namespace wend::detail
