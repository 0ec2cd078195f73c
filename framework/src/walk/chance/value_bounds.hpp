#pragma once

#include "process.hpp"

namespace wend::detail {

/// For each state of a process that has been valued, bounds between which its value is proven to lie.
struct ValueBounds {
  Buffer<double> low, high;  ///< Either is empty if it could not be proven.
  bool has_cycles = false;   ///< Other than from a state to itself.
  bool may_be_endless = false;
};

enum class Precision : std::uint8_t { usual, high };

/// Values all that the `roots` reach, one strongly connected component at a time. One player's moves must all be
/// `sure_moves`. Throws an `Error` if a total has no bound, or a game has rewards where play may be endless.
ValueBounds bound_values(const Process& process, bool is_game, std::span<const Process::Id> roots, Precision precision);

}  // namespace wend::detail
