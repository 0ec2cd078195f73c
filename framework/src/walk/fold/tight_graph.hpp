#pragma once

#include <optional>
#include <string>

#include "steps.hpp"
#include "wend/store/key_table.hpp"

namespace wend::detail {

/// The moves that lie on the wanted paths, held explicitly, to count or list those paths where moves may circle. A path
/// visits no state twice.
class TightGraph {
 public:
  /// Gathers from the starts the paths whose total loss is `best`, or with none every path. `is_tight(key, total)` says
  /// whether a wanted path may reach that state having lost so much.
  template <class Sum>
  TightGraph(Search& search, const SpaceSpec& spec, std::optional<Sum> best, FunctionRef<bool(KeyView, Sum)> is_tight);

  /// Whether a cycle lies on the way to the end of some path.
  bool has_cycle() const { return has_cycle_; }

  /// Counts or lists the paths, or shows their states, as the request asks, and fills in the outcome.
  void report(const std::optional<Amount>& value);

 private:
  using Id = KeyTable::Id;
  struct Edge {
    Id target;
    std::uint32_t choice;
  };
  struct Root {
    Id id;
    std::size_t start;
  };
  /// A state of a path, and the edge after the one that the path takes from it.
  struct Stop {
    Id id;
    std::size_t next_edge;
  };

  std::size_t first_edge(Id id) const { return id == 0 ? 0 : ends_[id - 1]; }
  Word ways(std::size_t edge) const { return edge < ways_.size() ? ways_[edge] : 1; }

  /// Calls `visit` with each strongly connected set of states, the later on a path first.
  void for_each_component(FunctionRef<void(std::span<const Id>)> visit) const;
  void find_useful_states();

  /// Walks every path from `from` that repeats no state. `enter(path)` says whether to go on below its last state,
  /// and `leave(path)` follows it in any case.
  template <class Enter, class Leave>
  void walk(Id from, Buffer<bool>& on_path, Enter enter, Leave leave) const;

  std::string count_paths() const;
  void list_paths(const std::optional<Amount>& value);
  /// A stored form may list its moves in another order than a real state does. This puts the edges of `id` in the order
  /// of `real`, with its numbers, and gives the state that each leads to.
  std::vector<std::shared_ptr<const Position>> align_edges(Id id, const Position& real);

  Search& search_;
  Budget& budget_;
  SpaceSpec spec_;
  std::unique_ptr<Space> space_;
  KeyTable states_;
  Buffer<std::size_t> ends_;
  Buffer<Edge> edges_;
  Buffer<Word> ways_;       ///< For each edge; 1 for those beyond its end.
  Buffer<bool> is_end_;     ///< A path may end here.
  Buffer<bool> is_useful_;  ///< An end can be reached from here.
  Buffer<Root> roots_;
  bool has_cycle_ = false;
};

}  // namespace wend::detail
