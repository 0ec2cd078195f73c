#include "search/trace/traced_rules.hpp"
#include "traced_kernels.hpp"
#include "wend/strategy/idastar/fresh_expander.hpp"

namespace wend::detail {
namespace {

template <class Sum>
struct TracedPath : TracedMoves<Sum> {
  using Cost = Sum;

  Amount threshold;

  Sum cost(const TracedState& /*state*/, TraceId move) const { return std::get<Sum>(this->tracer[move].weight); }
  bool undoes(TraceId later, TraceId /*earlier*/) const { return this->tracer[later].hints.is_needless; }
  Sum heuristic(const TracedState& state) const {
    return this->position(state) != nullptr ? std::get<Sum>(this->tracer.estimate(state.node.id)) : dead_end<Sum>;
  }

  void judge(const TracedState& state, bool is_within) const {
    Tracer& shown = this->tracer;
    if (!shown.set_estimate(state.node.id, std::max<Sum>(heuristic(state), 0))) return;
    is_within ? shown.reach(state.node.id) : shown.prune(state.node.id, PruneReason::bound, {.bound = threshold});
  }
};

template <class Sum>
void walk_nodes(Search& search, Pass& pass) {
  using P = TracedPath<Sum>;
  Tracer& tracer = *search.tracer;
  // The first pass only looks at the estimates of the starts.
  tracer.is_muted = std::get<Sum>(pass.bound) < 0;
  tracer.pass({.bound = pass.bound});
  const TracedInstance instance(P{{{tracer, {}}}, pass.bound});
  Search by_own_heuristic = search;
  by_own_heuristic.spec.heuristic = {HeuristicChoice::own};
  BoundedWalk<P, Silent, FreshExpander<P>>(instance, by_own_heuristic, pass).walk();
}

}  // namespace

void traced_idastar(Search& search) {
  deepen(search, [&](Pass& pass) { with_sum_type(search, [&]<class Sum>() { walk_nodes<Sum>(search, pass); }); });
}

}  // namespace wend::detail
