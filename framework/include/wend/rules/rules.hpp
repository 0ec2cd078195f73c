#pragma once

// One way to ask any puzzle for its starts and children, whichever hooks its author chose.

#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "wend/rules/concepts.hpp"
#include "wend/rules/describe.hpp"
#include "wend/rules/emit.hpp"
#include "wend/rules/hook_types.hpp"
#include "wend/rules/weights.hpp"
#include "wend/runtime/lean_vector.hpp"

namespace wend::detail {

template <class P>
bool is_goal([[maybe_unused]] const P& problem, [[maybe_unused]] const StateOf<P>& state) {
  if constexpr (StopsAnywhere<P>)
    return true;
  else
    return problem.is_goal(state);
}

template <class P>
concept MovesAndApplies = HasMoves<P> && HasApply<P>;

/// Calls `visit(move, legal)` for each move that the rules offer, so that a caller can do without a branch.
template <View V, class P, class F, class Demand = AllWanted>
void for_each_offer(const P& problem, const StateOf<P>& state, F&& visit, Demand demand = {}) {
  const MoveEmit<P, std::remove_reference_t<F>, Demand> emit{{&demand}, &visit};
  if constexpr (V == View::searched && HasBranches<P>) {
    problem.branches(state, emit);
  } else if constexpr (HasMoveList<P>) {
    problem.moves(state, emit);
  } else {
    for (std::uint32_t mask = problem.move_mask(state); mask != 0; mask &= mask - 1) emit(mask & (0 - mask));
  }
}

template <View V, class P, class F, class Demand = AllWanted>
void for_each_move(const P& problem, const StateOf<P>& state, F&& visit, Demand demand = {}) {
  const auto if_legal = [&](const MoveOf<P>& move, bool legal) {
    if (legal) visit(move);
  };
  for_each_offer<V>(problem, state, if_legal, demand);
}

/// Builds the child where it will stay: copying a state just after changing it stalls the processor.
template <class P>
void apply_into(const P& problem, const StateOf<P>& state, const MoveOf<P>& move, StateOf<P>& child) {
  if constexpr (AppliesInPlace<P>) {
    child = state;
    problem.apply(child, move);
  } else {
    child = problem.apply(state, move);
  }
}

/// Makes the forced moves; false at a dead end.
template <View V, class P>
bool settle(const P& problem, StateOf<P>& state) {
  if constexpr (V == View::searched && HasPropagate<P>)
    return problem.propagate(state, [](const MoveOf<P>&) {});
  else
    return true;
}

[[noreturn]] void throw_move_at_goal();

struct RefuseMoves {
  void operator()(const auto&... /*move*/) const { throw_move_at_goal(); }
};

/// Calls `visit(label, weight, build)` for each move. `build(child)` makes the child, and is false at a dead end.
/// The order of the calls numbers the moves, for a `Line`. A move with parts or outcomes makes a call for each; a
/// strategy that does not know those is refused by the puzzle's `Traits`.
template <View V, Sign Allowed = Sign::not_negative, class P, class F, class Demand = AllWanted>
void for_each_child(const P& problem, const StateOf<P>& state, F&& visit, Demand demand = {}) {
  // A game ends where there is no move, so an `is_goal` that says otherwise would be ignored.
  if constexpr (Game<P> && HasIsGoal<P> && !std::is_same_v<F, RefuseMoves>) {
    if (problem.is_goal(state)) for_each_child<V>(problem, state, RefuseMoves());
  }
  if constexpr (MovesAndApplies<P>) {
    const auto offer = [&](const MoveOf<P>& move) {
      visit(move, weight_of<Allowed>(problem, state, move), [&](StateOf<P>& child) {
        apply_into(problem, state, move, child);
        return settle<V>(problem, child);
      });
    };
    for_each_move<V>(problem, state, offer, demand);
  } else {
    using Emit = SuccessorEmit<P, std::remove_reference_t<F>, Allowed, Demand>;
    Outcomes<P> outcomes;
    problem.successors(state, Emit{{&demand}, &visit, &outcomes});
    // With a copy, so that the caller's state may stay in registers.
    if (outcomes.refuse != nullptr && !outcomes.tally.is_sound()) [[unlikely]]
      outcomes.refuse(problem, StateOf<P>(state));
  }
}

/// For replaying and showing moves, whose costs may have either sign.
template <class P, class F, class Demand = AllWanted>
void for_each_child(const P& problem, const StateOf<P>& state, View view, F&& visit, Demand demand = {}) {
  if constexpr (HasBranches<P> || HasPropagate<P>) {
    if (view == View::searched) return for_each_child<View::searched, Sign::any>(problem, state, visit, demand);
  }
  for_each_child<View::legal, Sign::any>(problem, state, visit, demand);
}

template <class P, class F, Sign Allowed>
struct PredecessorEmit {
  F* visit;

