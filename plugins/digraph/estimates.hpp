#pragma once

// A digraph's estimates are input, so they are held against the true distances before any search relies on them.

#include <new>
#include <optional>
#include <vector>

#include <wend/reader.hpp>
#include <wend/search.hpp>

#include "problems/digraph.hpp"

namespace wend::plugins {

/// The graph from its goals, against its edges.
template <class Graph>
struct ReversedDigraph {
  using State = problems::Node;
  using Cost = typename Graph::Cost;
  const Graph& graph;

  const std::vector<State>& starts() const { return graph.goals(); }
  bool is_goal(State /*node*/) const { return false; }
  void successors(State node, auto emit) const {
    graph.predecessors(node, [&](State previous, Cost cost) { emit(previous, previous, cost); });
  }
};

/// Estimates that are 0 at the goals, and fall by no more than an edge costs, are never too high.
template <class Graph>
bool has_consistent_estimates(const Graph& graph, const Reader& in) {
  using Cost = typename Graph::Cost;
  constexpr problems::Node nodes_between_polls = 1 << 14;
  bool holds = std::ranges::all_of(graph.goals(), [&](problems::Node goal) { return graph.heuristic(goal) == 0; });
  for (problems::Node node = 0; holds && node < graph.estimated_nodes(); ++node) {
    if (node % nodes_between_polls == 0) in.poll();
    graph.successors(node, [&](problems::Node /*move*/, problems::Node next, Cost cost) {
      holds &= graph.heuristic(node) - graph.heuristic(next) <= cost;
    });
  }
  return holds;
}

/// By node, the true distance where the estimate is more. It is empty if there is no such node.
template <class Graph, class Cost = typename Graph::Cost>
std::vector<std::optional<Cost>> find_overestimates(const Graph& graph, const Reader& in) {
  constexpr std::size_t nodes_between_polls = 1 << 10;
  std::vector<std::optional<Cost>> distances;
  if (graph.estimated_nodes() == 0 || has_consistent_estimates(graph, in)) return distances;
  std::size_t visited = 0;
  const auto result = wend::distances(ReversedDigraph<Graph>{graph}, [&](problems::Node node, Cost distance) {
    if (++visited % nodes_between_polls == 0) in.poll();
    // Floating sums are equal within a relative 1e-9.
    const Cost slack = std::is_integral_v<Cost> ? 0 : distance / 1'000'000'000;
    if (graph.heuristic(node) <= distance + slack) return;
    distances.resize(graph.estimated_nodes());
    distances[node] = distance;
  });
  // Only Ctrl-C or a want of memory can have stopped it.
  in.poll();
  if (!result.solved()) throw std::bad_alloc();
  return distances;
}

}  // namespace wend::plugins
