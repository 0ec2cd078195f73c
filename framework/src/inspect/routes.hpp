#pragma once

#include <span>
#include <vector>

#include "wend/inspect/state_graph.hpp"

namespace wend::detail {

/// The ways through a `StateGraph` that has stopped growing.
class Routes {
 public:
  using Id = StateGraph::Id;
  using Edge = StateGraph::Edge;

  explicit Routes(const StateGraph& graph);

  /// The states that can be reached, by rising number of moves.
  std::span<const Id> nearest_first() const { return nearest_first_; }
  /// The states from which no cycle can be reached, each after all its children.
  std::span<const Id> children_first() const { return children_first_; }
  std::span<const Edge* const> edges_into(Id id) const {
    return std::span(into_).subspan(first_into_[id], first_into_[id + 1] - first_into_[id]);
  }

  /// The last move of `line_to(id)`; null for a start.
  const Edge* entry(Id id) const { return entries_[id]; }
  /// The fewest moves that reach a state, or that end with one move.
  Line line_to(Id id) const;
  Line line_through(const Edge& edge) const;
  /// The fewest moves to a state that lies on a cycle, and the fewest round it.
  Line line_round(Id id) const;

 private:
  /// Returns the states in the order met, and for each notes the move by which it was.
  std::vector<Id> sweep_from(std::vector<Id> queue, std::vector<const Edge*>& entries) const;

  const StateGraph& graph_;
  std::vector<Id> nearest_first_, children_first_;
  std::vector<const Edge*> entries_, into_;
  std::vector<std::size_t> first_into_;
};

}  // namespace wend::detail
