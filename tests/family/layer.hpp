#pragma once

// A puzzle is a stack of layers, one for each flag. Each adds its hooks, which only read the world.

#include <cmath>
#include <type_traits>

#include "wend/problem.hpp"
#include "world.hpp"

namespace family {

/// `N` is the type of the costs, values or objectives.
template <class N, Hooks Flags>
struct Ground {
  using State = family::State;
  using Amount = N;
  /// Holds any total.
  using Sum = std::conditional_t<(Flags & hook::real) != 0, double, std::int64_t>;

  static constexpr bool has(Hooks wanted) { return (Flags & wanted) == wanted; }

  /// Totals need not fit the type of a cost.
  using Estimate = std::conditional_t<(Flags & (hook::total | hook::objective)) != 0,
                                      std::conditional_t<has(hook::cost), Sum, std::int64_t>,
                                      std::conditional_t<has(hook::cost), N, int>>;
  static Estimate as_estimate(Number number) {
    return std::isinf(number) ? wend::dead_end<Estimate> : static_cast<Estimate>(number);
  }

  const World* world = nullptr;
};

/// What a flag adds to the layers `B` below it when it is on, and when it is off.
template <Hooks Flag, class B>
struct With : B {};
template <Hooks Flag, class B>
struct Without : B {};

}  // namespace family
