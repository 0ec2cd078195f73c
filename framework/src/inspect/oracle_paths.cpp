// The only file of the library that includes Boost.Graph, which is slow to compile.

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <boost/graph/strong_components.hpp>

#include "oracle.hpp"

namespace wend::detail {
namespace {

using Id = StateGraph::Id;

struct Arc {
  Worth cost;
};
using Graph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc, boost::no_property, Id, std::size_t>;

struct ArcList {
  std::vector<std::pair<Id, Id>> ends;
  std::vector<Arc> arcs;

  void add(Id from, Id to, Worth cost) {
    ends.emplace_back(from, to);
    arcs.push_back({cost});
  }
  Graph graph(Id vertices) const {
    return {boost::edges_are_unsorted_multi_pass, ends.begin(), ends.end(), arcs.begin(), vertices};
  }
};

struct Looking : boost::default_dijkstra_visitor {
  explicit Looking(Look given) : look(given) {}
  void examine_vertex(Id /*vertex*/, const Graph& /*graph*/) const { look(); }

  Look look;
};

std::vector<Worth> distances_from(const Graph& graph, Id source, Look look) {
  std::vector<Worth> distances(num_vertices(graph));
  boost::dijkstra_shortest_paths_no_color_map(graph, source,
                                              boost::weight_map(get(&Arc::cost, graph))
                                                  .distance_map(distances.data())
                                                  .distance_inf(infinite)
                                                  .visitor(Looking(look)));
  return distances;
}

}  // namespace

std::vector<Range> path_costs(const StateGraph& graph, Look look, const std::vector<bool>& kept) {
  look();
  // Against the moves, from two added vertices: one for the goals, and one that hopes for a goal at each open state.
  const Id known = graph.size(), hoped = graph.size() + 1;
  ArcList backward;
  for (std::size_t i = 0; const StateGraph::Edge& edge : graph.edges())
    if (kept.empty() || kept[i++]) backward.add(edge.to, edge.from, edge.weight);
  for (Id id = 0; id < graph.size(); ++id)
    if (graph[id].is_goal || !graph[id].is_expanded) backward.add(graph[id].is_goal ? known : hoped, id, 0);
  backward.add(hoped, known, 0);
  look();
  const Graph reversed = backward.graph(graph.size() + 2);
  const std::vector<Worth> high = distances_from(reversed, known, look),
                           low = graph.is_whole() ? high : distances_from(reversed, hoped, look);
  std::vector<Range> costs(graph.size());
  for (Id id = 0; id < graph.size(); ++id) costs[id] = {low[id], high[id]};
  return costs;
}

std::vector<Worth> costs_from(const StateGraph& graph, Id source, Look look) {
  ArcList forward;
  for (const StateGraph::Edge& edge : graph.edges()) forward.add(edge.from, edge.to, edge.weight);
  return distances_from(forward.graph(graph.size()), source, look);
}

std::vector<bool> on_cycles(const StateGraph& graph) {
  ArcList forward;
  for (const StateGraph::Edge& edge : graph.edges()) forward.add(edge.from, edge.to, 0);
  const Graph whole = forward.graph(graph.size());
  std::vector<Id> components(graph.size());
  boost::strong_components(whole,
                           boost::make_iterator_property_map(components.begin(), get(boost::vertex_index, whole)));
  std::vector<bool> cyclic(graph.size());
  for (const StateGraph::Edge& edge : graph.edges())
    if (components[edge.from] == components[edge.to]) cyclic[edge.from] = true;
  return cyclic;
}

}  // namespace wend::detail
