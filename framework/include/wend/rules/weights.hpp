#pragma once

// What moves and goals add to a total.

#include <cmath>
#include <cstdint>
#include <type_traits>

#include "wend/rules/concepts.hpp"
#include "wend/rules/sums.hpp"

namespace wend::detail {

template <class P>
concept HasRealObjective = requires(const P& problem, const StateOf<P>& state) {
  requires std::is_floating_point_v<std::remove_cvref_t<decltype(problem.objective(state))>>;
};

/// The type of a path's total or a game's value.
template <class P>
using SumOf =
    std::conditional_t<Game<P>, std::int64_t, std::conditional_t<HasRealObjective<P>, double, Widened<CostOf<P>>>>;

/// The cost or reward of a move that names none.
template <class P>
inline constexpr SumOf<P> default_weight = Game<P> || (HasObjective<P> && !HasCost<P>) ? 0 : 1;

/// One player, who wants the greatest total. Of a plain tree any solution is as good as another.
template <class P>
concept WantsMost = PathProblem<P> && Maximizes<P> && (HasObjective<P> || !TreeProblem<P>);

/// A better goal may lie below a goal, so a path need not end at its first.
template <class P>
concept PassesGoals = PathProblem<P> && (HasObjective<P> || WantsMost<P> || StopsAnywhere<P>);

/// One player, whose `Cost` can hold a negative number.
template <class P>
concept HasSignedCost = !Game<P> && HasCost<P> && std::is_signed_v<CostOf<P>>;

/// A tree with an objective takes its `heuristic` as the `bound`, if it has no other.
template <class P>
concept HeuristicIsBound = TreeProblem<P> && HasObjective<P> && HasHeuristic<P> && !HasBound<P>;

/// Whether whoever lists the moves relies on costs that are not negative.
enum class Sign : std::uint8_t { not_negative, any };

template <class P, Sign Allowed = Sign::not_negative, class T>
SumOf<P> checked_weight(T weight) {
  static_assert(Game<P> || HasCost<P>, "wend: moves with costs need a type `Cost`, such as `using Cost = int;`");
  static_assert(Fits<T, SumOf<P>>, "wend: a cost with a fraction needs `using Cost = double;`, and rewards are whole");
  constexpr bool takes_negatives = Game<P> || (HasSignedCost<P> && (Allowed == Sign::any || PassesGoals<P>));
  if constexpr (std::is_signed_v<T> && !takes_negatives) {
    if (!(weight >= 0)) [[unlikely]]
      throw_bad_cost(static_cast<double>(weight));
  } else if constexpr (std::is_floating_point_v<T>) {
    if (!(weight > -dead_end<double>)) [[unlikely]]
      throw_bad_cost(static_cast<double>(weight));
  } else if constexpr (std::is_signed_v<T> && sizeof(T) == sizeof(std::int64_t) && (Game<P> || WantsMost<P>)) {
    // These are negated, which the lowest number cannot be.
    if (weight < -dead_end<T>) [[unlikely]]
      throw_overflow();
  }
  return static_cast<SumOf<P>>(widen(weight));
}

template <Sign Allowed = Sign::not_negative, class P>
SumOf<P> weight_of(const P& problem, const StateOf<P>& state, const MoveOf<P>& move) {
  if constexpr (Game<P> && HasReward<P>)
    return checked_weight<P>(problem.reward(state, move));
  else if constexpr (!Game<P> && HasMoveCost<P>)
    return checked_weight<P, Allowed>(problem.cost(state, move));
  else
    return default_weight<P>;
}

/// An estimate of a cost as a sum. It is below 0 only where the `Cost` can be.
template <class P, class T>
SumOf<P> as_estimate(T estimate) {
  using Sum = SumOf<P>;
  if constexpr (HasSignedCost<P> && std::is_signed_v<T>) {
    if (estimate < 0) [[unlikely]]
      return estimate > -static_cast<long double>(dead_end<Sum>) ? static_cast<Sum>(estimate) : -dead_end<Sum>;
  }
  return widen_estimate<Sum, CostOf<P>>(estimate);
}

template <class P>
std::int64_t outcome_of(const P& problem, const StateOf<P>& state) {
  if constexpr (HasOutcome<P>)
    return add(widen(problem.outcome(state)), 0);
  else
    return 0;
}

[[noreturn]] void throw_endless_objective(double worth);

/// What stopping at a goal adds.
template <class P>
SumOf<P> worth_at_goal([[maybe_unused]] const P& problem, [[maybe_unused]] const StateOf<P>& goal) {
  if constexpr (HasObjective<P>) {
    const auto worth = static_cast<SumOf<P>>(widen(problem.objective(goal)));
    if (!(worth > -dead_end<SumOf<P>> && worth < dead_end<SumOf<P>>)) [[unlikely]]
      throw_endless_objective(static_cast<double>(worth));
    return worth;
  } else {
    return 0;
  }
}

}  // namespace wend::detail
