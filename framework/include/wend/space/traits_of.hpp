#pragma once

#include <tuple>
#include <type_traits>

#include "wend/encoding/encodings.hpp"
#include "wend/rules/observer.hpp"
#include "wend/rules/signatures.hpp"
#include "wend/space/estimator.hpp"
#include "wend/space/instance.hpp"

namespace wend::detail {

template <class P>
[[gnu::cold]] void describe_heuristics([[maybe_unused]] Traits& traits) {
  if constexpr (requires { P::heuristic_name; })
    traits.add_heuristic(P::heuristic_name, {HeuristicChoice::own});
  else if constexpr (HasHeuristic<P>)
    traits.add_heuristic("own", {HeuristicChoice::own});
  if constexpr (HasHeuristics<P>) {
    std::size_t index = 0;
    for (const auto& listed : P::heuristics())
      traits.add_heuristic(listed.name,
                           {.kind = HeuristicChoice::listed, .index = index++, .is_guess = listed.is_guess});
  }
  if constexpr (Tabled<P>) traits.add_tables();
}

/// Each is named only where nothing else does its job, so that it may be a helper of the hook that does.
template <class P>
[[gnu::cold]] void describe_ignored_hooks([[maybe_unused]] Traits& traits) {
  constexpr bool has_rewards = HasReward<P> && MovesAndApplies<P>, has_costs = HasMoveCost<P> && MovesAndApplies<P>;
  if constexpr (Game<P> && Maximizes<P>)
    traits.add_ignored_hook(Hook::maximize,
                            "a game ignores `maximize`; say who moves with `maximizing`, and remove it");
  if constexpr (Game<P> && HasMoveCost<P> && !has_rewards)
    traits.add_ignored_hook(Hook::cost, "a game ignores `cost`; write `reward`, which the maximiser gains");
  if constexpr (!Game<P> && HasOutcome<P> && !HasObjective<P>)
    traits.add_ignored_hook(Hook::outcome, "only a game has an `outcome`; write `objective`, or add `maximizing`");
  if constexpr (!Game<P> && HasReward<P> && !has_costs)
    traits.add_ignored_hook(Hook::reward,
                            "only a game has a `reward`; write `cost` with `maximize`, or add `maximizing`");
  if constexpr (TreeProblem<P> && Maximizes<P> && !HasObjective<P>)
    traits.add_ignored_hook(Hook::maximize,
                            "a tree has nothing to maximise without an `objective`; add that, or a `Cost`");
  if constexpr (HasSuccessors<P> && !HasApply<P> && (Game<P> ? HasReward<P> : HasMoveCost<P>))
    traits.add_ignored_hook(Game<P> ? Hook::reward : Hook::cost,
                            "`cost` and `reward` go with `apply`; in `successors` write emit(move, next, amount)");
  if constexpr (HasSuccessors<P> && MovesAndApplies<P> && !Game<P> && HasCost<P> && !has_costs)
    traits.add_ignored_hook(Hook::successors,
                            "beside `moves` and `apply`, `successors` is ignored with its costs; add `cost`");
}

template <class P>
constexpr bool has_signed_estimates() {
  if constexpr (HasHeuristic<P> && !HasHeuristics<P>)
    return std::is_signed_v<
        std::remove_cvref_t<decltype(std::declval<const P&>().heuristic(std::declval<const StateOf<P>&>()))>>;
  else
    return HasHeuristics<P>;
}

template <class... E>
void describe_own_encodings([[maybe_unused]] Traits& traits, std::tuple<E...>* /*kinds*/) {
  (traits.add_own_encoding(E::name), ...);
}

template <class P, class O>
[[gnu::cold]] void describe_puzzle(Traits& traits) {
  traits.kind = Game<P> ? Kind::game : TreeProblem<P> ? Kind::tree : Kind::path;
  constexpr HookSet hooks = hooks_of<P>();
  traits.hooks = hooks;
  traits.weighted = !Game<P> && HasCost<P>;
  traits.real = std::is_floating_point_v<SumOf<P>>;
  traits.backward = HasGoals<P> && (HasPredecessors<P> || IsReversible<P>);
  traits.prunes = HasBranches<P> || HasPropagate<P>;
  traits.distinct = HasCanonical<P> || (HasCanonicalSolution<P> && TreeProblem<P>);
  traits.acyclic = IsAcyclic<P> || HasStage<P>;
  traits.staged = Staged<P>;
  traits.observed = !std::is_same_v<O, Silent>;
  traits.maximizes = WantsMost<P>;
  traits.passes_goals = PassesGoals<P>;
  traits.signed_costs = HasSignedCost<P>;
  traits.signed_estimates = HasSignedCost<P> && has_signed_estimates<P>();
  traits.declares_negative_costs = HasSignedCost<P> && (IsAcyclic<P> || PassesGoals<P>);
  if constexpr (Game<P> && !HasOutcome<P>)
    traits.has_payoff = MovesAndApplies<P> ? HasReward<P> : emits<P, Emitted::rewards>;
  traits.set_compound_moves(emits<P, Emitted::splits>, emits<P, Emitted::chance>);
  traits.promises = emits<P, Emitted::promises>;
  traits.has_bound = HasBound<P> || HeuristicIsBound<P>;
  describe_own_encodings(traits, static_cast<OwnEncodings<P>*>(nullptr));
  describe_heuristics<P>(traits);
  describe_ignored_hooks<P>(traits);
}

template <class P, class O = Silent>
const Traits& traits_of() {
  static const Traits traits(describe_puzzle<P, O>);
  return traits;
}

}  // namespace wend::detail
