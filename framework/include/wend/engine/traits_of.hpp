#pragma once

#include <tuple>
#include <type_traits>

#include "wend/encoding/encodings.hpp"
#include "wend/engine/estimator.hpp"
#include "wend/engine/instance.hpp"
#include "wend/rules/observer.hpp"
#include "wend/rules/signatures.hpp"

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
  if constexpr (Tabled<P>) traits.add_tables(TablesBeatHeuristic<P>);
}

template <class... E>
void describe_own_encodings([[maybe_unused]] Traits& traits, std::tuple<E...>* /*kinds*/) {
  (traits.add_own_encoding(E::name), ...);
}

template <class P, class O>
[[gnu::cold]] void describe_puzzle(Traits& traits) {
  traits.kind = Game<P> ? Kind::game : TreeProblem<P> ? Kind::tree : Kind::path;
  traits.weighted = !Game<P> && HasCost<P>;
  traits.real = std::is_floating_point_v<SumOf<P>>;
  traits.reversible = IsReversible<P>;
  traits.backward = HasGoals<P> && (HasPredecessors<P> || IsReversible<P>);
  traits.symmetric = HasCanonical<P>;
  traits.prunes = HasBranches<P> || HasPropagate<P>;
  traits.undoes = HasUndoes<P>;
  traits.in_lanes = HasMoveMask<P>;
  traits.proves_unsolvable = HasUnsolvable<P>;
  traits.formula = HasFormula<P>;
  traits.distinct = HasCanonical<P> || HasCanonicalSolution<P>;
  traits.objective = HasObjective<P>;
  traits.board = HasBoard<P>;
  traits.answers = HasAnswer<P>;
  traits.acyclic = IsAcyclic<P> || HasStage<P>;
  traits.staged = Staged<P>;
  traits.bounded = HasBounds<P>;
  traits.evaluates = HasEvaluate<P>;
  traits.additive = HasShift<P>;
  traits.observed = !std::is_same_v<O, Silent>;
  traits.has_fields = HasFields<P>;
  traits.maximizes = WantsMost<P>;
  traits.passes_goals = PassesGoals<P>;
  traits.has_bound = HasBound<P>;
  traits.normalizes = HasNormalize<P>;
  traits.dominance = HasDominance<P>;
  describe_own_encodings(traits, static_cast<OwnEncodings<P>*>(nullptr));
  describe_heuristics<P>(traits);
  for_each_hook<P>([&](const char* name) { traits.add_hook(name); });
}

template <class P, class O = Silent>
const Traits& traits_of() {
  static const Traits traits(describe_puzzle<P, O>);
  return traits;
}

}  // namespace wend::detail
