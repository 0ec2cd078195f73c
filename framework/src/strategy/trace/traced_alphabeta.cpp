#include <algorithm>

#include "search/trace/traced_rules.hpp"
#include "traced_kernels.hpp"
#include "wend/strategy/alphabeta/alphabeta.hpp"

namespace wend::detail {

/// Its tree has the legal moves, and those that `branches` leaves out are pruned.
struct WindowedGame : TracedGame {
  Bounds bounds(const State& state) const { return position(state)->bounds().value_or(no_bounds); }
  int priority(const State& /*state*/, Move move) const { return tracer[move].hints.priority; }
  Value evaluate(const State& state) const {
    guessed = state.node.id;
    return *position(state)->evaluation();
  }

  void branches(const State& state, auto emit) const {
    if (!tracer.search().traits().prunes) return moves(state, emit);
    long double last = NAN;
    for (const auto& [child, promise] : branches_at(state)) {
      if (!is_wanted<Value>(emit, promise, last)) return;
      emit(child);
    }
  }

  /// Each with the promise that came before it.
  std::vector<std::pair<TraceId, long double>> branches_at(const State& state) const {
    std::vector<std::pair<TraceId, long double>> found;
    std::vector<TraceId> legal = tracer.children(state.node.id);
    position(state)->for_each_step(View::searched, [&](const Position::Step& step) {
      const auto same_move = std::ranges::find_if(legal, [&](TraceId id) {
        return tracer[id].weight == step.weight && tracer[id].next->exact_identity() == step.next->exact_identity();
      });
      if (same_move == legal.end()) throw_bad_bounds();
      found.emplace_back(*same_move, step.promise);
      std::rotate(same_move, same_move + 1, legal.end());
    });
    return found;
  }

  // What the loop tells.

  void begin_pass(const State& start, unsigned draft) const {
    tracer.pass({.bound = std::int64_t{draft}});
    reach(start, {});
    tracer.expand(start.node.id, figures_of({}));
  }
  void begin_exact_search() const { tracer.begin(); }
  /// The searches that then find the moves of best play are not shown.
  void end_search() const { tracer.is_muted = true; }

  /// Prunes the move if the value is `known` to lie where it needs no search. The start is valued instead.
  void consult(const State& state, FullWindow window, Bounds known, PruneReason reason) const {
    const bool is_high = window.fails_high(known.low), is_exact = known.low == known.high;
    if (!is_high && !is_exact && !window.fails_low(known.high)) return;
    const ValueKind kind = is_exact ? ValueKind::exact : is_high ? ValueKind::at_least : ValueKind::at_most;
    Tracer::Amounts figures = figures_of(window);
    figures.value = is_high ? known.low : known.high;
    if (tracer[state.node.id].parent != untraced) return tracer.prune(state.node.id, reason, figures, kind);
    reach(state, window);
    tracer.value(state.node.id, figures.value);
  }

  void reach(const State& state, FullWindow window) const { tracer.reach(state.node.id, figures_of(window)); }

  void expand(const State& state, FullWindow window) const {
    tracer.expand(state.node.id, figures_of(window));
    if (!tracer.search().traits().prunes) return;
    const auto kept = branches_at(state);
    for (const TraceId child : tracer.children(state.node.id))
      if (std::ranges::none_of(kept, [&](const auto& branch) { return branch.first == child; }))
        tracer.prune(child, PruneReason::needless);
  }

  void prune_rest(const State& state, FullWindow window) const {
    tracer.prune_rest(state.node.id, window.alpha >= window.beta ? PruneReason::cutoff : PruneReason::bound,
                      figures_of(window));
  }

  Value conclude(const State& state, FullWindow window, Value result) const {
    const TraceId id = state.node.id;
    ValueKind kind = std::exchange(guessed, untraced) == id ? ValueKind::guess : ValueKind::exact;
    if (kind == ValueKind::exact && !tracer.children(id).empty())
      kind = window.fails_high(result) ? ValueKind::at_least : window.fails_low(result) ? ValueKind::at_most : kind;
    tracer.value(id, result, kind);
    return result;
  }

  static Tracer::Amounts figures_of(FullWindow window) {
    const auto end = [](Value value) {
      return std::abs(value) == FullWindow::endless ? Amount(value * HUGE_VAL) : Amount(value);
    };
    return {.alpha = end(window.alpha), .beta = end(window.beta)};
  }

  mutable TraceId guessed = untraced;
};

/// It numbers the real keys.
template <>
class PositionKeys<WindowedGame> {
 public:
  PositionKeys(const WindowedGame& game, const TracedState& /*sample*/, const SpaceSpec& spec, Budget& budget)
      : tracer_(game.tracer), numbers_({tracer_.search().instance.space(spec)->format.words}, budget) {}

  Word of(const TracedState& state) { return numbers_.insert(tracer_.key_of(state.node.id)).id; }

 private:
  Tracer& tracer_;
  KeyTable numbers_;
};

void traced_alphabeta(Search& search) {
  const TracedInstance instance(WindowedGame{{{{*search.tracer, {View::legal}}}}});
  AlphaBeta<WindowedGame, Silent>(instance, search).solve();
}

}  // namespace wend::detail
