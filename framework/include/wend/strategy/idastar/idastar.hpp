#pragma once

// IDA*: a cheapest path, in memory that grows only with its length.
//
// Needs a heuristic that never overestimates; under one that does, it finds some path. The only states that it
// remembers are those reached by a free move or by a very long path, among which it would otherwise circle.

#include "wend/strategy/idastar/fresh_expander.hpp"
#include "wend/strategy/idastar/guided_expander.hpp"
#include "wend/strategy/idastar/rank_guide.hpp"

namespace wend::detail {

struct IdaStarKernel {
  template <class P>
  static constexpr bool suits = Informed<P> && !PassesGoals<P>;

  template <class P, class O>
  static void run(Search& search) {
    const auto& instance = RulesInstance<P, O>::of(search.instance);
    [[maybe_unused]] const auto run_with = [&]<class Guide>(const Guide& guide) {
      deepen(search,
             [&](Pass& pass) { BoundedWalk<P, O, GuidedExpander<P, Guide>>(instance, search, pass, guide).walk(); });
    };
    [[maybe_unused]] const P& problem = instance.problem();
    const HeuristicChoice& heuristic = search.spec.heuristic;
    if constexpr (FollowsChanges<P>) {
      if (heuristic.kind == HeuristicChoice::own) return run_with(ChangeGuide<P>(problem));
    }
    if constexpr (FollowsShifts<P>) {
      if (heuristic.kind == HeuristicChoice::pdb && PatternGuide<P>::fits(*heuristic.tables))
        return run_with(PatternGuide<P>(problem, *heuristic.tables));
    }
    const auto walk_afresh = [&](Pass& pass) { BoundedWalk<P, O, FreshExpander<P>>(instance, search, pass).walk(); };
    if constexpr (Tabled<P> && Tabulable<P> && MovesAndApplies<P>) {
      LazyLookUps<P> lazy(problem, instance.start_states(), heuristic);
      deepen(search, [&](Pass& pass) {
        const TabulatedLookUps* const look_ups = lazy.for_pass(pass, search.budget);
        if (look_ups == nullptr) return walk_afresh(pass);
        BoundedWalk<P, O, GuidedExpander<P, RankGuide<P>>>(instance, search, pass, RankGuide<P>(*look_ups)).walk();
      });
    } else {
      deepen(search, walk_afresh);
    }
  }
};

}  // namespace wend::detail
