// What a puzzle says of a state's value agrees with search: `formula`, a game's `bounds`, a tree's `bound` and its
// heuristics for an objective, and the bounds that `emit.wanted` is given.

#include <algorithm>

#include "audit.hpp"

namespace wend::detail {
namespace {

using Id = Audit::Id;

Worth formula_at(const Audit& audit, Id id) {
  const std::optional<Amount> cost = audit.at(id).formula();
  return cost ? worth_of(*cost) : infinite;
}

/// No search goes below this goal, since its bound promises nothing better. Its rules need not even allow for moves
/// there, so this goes only a little way, and what a hook throws is no fault.
void look_below(Audit& audit, Id goal) {
  constexpr std::size_t most_states = 64, most_moves = 3;
  struct Enough {};
  const Worth sign = audit.at(goal).maximizing() ? 1 : -1, own = worth_of(audit.at(goal).worth());
  std::size_t seen = 0;
  std::vector<std::uint32_t> choices;
  const auto descend = [&](const auto& self, const Position& from) -> void {
    audit.for_each_step(from, View::searched, [&](const Position::Step& step) {
      if (++seen > most_states) throw Enough();
      if (!step.next) return;
      choices.push_back(step.choice);
      if (step.next->is_goal() && audit.below(sign * own, sign * worth_of(step.next->worth()))) {
        Line line = audit.routes.line_to(goal);
        const std::string way = audit.text(line);
        line.choices.insert(line.choices.end(), choices.begin(), choices.end());
        audit.fail("bound", line,
                   "this goal is worth " + audit.text(worth_of(step.next->worth())) +
                       ", but it lies below the goal reached by " + way +
                       ", where bound promises nothing better than " + audit.text(own));
        throw Enough();
      }
      if (choices.size() < most_moves) self(self, *step.next);
      choices.pop_back();
    });
  };
  try {
    descend(descend, audit.at(goal));
  } catch (const Enough&) {
    return;
  } catch (const std::exception&) {
    return;
  }
}

/// For each state of a tree, the best objective at or below it, negated unless the greatest is wanted.
std::vector<Worth> best_below(const Audit& audit) {
  std::vector<Worth> best(audit.graph.size(), -infinite);
  for (const Id id : audit.routes.children_first()) {
    audit.look();
    if (audit.graph[id].is_goal) best[id] = -as_loss(audit.traits, worth_of(audit.at(id).worth()));
    for (const Audit::Edge& edge : audit.graph.edges_from(id)) best[id] = std::max(best[id], best[edge.to]);
  }
  return best;
}

}  // namespace

void check_formula(Audit& audit) {
  const std::size_t before = audit.report.failures();
  audit.for_each_state([&](Id id) {
    if (const Worth said = formula_at(audit, id); audit.outside(said, audit.values[id]))
      audit.fail("formula", id,
                 "the formula gives " + audit.text(said) + " here, and search " + audit.text(audit.values[id], said));
  });
  if (audit.report.failures() != before || audit.graph.is_whole() || audit.traits.has(Hook::propagate)) return;
  // Far from any known goal, a true formula still agrees with itself one move on.
  audit.for_each_state([&](Id id) {
    if (!audit.graph[id].is_expanded || audit.graph[id].is_goal) return;
    Worth best = infinite;
    for (const Audit::Edge& edge : audit.graph.edges_from(id))
      best = std::min(best, edge.weight + formula_at(audit, edge.to));
    if (const Worth said = formula_at(audit, id); audit.differ(said, best))
      audit.fail("formula", id,
                 "the formula gives " + audit.text(said) + " here, but " + audit.text(best) +
                     " by way of the best move and the formula there");
  });
}

void check_bounds(Audit& audit) {
  audit.for_each_state([&](Id id) {
    const Bounds bounds = audit.inspector->claims(audit.at(id)).bounds;
    const auto low = static_cast<Worth>(bounds.low), high = static_cast<Worth>(bounds.high);
    const Range truth = audit.values[id];
    const std::string said = "bounds gives " + std::to_string(bounds.low) + " to " + std::to_string(bounds.high);
    if (low > high)
      audit.fail("bounds", id, said + " here, which holds no value");
    else if (truth.high < low || high < truth.low)
      audit.fail("bounds", id, said + " here, but the value still to come is " + audit.text(truth, low));
  });
}

void check_wanted(Audit& audit) {
  const Traits& traits = audit.traits;
  // Of a plain tree any solution is as good as another.
  if (traits.kind == Kind::tree && !traits.has(Hook::objective)) return;
  const std::vector<Worth> best = traits.kind == Kind::tree ? best_below(audit) : std::vector<Worth>();
  // The least that the mover is known to gain by it.
  const auto gain_by = [&](std::span<const Audit::Edge> move, Worth sign) {
    if (traits.kind == Kind::tree) return best[move[0].to];
    const Range value = value_of_move(move, traits, audit.values);
    return traits.kind == Kind::game && sign > 0 ? value.low : -value.high;
  };
  audit.for_each_state([&](Id id) {
    const bool is_last = audit.graph[id].is_last || (audit.graph[id].is_goal && !traits.passes_goals);
    if (!audit.graph[id].is_expanded || is_last) return;
    const Worth sign = audit.at(id).maximizing() ? 1 : -1;
    std::vector<Worth> promises;
    audit.for_each_step(audit.at(id), audit.graph.view(),
                        [&](const Position::Step& step) { promises.push_back(step.promise); });
    bool has_failed = false;
    audit.graph.for_each_move(id, [&](std::span<const Audit::Edge> move) {
      const Worth promise = promises.at(move[0].choice), gain = gain_by(move, sign);
      if (!audit.below(sign * promise, gain) || std::exchange(has_failed, true)) return;
      audit.fail("wanted", move[0],
                 "before the last of these moves `emit.wanted` is told that no further one does better than " +
                     audit.text(promise) + ", but that move reaches " + audit.text(sign * gain));
    });
  });
}

void check_hopes(Audit& audit) {
  const std::vector<Worth> best = best_below(audit);
  for (const NamedHeuristic& heuristic : audit.traits.heuristics) {
    if (heuristic.choice.kind != HeuristicChoice::own && heuristic.choice.kind != HeuristicChoice::listed) continue;
    const std::size_t before = audit.report.failures();
    audit.for_each_state([&](Id id) {
      if (best[id] == -infinite) return;
      const std::optional<Amount> least = audit.at(id).least_loss(heuristic.choice, Position::Form::given);
      if (!least || audit.below(-best[id], worth_of(*least)))
        audit.fail("heuristic", id,
                   "the heuristic '" + heuristic.name + "' rules out a goal from here that is worth " +
                       audit.text(as_loss(audit.traits, -best[id])));
    });
    if (audit.report.failures() != before) return;
  }
}

void check_bound(Audit& audit) {
  const Worth sign = audit.traits.maximizes ? 1 : -1;
  const std::vector<Worth> best = best_below(audit);
  audit.for_each_state([&](Id id) {
    if (audit.graph[id].is_last) return look_below(audit, id);
    if (const Worth said = worth_of(audit.inspector->claims(audit.at(id)).bound); audit.below(sign * said, best[id]))
      audit.fail("bound", id,
                 "bound gives " + audit.text(said) + " here, but a goal below is worth " + audit.text(sign * best[id]));
  });
}

}  // namespace wend::detail
