// What only dp can solve has no cycle, its bounds promise no less than is there, and counts of paths are true.

#include <algorithm>

#include "audit.hpp"

namespace wend::detail {
namespace {

using Id = Audit::Id;
using Edge = Audit::Edge;

void check_promises(Audit& audit, const std::string& kind, const std::string& name, const HeuristicChoice& heuristic) {
  audit.for_each_state([&](Id id) {
    const Worth known = audit.values[id].high;
    if (known == infinite || (audit.graph[id].is_goal && !audit.traits.passes_goals)) return;
    const std::optional<Amount> least = audit.at(id).least_loss(heuristic, Position::Form::canonical);
    if (least && !audit.below(known, worth_of(*least))) return;
    const std::string said = least ? "gives " + audit.text(as_loss(audit.traits, worth_of(*least))) : "sees a dead end";
    audit.fail(kind, id,
               name + " " + said + " at " + in_brief(audit.at(id)) + ", but a way on from there totals " +
                   audit.text(as_loss(audit.traits, known)));
  });
}

bool gives_negative_estimate(const Audit& audit) {
  const auto is_negative_by = [&](const NamedHeuristic& heuristic) {
    if (heuristic.choice.kind != HeuristicChoice::own && heuristic.choice.kind != HeuristicChoice::listed) return false;
    return std::ranges::any_of(audit.routes.nearest_first(), [&](Id id) {
      audit.look();
      if (audit.graph[id].is_goal) return false;
      const std::optional<Amount> least = audit.at(id).least_loss(heuristic.choice, Position::Form::canonical);
      return least && worth_of(*least) < 0;
    });
  };
  return audit.traits.signed_costs && std::ranges::any_of(audit.traits.heuristics, is_negative_by);
}

constexpr std::uint64_t prime = (std::uint64_t{1} << 61) - 1;

/// Modulo `prime`. None if a move from a state to itself makes it a matter for more than a sum.
std::optional<std::uint64_t> count_plainly(Audit& audit, const std::vector<Id>& order, bool every_path) {
  const Traits& traits = audit.traits;
  const auto is_best = [&](Worth loss, Worth best) { return every_path || !audit.differ(loss, best); };
  std::vector<std::uint64_t> below(audit.graph.size());
  bool has_loop = false;
  for (const Id id : order) {
    const Worth best = audit.values[id].high;
    if (best == infinite) continue;
    if (audit.graph[id].is_goal) below[id] = is_best(as_loss(traits, worth_of(audit.at(id).worth())), best) ? 1 : 0;
    if (audit.graph[id].is_goal && !traits.passes_goals) continue;
    std::size_t first_edge = 0;
    audit.at(id).for_each_move([&](const Position::Move& steps) {
      audit.look();
      if (!steps[0].next) return;
      const auto move = audit.graph.edges_from(id).subspan(first_edge, steps.size());
      first_edge += steps.size();
      has_loop |= move[0].to == id;
      if (!is_best(value_of_move(move, traits, audit.values).high, best)) return;
      DoubleWord ways = steps[0].ways % prime;
      for (const Edge& edge : move) ways = ways * below[edge.to] % prime;
      below[id] = static_cast<std::uint64_t>((ways + below[id]) % prime);
    });
  }
  if (has_loop) return std::nullopt;
  std::uint64_t count = 0;
  std::vector<Id> counted;
  for (const StateGraph::Start& start : audit.graph.starts()) {
    if (std::ranges::any_of(counted, [&](Id other) { return audit.same_position(other, start.id); })) continue;
    counted.push_back(start.id);
    audit.look();
    if (is_best(audit.values[start.id].high, audit.value_at_start(audit.values).high))
      count = (count + below[start.id]) % prime;
  }
  return count;
}

}  // namespace

void check_totals(Audit& audit) {
  const Traits& traits = audit.traits;
  const auto edges = audit.graph.edges();
  const auto negative = std::ranges::find_if(edges, [](const Edge& edge) { return edge.weight < 0; });
  if (negative != edges.end() && !traits.declares_negative_costs && !gives_negative_estimate(audit))
    return audit.fail("negative-cost", *negative,
                      "the last move costs " + audit.text(negative->weight) +
                          "; a negative cost needs a signed `Cost` and `static constexpr bool acyclic = true`");
  if (!traits.acyclic && (traits.passes_goals || traits.splits) &&
      report_cycle(audit, "acyclic", "this puzzle needs dp, under which no state may repeat"))
    return;
  const std::size_t before = audit.report.failures();
  if (traits.has_bound) check_promises(audit, "bound", "bound", {});
  for (const NamedHeuristic& heuristic : traits.heuristics) {
    const bool is_own =
        heuristic.choice.kind == HeuristicChoice::own || heuristic.choice.kind == HeuristicChoice::listed;
    if (is_own && audit.report.failures() == before)
      check_promises(audit, "heuristic", "the heuristic '" + heuristic.name + "'", heuristic.choice);
  }
}

void check_path_counts(Audit& audit) {
  // `branches` may leave out paths that are not to be counted.
  if (!audit.graph.is_whole() || audit.traits.prunes || audit.traits.has(Hook::reversible)) return;
  const std::vector<Id> order = ends_first(audit.graph, audit.routes, audit.traits);
  if (order.size() != audit.graph.size()) return;
  for (const bool every_path : {true, false}) {
    // Rounding may make or break a tie.
    const auto plain = every_path || !audit.traits.real ? count_plainly(audit, order, every_path) : std::nullopt;
    if (!plain) return;
    Request request = audit.request(Job::count, 0.5);
    request.options.every_path = every_path;
    request.options.modulus = prime;
    const Outcome outcome = run(audit.instance, request);
    if (outcome.status == Status::limit) {
      audit.report.unfinished.emplace_back("counts: count reached a limit");
    } else if (outcome.count != std::to_string(*plain)) {
      return audit.fail("counts", Line{.view = View::legal},
                        std::string(every_path ? "count --every-path" : "count") + " gives " + outcome.count +
                            ", but the explicit graph has " + std::to_string(*plain) +
                            " (both modulo 2^61 - 1); does a stored form have as many moves as its states?");
    }
  }
}

}  // namespace wend::detail