  void operator()(const StateOf<P>& previous) const { forward(previous, default_weight<P>); }
  template <class T>
  void operator()(const StateOf<P>& previous, T cost) const {
    forward(previous, checked_weight<P, Allowed>(cost));
  }
  bool wanted(auto... /*bound*/) const { return true; }

 private:
  void forward(const StateOf<P>& previous, SumOf<P> cost) const { (*visit)(0, cost, GivenChild<StateOf<P>>{previous}); }
};

/// As `for_each_child`, against the moves. Without `predecessors` they must be reversible.
template <Sign Allowed = Sign::not_negative, class P, class F>
void for_each_parent(const P& problem, const StateOf<P>& state, F&& visit) {
  if constexpr (HasPredecessors<P>)
    problem.predecessors(state, PredecessorEmit<P, std::remove_reference_t<F>, Allowed>{&visit});
  else
    for_each_child<View::legal, Allowed>(problem, state, visit);
}

template <class P, class Label>
MoveOf<P> as_move(const Label& label) {
  if constexpr (requires { typename P::Move; })
    return label;
  else
    return as_word(describe(label));
}

template <class P, class Label>
int priority_of([[maybe_unused]] const P& problem, [[maybe_unused]] const StateOf<P>& state,
                [[maybe_unused]] const Label& label) {
  if constexpr (HasPriority<P>)
    return static_cast<int>(problem.priority(state, as_move<P>(label)));
  else
    return 0;
}

template <class P>
LeanVector<StateOf<P>> starts_of(const P& problem) {
  LeanVector<StateOf<P>> starts;
  if constexpr (HasStarts<P>) {
    for (const auto& start : problem.starts()) starts.push_back(StateOf<P>(start));
  } else {
    starts.push_back(problem.start());
  }
  return starts;
}

/// Brings a state to the form that is stored.
template <class P>
void reduce(const P& problem, StateOf<P>& state, [[maybe_unused]] bool symmetric) {
  if constexpr (HasNormalize<P>) state = problem.normalize(state);
  if constexpr (HasCanonical<P>) {
    if (symmetric) state = problem.canonical(state);
  }
}

template <class P>
std::string print_state(const P& problem, const StateOf<P>& state) {
  if constexpr (HasPrint<P>)
    return problem.print(state);
  else
    return describe(state);
}

template <class P>
std::string name_move(const P& problem, const StateOf<P>& state, const MoveOf<P>& move) {
  if constexpr (HasMoveName<P>)
    return as_word(problem.move_name(state, move));
  else
    return as_word(describe(move));
}

template <class P>
struct NamedOutcomes : OutcomeList {
  const P& problem;
  const StateOf<P>& state;

  void note(const auto& label, double probability, bool begins_move) {
    add(name_move(problem, state, as_move<P>(label)), probability, begins_move);
  }
};

template <class P>
void refuse_outcomes(const P& problem, const StateOf<P>& state) {
  NamedOutcomes<P> named{{}, problem, state};
  AllWanted all;
  Outcomes<P> outcomes;
  problem.successors(state, SuccessorEmit<P, NamedOutcomes<P>, Sign::any, AllWanted>{{&all}, &named, &outcomes});
  named.refuse(print_state(problem, state));
}

}  // namespace wend::detail
