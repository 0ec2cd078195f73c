#pragma once

#include <wend/problem.hpp>

#include "problems/adjacency.hpp"

namespace wend::problems {

/// The cheapest path from any start to any goal of a directed graph. A move is the node entered.
template <class CostType>
class BasicDigraph {
 public:
  using State = Node;
  using Move = Node;
  using Cost = CostType;

  struct Description {
    std::size_t nodes = 0;
    std::vector<BasicEdge<Cost>> edges{};
    std::vector<Node> starts{}, goals{};
    std::vector<Cost> estimates{};  ///< By node; 0 for those left out.
    int decimals = 0;               ///< Costs and estimates count units of ten to the minus this.
  };

  explicit BasicDigraph(Description graph, const GraphPoll& poll = {})
      : out_(graph.nodes, graph.edges, Arcs::Direction::forward, poll),
        in_(graph.nodes, graph.edges, Arcs::Direction::backward, poll),
        starts_(each_once(graph.starts)),
        goals_(each_once(graph.goals)),
        is_goal_(graph.nodes),
        estimates_(std::move(graph.estimates)),
        decimals_(graph.decimals) {
    if (starts_.empty()) throw Error("a graph needs a start");
    for (const Node goal : goals_) is_goal_[goal] = true;
    if (!estimates_.empty()) estimates_.resize(graph.nodes);
    for (const auto& arc : out_.arcs()) {
      if (arc.cost() < 0) throw Error("an edge's cost may not be negative");
      equal_costs_ = equal_costs_ && arc.cost() == out_.arcs()[0].cost();
    }
  }

  const std::vector<Node>& starts() const { return starts_; }
  const std::vector<Node>& goals() const { return goals_; }
  bool is_goal(Node node) const { return is_goal_[node]; }

  void successors(Node node, auto emit) const {
    for (const auto& arc : out_.from(node)) emit(arc.to, arc.to, arc.cost());
  }
  void predecessors(Node node, auto emit) const {
    for (const auto& arc : in_.from(node)) emit(arc.to, arc.cost());
  }

  Cost heuristic(Node node) const { return estimates_.empty() ? 0 : estimates_[node]; }
  static constexpr auto heuristic_name = "estimate";
  /// 0 if no node has an estimate.
  std::size_t estimated_nodes() const { return estimates_.size(); }
  bool equal_costs() const { return equal_costs_; }
  int decimals() const { return decimals_; }

  auto fields() const { return wend::fields(wend::field(0, out_.nodes() - 1).named("node")); }

 private:
  using Arcs = BasicAdjacency<Cost>;

  std::vector<Node> each_once(const std::vector<Node>& nodes) const {
    std::vector<bool> seen(out_.nodes());
    std::vector<Node> result;
    for (const Node node : nodes) {
      if (node >= seen.size()) throw Error("a start or goal is a node that the graph does not have");
      if (!seen[node]) result.push_back(node);
      seen[node] = true;
    }
    return result;
  }

  Arcs out_, in_;
  std::vector<Node> starts_, goals_;
  std::vector<bool> is_goal_;
  std::vector<Cost> estimates_;
  int decimals_;
  bool equal_costs_ = true;
};

using Digraph = BasicDigraph<std::int64_t>;

}  // namespace wend::problems
