#include "search/trace/traced_rules.hpp"
#include "traced_kernels.hpp"
#include "wend/strategy/backtrack/backtrack.hpp"

namespace wend::detail {
namespace {

template <class Sum>
struct TracedTree : TracedMoves<Sum> {
  static constexpr bool tree = true;
};

template <class Sum, bool Maximizes>
struct TracedObjective : TracedTree<Sum> {
  static constexpr bool maximize = Maximizes;
  static constexpr Sum sign = Maximizes ? -1 : 1;

  Sum objective(const TracedState& state) const { return std::get<Sum>(this->position(state)->worth()); }
  Sum bound(const TracedState& state) const {
    const Position* const at = this->position(state);
    const std::optional<Amount> least = at != nullptr ? at->least_loss({}, Position::Form::given) : std::nullopt;
    return sign * std::get<Sum>(least.value_or(dead_end<Sum>)) + 0;
  }

  /// A goal is shown with its value.
  void reach(const TracedState& state) const {
    this->tracer.reach(state.node.id, figures_of(state));
    if (this->is_goal(state)) this->tracer.value(state.node.id, objective(state));
  }
  void cut_off(const TracedState& state) const {
    this->tracer.prune(state.node.id, PruneReason::bound, figures_of(state));
  }
  void prune_rest(const TracedState& state) const { this->tracer.prune_rest(state.node.id, PruneReason::bound); }

  Tracer::Amounts figures_of(const TracedState& state) const {
    const Sum hoped = bound(state);
    if (hoped == dead_end<Sum> || hoped == -dead_end<Sum>) return {};
    return {.bound = hoped};
  }
};

template <class P>
void backtrack_nodes(Search& search) {
  const TracedInstance instance(P{{{{*search.tracer, {}}}}});
  walk_tree(search, [&](Search& own, Share& share) { return Backtracker<P, Silent>(instance, own, share).walk(); });
}

struct TracedPlainTree : TracedTree<std::int64_t> {};

}  // namespace

void traced_backtracking(Search& search) {
  if (!search.traits().has(Hook::objective)) {
    backtrack_nodes<TracedPlainTree>(search);
    // A move of the tracer's tree includes those that it forces.
    if (search.outcome.line) search.outcome.value = moves_in(search.instance, *search.outcome.line);
    return;
  }
  with_sum_type(search, [&]<class Sum>() {
    search.traits().maximizes ? backtrack_nodes<TracedObjective<Sum, true>>(search)
                              : backtrack_nodes<TracedObjective<Sum, false>>(search);
  });
}

}  // namespace wend::detail
