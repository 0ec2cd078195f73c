#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
#include <span>
#include <vector>

#include <wend/problem.hpp>

namespace wend::problems {

/// Nodes are numbered from 0.
using Node = std::uint32_t;

template <class Cost>
struct BasicEdge {
  Node from, to;
  Cost cost = 1;
};
using Edge = BasicEdge<std::int64_t>;

/// Called now and then while a large graph is built, with the bytes about to be taken. It may throw to stop the work.
using GraphPoll = std::function<void(std::size_t bytes_wanted)>;

/// Each node's edges, side by side and in the order given. Of parallel edges it keeps the cheapest.
template <class Cost>
class BasicAdjacency {
 public:
  /// Twelve bytes: the cost is held in halves, which need no padding.
  struct Arc {
    Node to;
    std::array<std::uint32_t, 2> halves;

    static Arc of(Node to, Cost cost) { return {to, std::bit_cast<decltype(halves)>(cost)}; }
    Cost cost() const { return std::bit_cast<Cost>(halves); }
  };
  enum class Direction : std::uint8_t { forward, backward };

  /// Takes time linear in nodes and edges.
  BasicAdjacency(std::size_t nodes, std::span<const BasicEdge<Cost>> edges, Direction direction = Direction::forward,
                 const GraphPoll& poll = {}) {
    if (edges.size() > std::numeric_limits<Index>::max()) throw Error("a graph may have at most 2^32 - 1 edges");
    if (poll && edges.size() >= steps_between_polls) poll(edges.size() * sizeof(Arc) + 2 * nodes * sizeof(Index));
    std::size_t steps = 0;
    const auto step = [&] {
      if (++steps % steps_between_polls == 0 && poll) poll(0);
    };
    first_.resize(nodes + 1);
    arcs_.resize(edges.size());
    const bool forward = direction == Direction::forward;
    for (const auto& edge : edges) {
      if (edge.from >= nodes || edge.to >= nodes) throw Error("an edge joins a node that the graph does not have");
      ++first_[forward ? edge.from : edge.to];
      step();
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    for (auto edge = edges.rbegin(); edge != edges.rend(); ++edge) {
      arcs_[--first_[forward ? edge->from : edge->to]] = Arc::of(forward ? edge->to : edge->from, edge->cost);
      step();
    }
    merge_parallel_arcs(step);
  }

  std::size_t nodes() const { return first_.size() - 1; }
  std::span<const Arc> arcs() const { return arcs_; }
  std::span<const Arc> from(Node node) const { return arcs().subspan(first_[node], first_[node + 1] - first_[node]); }

 private:
  using Index = std::uint32_t;
  static constexpr std::size_t steps_between_polls = 1 << 16;

  void merge_parallel_arcs(auto step) {
    std::vector<Index> after_arc_to(nodes());  // one past the last arc kept that enters each node
    Index kept = 0;
    for (Node node = 0; node < nodes(); ++node) {
      const std::span<const Arc> given = from(node);
      first_[node] = kept;
      for (const Arc arc : given) {
        if (Index& after = after_arc_to[arc.to]; after <= first_[node]) {
          arcs_[kept] = arc;
          after = ++kept;
        } else if (arc.cost() < arcs_[after - 1].cost()) {
          arcs_[after - 1] = arc;
        }
        step();
      }
    }
    first_.back() = kept;
    arcs_.resize(kept);
  }

  std::vector<Index> first_;
  std::vector<Arc> arcs_;
};
using Adjacency = BasicAdjacency<std::int64_t>;

}  // namespace wend::problems
