#pragma once

#include "policy.hpp"
#include "search/trace/graph_trace.hpp"
#include "value_bounds.hpp"

namespace wend::detail {

/// Every state that a puzzle with chance can reach, with every move, and then their values.
class ChanceGraph {
 public:
  using Id = KeyTable::Id;
  enum class Wanted : std::uint8_t { starts, every_state };

  /// Holds the starts.
  explicit ChanceGraph(Search& search);

  /// Expands states until there are more than `most`. True once it is whole.
  bool grow(std::uint64_t most);

  /// Values the whole graph, as precisely as it takes to prove the `wanted` values, if they can be. It gives up with
  /// `Limit::strategy` if it can prove no bound at all.
  void value(Wanted wanted);

  ExpectedValue value_of(Id id) const;
  /// For one player: no policy from a start does better.
  std::optional<double> bound() const;

  KeyTable keys;

 private:
  void number_children();
  void add_moves(std::size_t parent);
  void keep_sure_moves();
  std::optional<double> loss_of(Id id) const;
  bool is_proven(Id id) const;
  void find_distances();

  Search& search_;
  Budget& budget_;
  bool is_game_;
  double sign_;  ///< Turns a total into a loss.
  std::unique_ptr<Space> space_;
  GraphTrace trace_;
  Children children_;
  Buffer<Id> ids_, starts_;
  Buffer<double> goal_losses_;  ///< For each state, NaN unless it is a goal.
  Process process_;
  ValueBounds bounds_;
  Buffer<Id> distances_;  ///< Empty where any best move will do.
};

}  // namespace wend::detail
