#pragma once

// Any puzzle, as one whose states are the nodes of a tracer's tree.
//
// The loops that are compiled with each puzzle are compiled once more, in the library, with a puzzle made from these.
// So a trace is of the strategy's own loop, and no plugin carries code for it.

#include <cmath>

#include "tracer.hpp"
#include "wend/space/rules_instance.hpp"

namespace wend::detail {

struct TracedState {
  /// It is no part of the state's identity.
  struct Place {
    TraceId id = untraced;

    static std::string encode() { return {}; }
    static Place decode(std::string_view /*key*/) { return {}; }
  };

  std::string identity;
  Place node;
};

/// A move is the node that it leads to. One that `propagate` finds dead leads to a state with no move.
struct TracedRules {
  static constexpr bool is_traced_by_wend = true;
  using State = TracedState;
  using Move = TraceId;

  Tracer& tracer;
  Tracer::Manner manner;

  State state_at(TraceId id) const { return {tracer[id].next ? '+' + tracer[id].next->exact_identity() : "", {id}}; }
  /// Null at a dead end.
  const Position* position(const State& state) const { return tracer[state.node.id].next.get(); }

  std::vector<State> starts() const {
    std::vector<State> all;
    for (const TraceId id : tracer.starts(manner)) all.push_back(state_at(id));
    return all;
  }
  bool is_goal(const State& state) const { return position(state) != nullptr && position(state)->is_goal(); }

  void reach(const State& state) const { tracer.reach(state.node.id); }
  void expand(const State& state) const { tracer.expand(state.node.id); }
  void prune(const State& state, PruneReason reason) const { tracer.prune(state.node.id, reason); }

  /// Passes on a promise that came before this move, if it is new and a `Sum` holds it.
  template <class Sum>
  static bool is_wanted(const auto& emit, long double promise, long double& last) {
    const bool is_new = std::exchange(last, promise) != promise;
    const bool fits = std::fabs(promise) < dead_end<Sum> && static_cast<Sum>(promise) == promise;
    return !is_new || !fits || emit.wanted(static_cast<Sum>(promise));
  }
};

/// The same with `moves` and `apply`.
template <class Sum>
struct TracedMoves : TracedRules {
  void moves(const State& state, auto emit) const {
    long double promise = NAN;
    for (const TraceId child : tracer.children(state.node.id)) {
      if (!is_wanted<Sum>(emit, tracer[child].promise, promise)) return;
      emit(child);
    }
  }
  State apply(const State& /*state*/, Move move) const { return state_at(move); }
};

struct TracedGame : TracedMoves<std::int64_t> {
  using Value = std::int64_t;

  bool maximizing(const State& state) const { return position(state)->maximizing(); }
  Value outcome(const State& state) const { return std::get<Value>(position(state)->worth()); }
  Value reward(const State& /*state*/, Move move) const { return std::get<Value>(tracer[move].weight); }
};

/// What a loop takes from a `RulesInstance`.
template <class P>
class TracedInstance {
 public:
  explicit TracedInstance(const P& problem) : problem_(problem), starts_(starts_of(problem)) {}

  const P& problem() const { return problem_; }
  Silent& observer() const { return observer_; }
  const LeanVector<TracedState>& start_states() const { return starts_; }

 private:
  P problem_;
  LeanVector<TracedState> starts_;
  mutable Silent observer_;
};

}  // namespace wend::detail
