#pragma once

// Totals as losses, of which the least is best: a puzzle that maximises has them negated.

#include <algorithm>

#include "wend/space/estimator.hpp"

namespace wend::detail {

template <class P>
SumOf<P> as_loss(SumOf<P> total) {
  return WantsMost<P> ? -total : total;
}

/// A promise about what is still to come, as a loss. One beyond the range of `Sum` promises nothing.
template <class P, class T>
SumOf<P> promised_loss(T promise) {
  using Sum = SumOf<P>;
  const auto real = static_cast<double>(promise);
  if (!(std::fabs(real) < static_cast<double>(dead_end<Sum>))) return -dead_end<Sum>;
  return as_loss<P>(static_cast<Sum>(promise));
}

/// Unlike `estimate`, it may be below 0 whatever the `Cost`. When maximising, the top of a type means "unknown" and not
/// "dead end".
template <class P, class T>
SumOf<P> estimated_loss(T estimate) {
  using Sum = SumOf<P>;
  if (!WantsMost<P> && widen_estimate<Sum, CostOf<P>>(estimate) == dead_end<Sum>) return dead_end<Sum>;
  return promised_loss<P>(estimate);
}

/// No way on from `state` loses less, by `bound` and the chosen heuristic. It is `dead_end` if there is no way, and
/// `-dead_end` if nothing is known.
template <class P>
SumOf<P> least_loss([[maybe_unused]] const P& problem, [[maybe_unused]] const StateOf<P>& state,
                    [[maybe_unused]] const HeuristicChoice& choice) {
  SumOf<P> least = -dead_end<SumOf<P>>;
  if constexpr (HasHeuristic<P>) {
    if (choice.kind == HeuristicChoice::own || HeuristicIsBound<P>) least = estimated_loss<P>(problem.heuristic(state));
  }
  if constexpr (HasHeuristics<P>) {
    if (choice.kind == HeuristicChoice::listed)
      least = std::max(least, estimated_loss<P>((problem.*P::heuristics()[choice.index].estimate)(state)));
  }
  if constexpr (Informed<P> && !PassesGoals<P>) {
    if (choice.kind == HeuristicChoice::pdb) least = estimate(problem, state, choice);
  }
  if constexpr (HasBound<P>) least = std::max(least, promised_loss<P>(problem.bound(state)));
  return least;
}

}  // namespace wend::detail
