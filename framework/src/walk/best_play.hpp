#pragma once

#include <optional>

#include "wend/search/search.hpp"
#include "wend/store/key_table.hpp"

namespace wend::detail {

/// What is known of the state with this key, if anything.
using EntryFinder = FunctionRef<std::optional<TableEntry>(KeyView)>;

[[noreturn]] void throw_foreign_values();
[[noreturn]] void throw_missing_position();
/// None if it overflows, and so lies on no best path.
std::optional<Amount> total_of(const Amount& weight, const Amount& rest);
/// For giving the value of each move. Throws `NotApplicable` if there are several.
std::shared_ptr<const Position> only_start(const Instance& instance);

/// Best play, or a best path, from the values of the states alone: at each, the first move that keeps its entry.
/// Every value on the way is held to those of its children, and an `Error` says that they are not those of these rules.
class BestPlay {
 public:
  /// A state with its entry.
  struct Node {
    KeyTable::Id id;
    TableEntry entry;
    bool may_stop = false;  ///< It is a goal, and worth its whole value as one.
  };

  /// Where entries are dear, `find` may give only values, or be left out. `work_out` then gives a whole entry, and is
  /// asked only to choose among the moves that remain.
  BestPlay(Search& search, const SpaceSpec& spec, std::optional<EntryFinder> find,
           std::optional<EntryFinder> work_out = {});

  /// None if no start has a value.
  std::optional<Node> best_start();
  /// A game's start, given its entry.
  Node start(const TableEntry& entry);

  Line line_from(const Node& start);
  /// Whether some line had more than one move to choose from.
  bool has_met_tie() const { return has_met_tie_; }

  /// Fills in the search's outcome, with what each move is worth if the request asks.
  void answer();

 private:
  std::optional<Node> best_start(Space& space);
  Node node_of(Space& space, KeyView key, std::size_t child, const TableEntry& entry);
  bool add_best_children(const Node& parent, Buffer<Node>& open);
  KeyPath path_from(const Node& start);
  void value_each_move();

  Search& search_;
  SpaceSpec spec_;
  std::optional<EntryFinder> find_, work_out_;
  bool is_game_, has_met_tie_ = false;
  std::unique_ptr<Space> space_;
  KeyTable states_;
  Children children_;
};

}  // namespace wend::detail
