#pragma once

#include <boost/graph/adjacency_list.hpp>
#include <cstddef>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "wend/encoding/serial.hpp"
#include "wend/problem.hpp"
#include "wend/rules/rules.hpp"
#include "wend/rules/signatures.hpp"

namespace wend {

template <class P>
struct GraphVertex {
  typename P::State state{};
  bool is_start = false, is_goal = false;
};

template <class P>
struct GraphEdge {
  detail::MoveOf<P> move{};  ///< The puzzle's `Move`, or a word if it declares none.
};

/// A plain `adjacency_list`. Its `edge_weight` map, which Boost's algorithms find by themselves, holds each move's cost
/// or reward as a 64-bit integer or a `double`.
template <class P>
using ProblemGraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS, GraphVertex<P>,
                                           boost::property<boost::edge_weight_t, detail::SumOf<P>, GraphEdge<P>>>;

/// A vertex for each state that can be reached, in normal form, and an edge for each legal move. Vertices are numbered
/// breadth first, so the first start is 0. A tree ends at its goals.
///
/// Throws an `Error` if there are more than `max_states` states: a part of a graph would give wrong answers.
template <class P>
ProblemGraph<P> to_boost_graph(const P& problem, std::size_t max_states = 1'000'000) {
  static_assert(detail::check_signatures<P>());
  if (detail::emits<P, detail::Emitted::splits> || detail::emits<P, detail::Emitted::chance>)
    throw NotApplicable("a move that splits or has outcomes of chance is no edge of a graph");
  using S = typename P::State;
  ProblemGraph<P> graph;
  std::unordered_map<std::string, std::size_t> vertices;
  const auto vertex_for = [&](S state) {
    detail::reduce(problem, state, false);
    const auto [entry, is_new] = vertices.emplace(detail::identity_of(state), vertices.size());
    if (!is_new) return entry->second;
    if (vertices.size() > max_states)
      throw Error("the graph has more than " + std::to_string(max_states) + " states; raise max_states");
    GraphVertex<P> vertex{std::move(state)};
    if constexpr (PathProblem<P>) vertex.is_goal = detail::is_goal(problem, vertex.state);
    return add_vertex(std::move(vertex), graph);
  };
  for (const S& start : detail::starts_of(problem)) graph[vertex_for(start)].is_start = true;
  for (std::size_t from = 0; from < num_vertices(graph); ++from) {
    if (TreeProblem<P> && graph[from].is_goal) continue;
    const S state = graph[from].state;  // Adding a vertex may move the others.
    detail::for_each_child<detail::View::legal>(problem, state, [&](const auto& label, auto weight, const auto& build) {
      S child{};
      build(child);
      add_edge(from, vertex_for(std::move(child)), {weight, GraphEdge<P>{detail::as_move<P>(label)}}, graph);
    });
  }
  return graph;
}

}  // namespace wend
