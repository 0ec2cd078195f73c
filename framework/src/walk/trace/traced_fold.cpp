// The fold from the top down, compiled for a tracer.

#include "search/trace/traced_rules.hpp"
#include "walk/fold/memo.hpp"

namespace wend::detail {
namespace {

/// Any puzzle for one player, as one that minimises its losses and may go on below a goal. Its heuristic says where the
/// real one does not.
template <class Sum>
struct FoldedLosses : TracedRules {
  using Cost = Sum;
  static constexpr Sum unknown = -dead_end<Sum>;

  const Traits& traits;
  std::optional<HeuristicChoice> bounded_by;

  Sum loss_of(const Amount& total) const { return (traits.maximizes ? -1 : 1) * std::get<Sum>(total); }
  Sum objective(const State& state) const { return loss_of(position(state)->worth()); }
  static Sum bound(const State& /*state*/) { return unknown; }

  Sum heuristic(const State& state) const {
    if (position(state) == nullptr || (is_goal(state) && !traits.passes_goals)) return dead_end<Sum>;
    if (!bounded_by || (is_goal(state) && !traits.has(Hook::bound))) return unknown;
    return std::get<Sum>(position(state)->least_loss(*bounded_by, Position::Form::given).value_or(dead_end<Sum>));
  }

  void successors(const State& state, auto emit) const {
    const std::vector<TraceId>& children = tracer.children(state.node.id);
    long double promise = NAN;
    for (auto child = children.begin(); child != children.end();) {
      const TraceId move = *child;
      if (!is_wanted<Sum>(emit, traits.maximizes ? -tracer[move].promise : tracer[move].promise, promise)) return;
      std::vector<State> parts{state_at(*child++)};
      while (child != children.end() && tracer[*child].link.index != 0) parts.push_back(state_at(*child++));
      if (tracer[move].link.kind == Link::part)
        emit(move, split(std::move(parts)), loss_of(tracer[move].weight));
      else if (tracer[move].next)
        emit(move, parts[0], loss_of(tracer[move].weight));
      else
        tracer.prune(move, PruneReason::dead_end);
    }
  }
};

/// Finds a state's cell by its real key, so that the memo serves as any other does.
template <class Sum>
class TracedCells {
  using Marks = Totals<Sum>;

 public:
  static constexpr bool stays_put = false;

  TracedCells(const TracedRules& rules, Memo<Sum>& memo) : rules_(rules), tracer_(rules.tracer), memo_(memo) {
    for (const TracedState& start : rules.starts()) {
      const bool is_new = rules.position(start) == nullptr || nodes_[cell_of(start, start, 0)] == start.node.id;
      is_new ? rules.reach(start) : rules.prune(start, PruneReason::duplicate);
    }
  }

  std::size_t cell_of(const TracedState& state, const TracedState& /*parent*/, std::size_t /*cell*/) {
    const auto [cell, is_new] = memo_.ids->insert(tracer_.key_of(state.node.id));
    if (!is_new) return cell;
    memo_.cells.resize(cell + std::size_t{1});
    nodes_.push_back(state.node.id);
    return cell;
  }
  std::size_t cell_of_key(KeyView key) const { return memo_.ids->find(key); }
  void recall(std::size_t cell, TracedState& state) const { state = rules_.state_at(nodes_[cell]); }

  /// A state that was put aside lists its moves a second time.
  void trace_expansion(const TracedState& state) const {
    if (tracer_.status(state.node.id) == Tracer::Status::open) rules_.expand(state);
  }

  void trace_child(const TracedState& child, std::size_t cell) {
    const TraceId id = child.node.id;
    const Word mark = memo_.cells.totals.mark(cell);
    if (mark == Marks::unknown) {
      if (nodes_[cell] != id) tracer_.prune(nodes_[cell], PruneReason::duplicate);
      nodes_[cell] = id;
      tracer_.reach(id);
    } else if (mark == Marks::open) {
      tracer_.prune(id, PruneReason::cycle);
    } else {
      tracer_.prune(id, PruneReason::known, {.value = total_of(memo_.cells.total(cell))});
    }
  }

  void trace_value(std::size_t cell, Sum loss) const {
    tracer_.prune_rest(nodes_[cell], PruneReason::bound);
    tracer_.value(nodes_[cell], total_of(loss));
  }

 private:
  std::optional<Amount> total_of(Sum loss) const {
    if (loss == dead_end<Sum>) return std::nullopt;
    return tracer_.search().traits().maximizes ? 0 - loss : loss;
  }

  const TracedRules& rules_;
  Tracer& tracer_;
  Memo<Sum>& memo_;
  std::vector<TraceId> nodes_;  // For each cell, where it is worked out.
};

template <class P, class Sum>
void fold_nodes(const P& rules, Fold<Sum>& fold, Memo<Sum>& memo, KeyRun roots) {
  const TracedInstance instance(rules);
  const KeyFormat format = fold.search.instance.space(fold.spec)->format;
  TopDown<P, Silent, TracedCells<Sum>>(instance, fold, memo, {rules, memo}).value(roots, format);
}

}  // namespace

template <class Sum>
void traced_fold(Fold<Sum>& fold, Memo<Sum>& memo, KeyRun roots) {
  const Traits& traits = fold.search.traits();
  const TracedRules rules{*fold.search.tracer, {fold.spec.view, true}};
  if constexpr (std::is_integral_v<Sum>) {
    if (traits.kind == Kind::game) return fold_nodes(TracedGame{{rules}}, fold, memo, roots);
  }
  const bool is_bounded = std::exchange(fold.is_bounded, true);
  const HeuristicChoice heuristic = std::exchange(fold.spec.heuristic, {HeuristicChoice::own});
  fold_nodes(FoldedLosses<Sum>{rules, traits, is_bounded ? std::optional(heuristic) : std::nullopt}, fold, memo, roots);
  fold.is_bounded = is_bounded;
  fold.spec.heuristic = heuristic;
}

template void traced_fold(Fold<std::int64_t>&, Memo<std::int64_t>&, KeyRun);
template void traced_fold(Fold<double>&, Memo<double>&, KeyRun);

}  // namespace wend::detail
