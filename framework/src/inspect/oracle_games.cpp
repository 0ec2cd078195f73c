// A game's values by the definition: plain minimax where play must end, and elsewhere the value of ever longer play,
// cut off at 0. With no rewards each of those only moves away from 0, so they settle.

#include <algorithm>
#include <deque>

#include "oracle.hpp"

namespace wend::detail {
namespace {

using Id = StateGraph::Id;

Range backed_up(const StateGraph& graph, Id id, const std::vector<Range>& values) {
  const StateGraph::Node& node = graph[id];
  if (!node.is_expanded) return {};
  if (node.edge_count == 0) return {worth_of(node.position->worth()), worth_of(node.position->worth())};
  const bool maximizing = node.position->maximizing();
  const auto better = [&](Worth a, Worth b) { return maximizing ? std::max(a, b) : std::min(a, b); };
  const Worth worst = maximizing ? -infinite : infinite;
  Range best{worst, worst};
  for (const StateGraph::Edge& edge : graph.edges_from(id))
    best = {better(best.low, edge.weight + values[edge.to].low), better(best.high, edge.weight + values[edge.to].high)};
  return best;
}

}  // namespace

std::vector<Range> game_values(const StateGraph& graph, const Routes& routes, Look look) {
  std::vector<Range> values(graph.size());
  std::vector<bool> may_circle(graph.size(), true);
  for (const Id id : routes.children_first()) {
    look();
    values[id] = backed_up(graph, id, values);
    may_circle[id] = false;
  }
  if (std::ranges::any_of(graph.edges(), [&](const auto& edge) { return edge.weight != 0 && may_circle[edge.to]; }))
    return values;

  std::deque<Id> stale;
  std::vector<bool> is_stale = may_circle;
  for (Id id = graph.size(); id-- > 0;) {
    if (!may_circle[id]) continue;
    values[id] = {0, 0};
    stale.push_back(id);
  }
  for (; !stale.empty(); stale.pop_front()) {
    look();
    const Id id = stale.front();
    is_stale[id] = false;
    const Range value = backed_up(graph, id, values);
    if (value.low == values[id].low && value.high == values[id].high) continue;
    values[id] = value;
    for (const StateGraph::Edge* edge : routes.edges_into(id)) {
      if (!is_stale[edge->from]) stale.push_back(edge->from);
      is_stale[edge->from] = true;
    }
  }
  return values;
}

}  // namespace wend::detail
