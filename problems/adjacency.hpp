#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include <wend/runtime/error.hpp>

namespace wend::problems {

/// Nodes are numbered from 0.
using Node = std::uint32_t;

struct Edge {
  Node from, to;
  std::int64_t cost = 1;
};

/// Each node's edges, side by side and in the order given. Of parallel edges it keeps the cheapest.
class Adjacency {
 public:
  struct Arc {
    Node to;
    std::int64_t cost;
  };
  enum class Direction : std::uint8_t { forward, backward };

  /// Takes time linear in nodes and edges.
  Adjacency(std::size_t nodes, std::span<const Edge> edges, Direction direction = Direction::forward)
      : first_(nodes + 1), arcs_(edges.size()) {
    const bool forward = direction == Direction::forward;
    for (const Edge& edge : edges) {
      if (edge.from >= nodes || edge.to >= nodes) throw Error("an edge joins a node that the graph does not have");
      ++first_[forward ? edge.from : edge.to];
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    for (auto edge = edges.rbegin(); edge != edges.rend(); ++edge) {
      arcs_[--first_[forward ? edge->from : edge->to]] = {forward ? edge->to : edge->from, edge->cost};
    }
    merge_parallel_arcs();
  }

  std::size_t nodes() const { return first_.size() - 1; }
  std::span<const Arc> arcs() const { return arcs_; }
  std::span<const Arc> from(Node node) const { return arcs().subspan(first_[node], first_[node + 1] - first_[node]); }

 private:
  void merge_parallel_arcs() {
    std::vector<std::size_t> after_arc_to(nodes());  // one past the last arc kept that enters each node
    std::size_t kept = 0;
    for (Node node = 0; node < nodes(); ++node) {
      const std::span<const Arc> given = from(node);
      first_[node] = kept;
      for (const Arc arc : given) {
        if (std::size_t& after = after_arc_to[arc.to]; after > first_[node]) {
          arcs_[after - 1].cost = std::min(arcs_[after - 1].cost, arc.cost);
        } else {
          arcs_[kept] = arc;
          after = ++kept;
        }
      }
    }
    first_.back() = kept;
    arcs_.resize(kept);
  }

  std::vector<std::size_t> first_;
  std::vector<Arc> arcs_;
};

}  // namespace wend::problems
