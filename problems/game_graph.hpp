#pragma once

#include <wend/problem.hpp>

#include "problems/adjacency.hpp"

namespace wend::problems {

/// A game given as a graph of positions. A move is the position entered, and positions may repeat.
class GameGraph {
 public:
  using State = Node;
  using Move = Node;
  using Value = std::int64_t;

  struct Position {
    bool maximizing = true;
    Value outcome = 0;  ///< Counts only if no edge leaves the position.
  };

  /// The edges' costs are not used.
  GameGraph(std::vector<Position> positions, std::span<const Edge> edges, Node first, const GraphPoll& poll = {})
      : positions_(std::move(positions)),
        out_(positions_.size(), edges, Adjacency::Direction::forward, poll),
        start_(first) {
    if (first >= positions_.size()) throw Error("the start is a position that the game does not have");
  }

  Node start() const { return start_; }
  bool maximizing(Node node) const { return positions_[node].maximizing; }
  Value outcome(Node node) const { return positions_[node].outcome; }

  void moves(Node node, auto emit) const {
    for (const auto& arc : out_.from(node)) emit(arc.to);
  }
  Node apply(Node /*node*/, Move move) const { return move; }

  auto fields() const { return wend::fields(wend::field(0, positions_.size() - 1).named("position")); }

 private:
  std::vector<Position> positions_;
  Adjacency out_;
  Node start_;
};

}  // namespace wend::problems
