// What is claimed of the space as a whole is true: `equal_costs`, `tree`, `acyclic` and `unsolvable`.

#include "audit.hpp"

namespace wend::detail {
namespace {

using Id = Audit::Id;
using Edge = Audit::Edge;

}  // namespace

bool report_cycle(Audit& audit, const char* claim, const std::string& said) {
  if (audit.routes.children_first().size() == audit.graph.size()) return false;
  const bool is_path = audit.traits.kind == Kind::path;
  if (is_path && ends_first(audit.graph, audit.routes, audit.traits).size() == audit.graph.size()) return false;
  const std::vector<bool> cyclic = on_cycles(audit.graph);
  for (const Id id : audit.routes.nearest_first()) {
    if (!cyclic[id]) continue;
    audit.fail(claim, audit.routes.line_round(id),
               said + ", but these moves come back to the state reached by " + audit.text(audit.routes.line_to(id)));
    break;
  }
  return true;
}

void check_equal_costs(Audit& audit) {
  if (!audit.instance.equal_costs()) return;
  audit.for_each_edge([&](const Edge& edge) {
    if (const Worth first = audit.graph.edges()[0].weight; audit.differ(edge.weight, first))
      audit.fail("equal_costs", edge,
                 "all moves are said to cost the same, but the first costs " + audit.text(first) +
                     " and the last of these " + audit.text(edge.weight));
  });
}

void check_tree(Audit& audit) {
  const std::string said = "no state is said to be reached twice";
  // In lanes a state is only what the moves to come depend on, and a solution is the line of moves.
  if (report_cycle(audit, "tree", said) || audit.traits.has(Hook::move_mask)) return;
  bool is_noted = false;
  audit.for_each_edge([&](const Edge& edge) {
    if (audit.routes.entry(edge.to) == &edge || is_noted) return;
    const std::string message = said + ", but this one is also reached by " + audit.text(audit.routes.line_to(edge.to));
    if (!audit.traits.has(Hook::objective)) return audit.fail("tree", edge, message);
    audit.note("tree", audit.routes.line_through(edge), message + "; the best is still found, with repeated work");
    is_noted = true;
  });
}

void check_acyclic(Audit& audit) { report_cycle(audit, "acyclic", "no position is said to repeat"); }

void check_unsolvable(Audit& audit) {
  const std::optional<std::string> reason = audit.instance.unsolvable();
  if (!reason) return;
  if (audit.traits.splits || audit.traits.has_chance) {
    if (audit.value_at_start(audit.values).high != infinite)
      audit.fail("unsolvable", Line{.view = View::legal},
                 "there is said to be no solution (" + *reason + "), but there is one");
    return;
  }
  audit.for_each_state([&](Id id) {
    if (audit.graph[id].is_goal)
      audit.fail("unsolvable", id, "there is said to be no solution (" + *reason + "), but these moves are one");
  });
}

}  // namespace wend::detail
