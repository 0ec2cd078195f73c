#pragma once

#include <array>
#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/property_map/property_map.hpp>
#include <boost/range/iterator_range_core.hpp>
#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/problem.hpp"

namespace wend {

/// The weights under which every edge costs 1.
struct UnitWeights {
  friend int get(UnitWeights /*weights*/, const auto& /*edge*/) { return 1; }
};

namespace detail {

/// The cheapest path between two vertices of a Boost graph, which it borrows. A state is a vertex's index, and a move
/// the index of the vertex entered. The graph lists its vertices and their out-edges, and has a `vertex_index` map.
template <class Graph, class Weights>
class GraphProblem {
  using Traits = boost::graph_traits<Graph>;

 public:
  using Vertex = typename Traits::vertex_descriptor;
  using State = std::size_t;
  using Move = std::size_t;
  using Cost = std::remove_cvref_t<decltype(get(std::declval<const Weights&>(),
                                                std::declval<typename Traits::edge_descriptor>()))>;
  static constexpr bool reversible = std::is_convertible_v<typename Traits::directed_category, boost::undirected_tag>;

  /// Throws an `Error` if the graph lacks `start` or `goal`.
  GraphProblem(const Graph& graph, Vertex start, Vertex goal, Weights weights)
      : graph_(&graph), weights_(std::move(weights)), vertices_(num_vertices(graph)) {
    bool has_start = false, has_goal = false;
    for (const Vertex listed : boost::make_iterator_range(vertices(graph))) {
      vertices_.at(index_of(listed)) = listed;
      has_start = has_start || listed == start;
      has_goal = has_goal || listed == goal;
    }
    if (!has_start || !has_goal) throw Error(std::string("the graph has no such ") + (has_start ? "goal" : "start"));
    start_ = index_of(start);
    goal_ = index_of(goal);
  }

  /// The vertex that a state or a move stands for.
  Vertex vertex(State index) const { return vertices_[index]; }

  State start() const { return start_; }
  std::array<State, 1> goals() const { return {goal_}; }
  bool is_goal(State index) const { return index == goal_; }
  bool equal_costs() const { return std::is_same_v<Weights, UnitWeights>; }
  auto fields() const { return wend::fields(wend::field(0, vertices_.size() - 1).named("vertex")); }

  void successors(State index, auto emit) const {
    for (const auto& edge : boost::make_iterator_range(out_edges(vertex(index), *graph_))) {
      const State next = index_of(target(edge, *graph_));
      emit(next, next, static_cast<Cost>(get(weights_, edge)));
    }
  }

 protected:
  State index_of(Vertex listed) const { return static_cast<State>(get(boost::vertex_index, *graph_, listed)); }

  const Graph* graph_;
  Weights weights_;

 private:
  std::vector<Vertex> vertices_;
  State start_ = 0, goal_ = 0;
};

/// The same for a graph that lists its in-edges, which can be searched from both ends.
template <class Graph, class Weights>
class TwoWayGraphProblem : public GraphProblem<Graph, Weights> {
  using Base = GraphProblem<Graph, Weights>;

 public:
  using Base::Base;

  void predecessors(std::size_t index, auto emit) const {
    for (const auto& edge : boost::make_iterator_range(in_edges(this->vertex(index), *this->graph_)))
      emit(this->index_of(source(edge, *this->graph_)), static_cast<typename Base::Cost>(get(this->weights_, edge)));
  }
};

}  // namespace detail

/// `weights` is a property map of the edges' costs, or `UnitWeights`. `graph` must outlive the problem.
template <class Graph, class Weights>
auto from_boost_graph(const Graph& graph, typename boost::graph_traits<Graph>::vertex_descriptor start,
                      typename boost::graph_traits<Graph>::vertex_descriptor goal, Weights weights) {
  using Traversal = typename boost::graph_traits<Graph>::traversal_category;
  if constexpr (std::is_convertible_v<Traversal, boost::bidirectional_graph_tag>)
    return detail::TwoWayGraphProblem<Graph, Weights>(graph, start, goal, std::move(weights));
  else
    return detail::GraphProblem<Graph, Weights>(graph, start, goal, std::move(weights));
}

/// With the graph's own `edge_weight` map.
template <class Graph>
auto from_boost_graph(const Graph& graph, typename boost::graph_traits<Graph>::vertex_descriptor start,
                      typename boost::graph_traits<Graph>::vertex_descriptor goal) {
  return from_boost_graph(graph, start, goal, get(boost::edge_weight, graph));
}

}  // namespace wend
