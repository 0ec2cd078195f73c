#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "wend/runtime/buffer.hpp"

namespace wend::detail {

/// Finds strongly connected components by Tarjan's method, with its stack and its memory under the budget.
///
/// The edges of a vertex are numbered from `first_edge(vertex)` up to that of the next vertex. One whose `target(edge)`
/// is no vertex is passed over.
template <class FirstEdge, class Target>
class Components {
 public:
  using Id = std::uint32_t;

  Components(Budget& budget, std::size_t vertices, FirstEdge first_edge, Target target)
      : first_edge_(first_edge),
        target_(target),
        low_(&budget, vertices),
        left_(&budget),
        frames_(&budget),
        poller_(&budget) {}

  /// Calls `visit(members)` for each component that `root` reaches and no earlier root did, the later on a path first.
  /// Members come in postorder, so each follows its children but for those that lead back to it.
  void from(Id root, auto visit) {
    if (low_[root] == 0) enter(root);
    while (!frames_.empty()) {
      Frame& frame = frames_.back();
      if (const Id child = next_new_child(frame); child != finished) {
        enter(child);
        continue;
      }
      const Frame done = frame;
      frames_.pop_back();
      left_.push_back(done.id);
      if (low_[done.id] != done.order) continue;
      const std::span<const Id> members(left_.end() - (pending_ + 1 - done.order), left_.end());
      visit(members);
      for (const Id member : members) low_[member] = finished;
      left_.resize(left_.size() - members.size());
      pending_ = done.order - 1;
    }
  }

 private:
  static constexpr Id finished = ~Id{0};

  struct Frame {
    Id id, order;
    std::size_t edge;
  };

  void enter(Id id) {
    poller_.poll_if_due();
    low_[id] = ++pending_;
    frames_.push_back({id, pending_, first_edge_(id)});
  }

  Id next_new_child(Frame& frame) {
    for (const std::size_t end = first_edge_(frame.id + 1); frame.edge < end; ++frame.edge) {
      const Id child = target_(frame.edge);
      if (child >= low_.size()) continue;
      if (low_[child] == 0) return child;
      low_[frame.id] = std::min(low_[frame.id], low_[child]);
    }
    return finished;
  }

  FirstEdge first_edge_;
  Target target_;
  Buffer<Id> low_;
  Buffer<Id> left_;  ///< Those that the walk has left, and whose component is not yet whole.
  Buffer<Frame> frames_;
  Poller poller_;
  Id pending_ = 0;  ///< How many have been entered and are in no component yet.
};

}  // namespace wend::detail
