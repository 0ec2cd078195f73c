// A state that is stored by an `encode` of its own loses nothing that matters: two that share a key play alike.

#include <random>

#include "audit.hpp"

namespace wend::detail {
namespace {

using Id = Audit::Id;

/// A hash of the moves that does not depend on their order or names.
Word moves_in_any_order(const Audit& audit, const Position& position) {
  Word sum = 0;
  audit.for_each_step(position, audit.graph.view(), [&](Position::Step step) {
    step.word.clear();
    sum += signed_with(0, step);
  });
  return sum;
}

/// How a state differs from the node that has its key. Null if it does not.
const char* difference_from(const Audit& audit, Id id, const Position& state) {
  const StateGraph::Node& node = audit.graph[id];
  const bool is_game = audit.traits.kind == Kind::game;
  if (state.is_goal() != node.is_goal) return "only one of them is a goal";
  if (node.is_expanded && !node.is_last && moves_in_any_order(audit, state) != moves_in_any_order(audit, audit.at(id)))
    return "their moves differ";
  if (is_game && node.edge_count != 0 && state.maximizing() != audit.at(id).maximizing()) return "their players differ";
  const bool has_worth = is_game ? node.is_expanded && node.edge_count == 0 : node.is_goal;
  return has_worth && state.worth() != audit.at(id).worth() ? "their worths differ" : nullptr;
}

/// False if it failed.
bool compare_with_node(Audit& audit, Id id, const Position& state, FunctionRef<Line()> way_there) {
  const char* const how = difference_from(audit, id, state);
  if (how == nullptr) return true;
  audit.fail("shared-key", way_there(),
             "the state's key loses something: this state has the key of the one reached by " +
                 audit.text(audit.routes.line_to(id)) + ", but " + how);
  return false;
}

/// The graph goes on only from the first state with each key, so what is lost may show only some moves after another.
bool walk_without_merging(Audit& audit, std::mt19937_64& random) {
  constexpr std::size_t most_moves = 256;
  const StateGraph::Start start = audit.graph.starts()[random() % audit.graph.starts().size()];
  Line line{.start = start.number, .view = audit.graph.view()};
  std::shared_ptr<const Position> state = audit.graph[start.id].position;
  for (Id id = start.id; audit.graph[id].is_expanded && audit.graph[id].edge_count != 0;) {
    std::size_t seen = 0;
    Position::Step chosen;
    audit.for_each_step(*state, line.view, [&](Position::Step step) {
      if (step.next && random() % ++seen == 0) chosen = std::move(step);
    });
    if (!chosen.next || line.choices.size() == most_moves) break;
    line.choices.push_back(chosen.choice);
    state = chosen.next;
    id = audit.graph.find(*state);
    if (id == StateGraph::none) break;
    if (!compare_with_node(audit, id, *state, [&] { return line; })) return false;
  }
  return true;
}

}  // namespace

void check_identity(Audit& audit) {
  constexpr int walks = 32;
  const std::size_t before = audit.report.failures();
  audit.for_each_state([&](Id id) {
    if (audit.graph[id].edge_count == 0) return;
    audit.for_each_step(audit.at(id), audit.graph.view(), [&](const Position::Step& step) {
      const Audit::Edge* const edge = audit.edge_for(id, step.choice);
      if (edge != nullptr && audit.routes.entry(edge->to) != edge && audit.report.failures() == before)
        compare_with_node(audit, edge->to, *step.next, [&] { return audit.routes.line_through(*edge); });
    });
  });
  if (audit.report.failures() != before || audit.graph.starts().empty()) return;
  std::mt19937_64 random(1);
  for (int walk = 0; walk < walks; ++walk)
    if (!walk_without_merging(audit, random)) return;
}

}  // namespace wend::detail
