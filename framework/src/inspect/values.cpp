// What a puzzle says of a state's value agrees with search: `formula`, a game's `bounds`, and a tree's `bound`.

#include <algorithm>

#include "audit.hpp"

namespace wend::detail {
namespace {

using Id = Audit::Id;

Worth formula_at(const Audit& audit, Id id) {
  const std::optional<Amount> cost = audit.at(id).formula();
  return cost ? worth_of(*cost) : infinite;
}

}  // namespace

void check_formula(Audit& audit) {
  const std::size_t before = audit.report.failures();
  audit.for_each_state([&](Id id) {
    if (const Worth said = formula_at(audit, id); audit.outside(said, audit.values[id]))
      audit.fail("formula", id,
                 "the formula gives " + audit.text(said) + " here, and search " + audit.text(audit.values[id], said));
  });
  if (audit.report.failures() != before || audit.graph.is_whole() || audit.has("propagate")) return;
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

void check_bound(Audit& audit) {
  if (audit.graph.size() == 0) return;
  const Worth sign = audit.at(0).maximizing() ? 1 : -1;
  std::vector<Worth> best(audit.graph.size(), -infinite);
  for (const Id id : audit.routes.children_first()) {
    if (audit.graph[id].is_goal) best[id] = sign * worth_of(audit.at(id).worth());
    for (const Audit::Edge& edge : audit.graph.edges_from(id)) best[id] = std::max(best[id], best[edge.to]);
  }
  audit.for_each_state([&](Id id) {
    if (audit.graph[id].is_goal) return;
    if (const Worth said = worth_of(audit.inspector->claims(audit.at(id)).bound); audit.below(sign * said, best[id]))
      audit.fail("bound", id,
                 "bound gives " + audit.text(said) + " here, but a goal below is worth " + audit.text(sign * best[id]));
  });
}

}  // namespace wend::detail
