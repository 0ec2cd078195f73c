// No heuristic exceeds the cost of a known way to a goal, and what is updated move by move keeps up with it.

#include <cmath>

#include "audit.hpp"
#include "table/heuristic/schedule.hpp"
#include "wend/space/table_plan.hpp"

namespace wend::detail {
namespace {

using Id = Audit::Id;
using Edge = Audit::Edge;

Worth estimate_at(const Audit& audit, const Position& position, const HeuristicChoice& heuristic) {
  const std::optional<Amount> estimate = audit.inspector->estimate(position, heuristic);
  return estimate ? worth_of(*estimate) : infinite;
}

void check_heuristic(Audit& audit, const NamedHeuristic& heuristic) {
  const std::string name = "the heuristic '" + heuristic.name + "'";
  const bool reduces = audit.traits.has(Hook::normalize) || audit.traits.has(Hook::canonical);
  const std::size_t before = audit.report.failures();
  std::vector<Worth> estimates(audit.graph.size(), NAN);
  audit.for_each_state([&](Id id) {
    const Range truth = audit.values[id];
    try {
      estimates[id] = estimate_at(audit, audit.at(id), heuristic.choice);
    } catch (const Error& refusal) {
      return audit.fail("heuristic", id, refusal.what());
    }
    Worth estimate = estimates[id];
    // IDA* asks about the state as it stands, and A* about its stored form.
    if (reduces && truth.high != infinite)
      estimate =
          std::max(estimate, estimate_at(audit, *audit.inspector->reduced(audit.at(id), true), heuristic.choice));
    if (!audit.below(truth.high, estimate)) return;
    audit.fail("heuristic", id,
               name + " overestimates: " +
                   (estimate == infinite ? "it sees a dead end" : "the estimate is " + audit.text(estimate)) + " at " +
                   in_brief(audit.at(id)) + ", and the true distance is " + audit.text(truth, estimate) +
                   (heuristic.choice.tables != nullptr ? blame_tables(audit, *heuristic.choice.tables, id) : ""));
  });
  if (audit.report.failures() != before) return;
  for (const Id id : audit.routes.nearest_first()) {
    for (const Edge& edge : audit.graph.edges_from(id)) {
      if (estimates[id] == infinite || !audit.below(edge.weight + estimates[edge.to], estimates[id])) continue;
      return audit.note("inconsistent", audit.routes.line_through(edge),
                        name + " is inconsistent: it falls from " + audit.text(estimates[id]) + " to " +
                            audit.text(estimates[edge.to]) + " over the last move, which costs " +
                            audit.text(edge.weight) + "; A* may expand a state more than once");
    }
  }
}

/// Null if they take too long or too much memory.
std::shared_ptr<const HeuristicTables> tables_in_time(const Audit& audit) {
  const Request request = audit.request(Job::solve, 0.5);
  Budget budget(request.options);
  Outcome outcome;
  Search search{audit.instance, request, budget, outcome, {}};
  try {
    // A copy, which outlives the budget.
    return std::make_shared<HeuristicTables>(*fixed_tables(search, {"pdb", {HeuristicChoice::pdb}}));
  } catch (const LimitReached&) {
    return nullptr;
  }
}

}  // namespace

void check_heuristics(Audit& audit) {
  for (const NamedHeuristic& heuristic : audit.traits.heuristics)
    if (heuristic.choice.kind == HeuristicChoice::own || heuristic.choice.kind == HeuristicChoice::listed)
      check_heuristic(audit, heuristic);
  if (audit.traits.heuristics[0].choice.kind != HeuristicChoice::pdb) return;
  const auto tables = tables_in_time(audit);
  audit.has_tables = tables != nullptr;
  if (!tables) {
    audit.report.unfinished.emplace_back("pdb: its tables could not be built within the limits; raise --timeout");
    return;
  }
  const std::size_t before = audit.report.failures();
  check_heuristic(audit, {"pdb", {.kind = HeuristicChoice::pdb, .tables = tables.get()}});
  if (audit.report.failures() == before) check_table_moves(audit, *tables);
}

void check_heuristic_change(Audit& audit) {
  audit.for_each_claim([&](const Edge& edge, const MoveClaims& claims) {
    const Worth before = claims.estimate_before, after = claims.estimate_after, change = claims.heuristic_change;
    if (before != infinite && after != infinite && audit.differ(before + change, after))
      audit.fail("heuristic_change", edge,
                 "the estimate drifts: heuristic_change gives " + audit.text(change) +
                     " for the last move, but the heuristic goes from " + audit.text(before) + " to " +
                     audit.text(after));
  });
}

void check_heuristic_between(Audit& audit) {
  constexpr std::size_t most_sources = 4;
  const auto space = audit.instance.space({});
  const auto states = audit.routes.nearest_first();
  const std::size_t before = audit.report.failures();
  for (std::size_t i = 0; i < states.size() && audit.report.failures() == before;
       i += states.size() / most_sources + 1) {
    const Position& from = audit.at(states[i]);
    const std::vector<Worth> costs = costs_from(audit.graph, states[i], [&] { audit.look(); });
    audit.for_each_state([&](Id id) {
      if (costs[id] == infinite) return;
      const Word bits = space->estimate_between(from.address(), audit.at(id).address());
      const Worth estimate = worth_of(amount_of(bits, audit.traits));
      if (!audit.below(costs[id], estimate)) return;
      audit.fail("heuristic_between", id,
                 "heuristic_between overestimates: it gives " + audit.text(estimate) + " from " + in_brief(from) +
                     " to " + in_brief(audit.at(id)) + ", and there is a way that costs " + audit.text(costs[id]));
    });
  }
}

void check_shift(Audit& audit) {
  const auto layout = audit.instance.table_plan(least_table_room).layout;
  if (!layout) return;
  const Patterns& patterns = layout->patterns;
  audit.for_each_claim([&](const Edge& edge, const MoveClaims& claims) {
    const Shift shift = claims.shift;
    for (const std::vector<int>& group : patterns.groups) {
      for (const int piece : group) {
        const int from = audit.inspector->place(audit.at(edge.from), piece),
                  to = audit.inspector->place(audit.at(edge.to), piece);
        if (piece == shift.piece ? from == shift.from && to == shift.to : from == to) continue;
        const auto journey = [](int who, int a, int b) {
          return "piece " + std::to_string(who) + " from place " + std::to_string(a) + " to " + std::to_string(b);
        };
        return audit.fail("shift", edge,
                          "the pattern estimate drifts: shift says that the last move takes " +
                              journey(shift.piece, shift.from, shift.to) + ", but it takes " +
                              journey(piece, from, to));
      }
    }
  });
}

}  // namespace wend::detail
