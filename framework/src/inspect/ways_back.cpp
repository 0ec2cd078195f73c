// The ways back are true: `reversible`, `predecessors`, `goals`, `undo` and `undoes`.

#include <algorithm>
#include <unordered_set>

#include "audit.hpp"

namespace wend::detail {
namespace {

using Id = Audit::Id;
using Edge = Audit::Edge;

/// The cheapest move from one state to the position of another, or infinity. `from` must be expanded.
Worth cheapest_move(const Audit& audit, Id from, Id to) {
  audit.look();
  Worth cheapest = infinite;
  for (const Edge& edge : audit.graph.edges_from(from))
    if (audit.same_position(edge.to, to)) cheapest = std::min(cheapest, edge.weight);
  return cheapest;
}

}  // namespace

void check_reversible(Audit& audit) {
  audit.for_each_edge([&](const Edge& edge) {
    if (!audit.graph[edge.to].is_expanded) return;
    const Worth back = cheapest_move(audit, edge.to, edge.from);
    if (back == infinite)
      audit.fail("reversible", edge, "moves are said to be reversible, but no move takes the last one back");
    else if (audit.below(edge.weight, back))
      audit.fail("reversible", edge,
                 "moves are said to be reversible, but the last one costs " + audit.text(edge.weight) +
                     " and taking it back " + audit.text(back));
  });
}

void check_predecessors(Audit& audit) {
  audit.for_each_state([&](Id id) {
    std::unordered_map<Word, Worth> listed;
    std::string fault;
    audit.inspector->for_each_predecessor(audit.at(id), [&](const Position& parent, const Amount& given) {
      audit.look();
      const Worth cost = worth_of(given);
      Worth& cheapest = listed.emplace(digest(parent.identity(false)), cost).first->second;
      cheapest = std::min(cheapest, cost);
      // One that cannot be reached is on no path, so it does no harm.
      const Id from = audit.graph.find(parent);
      if (from == StateGraph::none || !audit.graph[from].is_expanded || !fault.empty()) return;
      if (const Worth real = cheapest_move(audit, from, id); audit.below(cost, real))
        fault = "predecessors gives " + in_brief(parent) +
                (real == infinite ? ", from which no move leads here"
                                  : " at cost " + audit.text(cost) + ", but the move costs " + audit.text(real));
    });
    if (!fault.empty()) return audit.fail("predecessors", id, fault);
    const auto listed_cost = [&](const Edge* edge) {
      audit.look();
      const auto found = listed.find(digest(audit.at(edge->from).identity(false)));
      return found == listed.end() ? infinite : found->second;
    };
    std::vector<const Edge*> wronged;
    std::ranges::copy_if(audit.routes.edges_into(id), std::back_inserter(wronged),
                         [&](const Edge* edge) { return audit.below(edge->weight, listed_cost(edge)); });
    if (wronged.empty()) return;
    const Edge* const nearest = std::ranges::min(
        wronged, {}, [&](const Edge* edge) { return audit.routes.line_to(edge->from).choices.size(); });
    audit.fail("predecessors", *nearest,
               listed_cost(nearest) == infinite ? "predecessors leaves out the state before the last move"
                                                : "the last move costs " + audit.text(nearest->weight) +
                                                      ", but predecessors gives " + audit.text(listed_cost(nearest)));
  });
}

void check_goals(Audit& audit) {
  struct Enough {};
  const auto form_of = [](const Position& position) { return digest(position.identity(false)); };
  std::unordered_set<Word> unlisted;
  audit.for_each_state([&](Id id) {
    if (audit.graph[id].is_goal) unlisted.insert(form_of(audit.at(id)));
  });
  try {
    audit.inspector->for_each_goal([&](const Position& goal) {
      if (!goal.is_goal()) {
        const Id id = audit.graph.find(goal);
        audit.fail("goals", id != StateGraph::none ? audit.routes.line_to(id) : Line{.view = View::legal},
                   "goals lists " + in_brief(goal) + ", for which is_goal is false");
        throw Enough();
      }
      audit.look();
      unlisted.erase(form_of(goal));
    });
  } catch (const Enough&) {
    return;
  }
  audit.for_each_state([&](Id id) {
    if (audit.graph[id].is_goal && unlisted.contains(form_of(audit.at(id))))
      audit.fail("goals", id, "this is a goal, but goals does not list it");
  });
}

void check_undo(Audit& audit) {
  audit.for_each_claim([&](const Edge& edge, const MoveClaims& claims) {
    if (!claims.undo_restores) audit.fail("undo", edge, "undo does not restore the state before the last move");
  });
}

void check_undoes(Audit& audit) {
  audit.for_each_claim([&](const Edge& earlier, const MoveClaims& claims) {
    for (const std::uint32_t choice : claims.undone_by) {
      const Edge* const later = audit.edge_for(earlier.to, choice);
      if (later == nullptr || audit.same_position(later->to, earlier.from)) continue;
      // Skipping two moves that one move replaces loses nothing either.
      if (!audit.below(earlier.weight + later->weight, cheapest_move(audit, earlier.from, later->to))) continue;
      Line line = audit.routes.line_through(earlier);
      line.choices.push_back(choice);
      return audit.fail("undoes", line,
                        "undoes says that the last move takes back the one before, but it leads elsewhere");
    }
  });
}

}  // namespace wend::detail
