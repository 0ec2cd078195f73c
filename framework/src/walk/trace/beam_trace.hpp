#pragma once

#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "search/trace/tracer.hpp"
#include "walk/beam/path_tree.hpp"

namespace wend::detail {

/// Traces a beam a layer at a time: every child is reached, and those that the next layer lacks are then pruned.
class BeamTrace {
 public:
  /// A pass begins, and the starts are reached. If it `remembers`, a state of any earlier layer is a duplicate.
  BeamTrace(Tracer& tracer, bool remembers);

  /// `first_step` is the number in the path tree of the layer's first state.
  void expand_layer(std::uint32_t first_step);
  /// The ways to the states of the next layer. If it `is_full`, the others may have been too many.
  void keep(std::span<const PathTree::Step> ways, bool is_full);

 private:
  void reach_all(const std::vector<TraceId>& ids);
  PruneReason reason_to_drop(TraceId id, bool is_full) const;
  std::string identity_at(TraceId id) const { return tracer_[id].next->identity(search_.spec.symmetric); }

  Tracer& tracer_;
  const Search& search_;
  bool remembers_;
  std::uint32_t first_step_ = PathTree::none;
  std::vector<TraceId> layer_;
  std::vector<std::vector<TraceId>> children_;  // Of each state of the layer, as a space numbers them.
  std::unordered_set<std::string> kept_;
};

}  // namespace wend::detail
