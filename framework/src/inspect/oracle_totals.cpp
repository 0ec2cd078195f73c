// One player's best totals by the definition, where costs may be negative or a path may pass a goal. They are kept as
// losses: negated where the greatest is wanted.

#include <algorithm>

#include "oracle.hpp"

namespace wend::detail {

Worth as_loss(const Traits& traits, Worth total) { return traits.maximizes ? -total : total; }

Range as_totals(const Traits& traits, Range losses) {
  return traits.maximizes ? Range{-losses.high, -losses.low} : losses;
}

Range value_of_move(std::span<const StateGraph::Edge> move, const Traits& traits, const std::vector<Range>& values) {
  const auto side = [&](Worth Range::* end) {
    Worth sum = 0, probabilities = 0;
    for (const StateGraph::Edge& edge : move) {
      if (values[edge.to].*end == infinite) return infinite;
      sum += edge.link.probability * (as_loss(traits, edge.weight) + values[edge.to].*end);
      probabilities += edge.link.probability;
    }
    return move[0].link.kind == Link::outcome ? sum / probabilities : sum;
  };
  return {side(&Range::low), side(&Range::high)};
}

bool is_followed(const StateGraph& graph, const Traits& traits, const StateGraph::Edge& edge) {
  if (graph[edge.from].is_goal && !traits.passes_goals) return false;
  return edge.from != edge.to || edge.link.kind != Link::sole || as_loss(traits, edge.weight) < 0;
}

std::vector<StateGraph::Id> ends_first(const StateGraph& graph, const Routes& routes, const Traits& traits) {
  std::vector<std::size_t> waiting(graph.size());
  for (const StateGraph::Edge& edge : graph.edges()) waiting[edge.from] += is_followed(graph, traits, edge) ? 1 : 0;
  std::vector<StateGraph::Id> order;
  for (StateGraph::Id id = 0; id < graph.size(); ++id)
    if (waiting[id] == 0) order.push_back(id);
  for (std::size_t next = 0; next < order.size(); ++next)
    for (const StateGraph::Edge* const edge : routes.edges_into(order[next]))
      if (is_followed(graph, traits, *edge) && --waiting[edge->from] == 0) order.push_back(edge->from);
  return order;
}

bool has_signed_totals(const StateGraph& graph, const Traits& traits) {
  if (traits.kind == Kind::game) return false;
  if (traits.splits || traits.has_chance) return true;
  const auto is_negative = [](const StateGraph::Edge& edge) { return edge.weight < 0; };
  return (traits.kind == Kind::path && traits.passes_goals) || std::ranges::any_of(graph.edges(), is_negative);
}

std::vector<Range> path_losses(const StateGraph& graph, const Routes& routes, const Traits& traits, Look look,
                               const std::vector<bool>& kept) {
  std::vector<Range> losses(graph.size());
  for (const StateGraph::Id id : ends_first(graph, routes, traits)) {
    look();
    const StateGraph::Node& node = graph[id];
    const Worth stop = node.is_goal ? as_loss(traits, worth_of(node.position->worth())) : infinite;
    const bool is_settled = node.is_expanded || (node.is_goal && !traits.passes_goals);
    Range best{is_settled ? stop : -infinite, stop};
    graph.for_each_move(id, [&](std::span<const StateGraph::Edge> move) {
      const auto index = static_cast<std::size_t>(move.data() - graph.edges().data());
      if (!is_followed(graph, traits, move[0]) || (!kept.empty() && !kept[index])) return;
      const Range loss = value_of_move(move, traits, losses);
      best = {std::min(best.low, loss.low), std::min(best.high, loss.high)};
    });
    losses[id] = best;
  }
  return losses;
}

}  // namespace wend::detail
