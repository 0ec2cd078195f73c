#pragma once

#include <string>

#include "audit.hpp"

namespace wend::detail {

/// What is known of the answer from one place, against which the outcomes of searches are held. An exact strategy must
/// give it; any other must claim nothing that is untrue. The first proof settles what the graph leaves open.
class Standard {
 public:
  /// For the whole instance.
  explicit Standard(Audit& audit);
  /// For a search that begins at one state of a path puzzle or a game.
  Standard(Audit& audit, Audit::Id from);

  const Instance& instance() const { return moved_ ? *moved_ : audit_.instance; }

  /// False after a failure.
  bool holds(const std::string& name, bool is_exact, const Outcome& outcome);
  /// Shows the moves of `line`, if they begin at a start.
  void fail(std::string_view kind, const std::optional<Line>& line, const std::string& message);

 private:
  /// Values are compared as losses, of which less is better and infinity is no solution.
  Worth loss_of(Worth value) const { return audit_.traits.maximizes ? -value : value; }
  std::string text_of_truth(Worth loss) const;
  Range best_objective() const;

  bool replays(const std::string& name, const Outcome& outcome);
  /// With chance, whether the first move is worth the value.
  bool begins_well(const std::string& name, const Outcome& outcome);
  bool agrees(const std::string& name, const Outcome& outcome, bool is_final);
  bool has_true_bound(const std::string& name, const Outcome& outcome);

  Audit& audit_;
  Audit::Id from_ = StateGraph::none;
  std::unique_ptr<Instance> moved_;
  Range truth_;
  bool is_plain_tree_ = audit_.traits.kind == Kind::tree && !audit_.traits.has(Hook::objective);
  std::string witness_ = audit_.traits.kind == Kind::game || audit_.is_signed || audit_.traits.passes_goals
                             ? "the explicit graph"
                             : "Boost.Graph on the explicit graph";
};

}  // namespace wend::detail
