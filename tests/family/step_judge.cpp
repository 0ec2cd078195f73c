#include "step_judge.hpp"

#include <algorithm>
#include <cmath>

#include "lanes.hpp"

namespace family {

using wend::EventKind;
using wend::detail::TraceStep;

bool StepJudge::step(const TraceStep& step) {
  if (steps_++ >= most_) return false;
  if (step.kind == EventKind::solution) last_solution_ = step.figures.value;
  if (step.kind == EventKind::pass || step.kind == EventKind::solution) return true;
  if (!step.node || *step.node > nodes_.size()) throw Objection{"a node is numbered out of turn"};
  if (*step.node == nodes_.size()) nodes_.emplace_back();
  Seen& seen = nodes_[*step.node];
  follow(step, seen);
  expansions_ += step.kind == EventKind::expand ? 1 : 0;
  if (step.state == nullptr) return true;
  const int state = id_at(step.state->address());
  if (seen.state >= 0 && seen.state != state) throw Objection{"a node changes its state"};
  seen.state = state;
  seen.g = as_numbers(step.figures).g;
  if (step.parent_node) judge_move(step, seen);
  if (step.kind == EventKind::value || step.figures.value) judge_value(step, state);
  return true;
}

int StepJudge::id_at(const void* state) const {
  if (is_in_lanes_) return static_cast<int>(static_cast<const InLanes::State*>(state)->front());
  return world_.id_of(*static_cast<const State*>(state));
}

void StepJudge::follow(const TraceStep& step, Seen& seen) const {
  const bool needs_state = step.kind == EventKind::expand || step.kind == EventKind::value;
  if (needs_state && (!seen.last || seen.last == EventKind::prune))
    throw Objection{"a node that is not reached is searched"};
  if (step.kind == EventKind::prune && seen.last && seen.last != EventKind::reach)
    throw Objection{"a node that is not open is pruned"};
  if ((step.kind == EventKind::prune) == (step.reason == wend::PruneReason::none))
    throw Objection{"only a prune has a reason"};
  if (step.parent_node && !nodes_.at(*step.parent_node).was_expanded)
    throw Objection{"a child comes before its parent is expanded"};
  seen.last = step.kind;
  seen.was_expanded |= step.kind == EventKind::expand;
}

void StepJudge::judge_move(const TraceStep& step, const Seen& seen) const {
  // Its forced moves lie between.
  if (world_.has(hook::propagate)) return;
  const Seen& parent = nodes_[*step.parent_node];
  const int from = step.is_backward ? seen.state : parent.state, to = step.is_backward ? parent.state : seen.state;
  const auto fits = [&](int number) {
    const Edge& edge = world_.edge(number);
    const bool ends_there = edge.to == to || (world_.has(hook::canonical) && world_.node(edge.to).twin == to);
    const bool has_costs = seen.g && parent.g && world_.has(hook::cost);
    return ends_there && (!has_costs || about_equal(*seen.g, *parent.g + edge.weight));
  };
  if (std::ranges::none_of(world_.node(from).out, fits))
    throw Objection{"no move has the ends and the cost that a step gives"};
}

void StepJudge::judge_value(const TraceStep& step, int state) const {
  // One player's value may leave out moves that could not matter, and so is tested at the root, by the answer.
  if (!world_.has(hook::game) || has_guesses_) return;
  const Number said = *as_numbers(step.figures).value, truth = world_.node(state).value;
  const bool is_true = step.value_kind == wend::ValueKind::at_least  ? truth >= said
                       : step.value_kind == wend::ValueKind::at_most ? truth <= said
                                                                     : truth == said;
  // Alpha-beta may finish without meeting a cycle, and then values only what it needs.
  if (!is_true && !world_.has_cycle)
    throw Objection{"a step has an untrue value", "of node " + std::to_string(state) + "; "};
}

void StepJudge::finish(const wend::detail::Outcome& outcome) const {
  if (steps_ > most_ && outcome.status != wend::Status::limit) throw Objection{"a trace that was cut is no limit"};
  if (outcome.status == wend::Status::limit) return;
  const bool is_told =
      outcome.value ? last_solution_ && wend::detail::equal_amounts(*last_solution_, *outcome.value) : !last_solution_;
  if (!is_told) throw Objection{"the trace does not end with the solution"};
  // These count the ends of a game, or search again unseen.
  const bool counts_more = world_.has(hook::game) || world_.has_negative_costs || world_.declares_negative_costs() ||
                           (world_.least < 0 && world_.has(hook::cost)) || outcome.has_overflowed ||
                           outcome.strategy == "formula" ||
                           (world_.has(hook::propagate) && outcome.strategy.starts_with('b'));
  if (counts_more ? expansions_ > outcome.stats.expanded : expansions_ != outcome.stats.expanded)
    throw Objection{"the trace and the statistics differ in expansions",
                    std::to_string(expansions_) + " and " + std::to_string(outcome.stats.expanded) + "; "};
}

}  // namespace family
