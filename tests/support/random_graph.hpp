#pragma once

#include <optional>
#include <random>
#include <vector>
#include <wend/problem.hpp>

namespace wend::test {

/// An explicit graph as a puzzle, for holding strategies against independent answers.
template <class C>
struct Graph {
  using State = int;
  using Cost = C;
  struct Edge {
    int from, to;
    Cost cost;
  };
  using Move = std::size_t;  ///< An edge's number.

  int nodes = 0;
  std::vector<Edge> edges{};
  std::vector<int> firsts{}, lasts{};
  std::vector<Cost> estimates{};

  std::vector<int> starts() const { return firsts; }
  std::vector<int> goals() const { return lasts; }
  bool is_goal(int node) const { return std::count(lasts.begin(), lasts.end(), node) != 0; }
  void successors(int node, auto emit) const {
    for (std::size_t i = 0; i < edges.size(); ++i)
      if (edges[i].from == node) emit(i, edges[i].to, edges[i].cost);
  }
  void predecessors(int node, auto emit) const {
    for (const Edge& edge : edges)
      if (edge.to == node) emit(edge.from, edge.cost);
  }
  Cost heuristic(int node) const { return estimates.empty() ? 0 : estimates[static_cast<std::size_t>(node)]; }
  bool equal_costs() const {
    return std::all_of(edges.begin(), edges.end(), [&](const Edge& edge) { return edge.cost == edges[0].cost; });
  }
  auto fields() const { return wend::fields(field(0, nodes - 1)); }
};

inline int pick(std::mt19937& random, int low, int high) { return std::uniform_int_distribution(low, high)(random); }

/// Has loops, parallel edges, and one or two starts and goals. Each cost is `unit` times `least` to `most`.
template <class Cost>
Graph<Cost> random_graph(std::mt19937& random, int most_nodes, int least, int most, Cost unit) {
  Graph<Cost> graph{.nodes = pick(random, 1, most_nodes)};
  const auto node = [&] { return pick(random, 0, graph.nodes - 1); };
  for (int left = pick(random, 0, 3 * graph.nodes); left > 0; --left)
    graph.edges.push_back({node(), node(), unit * pick(random, least, most)});
  graph.firsts = {node()}, graph.lasts = {node()};
  if (const int other = node(); pick(random, 0, 3) == 0 && other != graph.firsts[0]) graph.firsts.push_back(other);
  if (pick(random, 0, 3) == 0) graph.lasts.push_back(node());
  return graph;
}

template <class Cost>
std::optional<Cost> bellman_ford(const Graph<Cost>& graph) {
  std::vector<std::optional<Cost>> costs(static_cast<std::size_t>(graph.nodes));
  for (const int start : graph.firsts) costs[start] = 0;
  for (int round = 0; round < graph.nodes; ++round)
    for (const auto& [from, to, cost] : graph.edges)
      if (costs[from] && (!costs[to] || *costs[from] + cost < *costs[to])) costs[to] = *costs[from] + cost;
  std::optional<Cost> best;
  for (const int goal : graph.lasts)
    if (costs[goal] && (!best || *costs[goal] < *best)) best = costs[goal];
  return best;
}

/// They are admissible, and seldom consistent.
inline void add_estimates(Graph<int>& graph, std::mt19937& random) {
  auto from_here = graph;
  for (int node = 0; node < graph.nodes; ++node) {
    from_here.firsts = {node};
    graph.estimates.push_back(pick(random, 0, bellman_ford(from_here).value_or(50)));
  }
}

}  // namespace wend::test
