#pragma once

#include <string>

#include "wend/store/key_table.hpp"

namespace wend::detail {

/// The moves that lie on optimal paths. A path ends at its first goal and visits no state twice; only moves of cost 0
/// can make a cycle here.
class TightGraph {
 public:
  using Id = KeyTable::Id;

  explicit TightGraph(Budget& budget)
      : budget_(budget), ends_(&budget), targets_(&budget), is_goal_(&budget), roots_(&budget) {}

  /// States are added in the order of their ids, each after its edges.
  void add_edge(Id target) { targets_.push_back(target); }
  void add_state(bool is_root, bool is_goal);

  /// The number of paths from a root to a goal, in full digits.
  std::string count_paths() const;

  /// Gives `visit` each path, as its states and for each move which of the parallel ones, until it returns false.
  void for_each_path(FunctionRef<bool(std::span<const Id>, const std::vector<std::uint32_t>&)> visit) const;

 private:
  std::size_t first_edge(Id id) const { return id == 0 ? 0 : ends_[id - 1]; }
  std::span<const Id> edges(Id id) const { return {targets_.data() + first_edge(id), targets_.data() + ends_[id]}; }

  /// Calls `visit` with each strongly connected set of states, the later on a path first.
  void for_each_component(FunctionRef<void(std::span<const Id>)> visit) const;

  /// Walks every path from `from` that repeats no state. `enter(path, edges taken)` says whether to go on below.
  template <class F>
  void walk(Id from, Buffer<bool>& on_path, F enter) const;

  Budget& budget_;
  Buffer<std::size_t> ends_;
  Buffer<Id> targets_;
  Buffer<bool> is_goal_;
  Buffer<Id> roots_;
};

}  // namespace wend::detail
