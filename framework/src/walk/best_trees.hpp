#pragma once

#include <deque>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "best_play.hpp"

namespace wend::detail {

/// What `BestPlay` is to a path, for a puzzle whose moves split: its best solutions, from the values of the states.
class BestTrees {
 public:
  BestTrees(Search& search, const SpaceSpec& spec, EntryFinder find);

  /// Gives the outcome one solution. One that is too large is left out, and the outcome's note says so.
  void find_line();
  /// Lists the solutions or shows their states, as the request asks.
  void report_all();
  /// Fills in the whole outcome, with what each move is worth if the request asks.
  void answer();

 private:
  struct Node;
  /// A best move, or with no parts stopping at a goal.
  struct Choice {
    std::uint32_t number;
    std::vector<Node*> parts;
  };
  struct Node {
    std::shared_ptr<const Position> position;
    Amount value;
    std::vector<Choice> choices{};  ///< Empty until they are listed.
  };

  std::optional<Amount> value_of(const Position& position);
  std::optional<Amount> value_of(const Position::Move& move);
  Node* node_of(const std::shared_ptr<const Position>& position);
  const std::vector<Choice>& choices_of(Node& node);
  /// Returns false as soon as `visit` does.
  bool for_each_tree(Node* root, Line& line, FunctionRef<bool()> visit);

  Search& search_;
  SpaceSpec spec_;
  EntryFinder find_;
  std::unique_ptr<Space> space_;
  Charge memory_;
  std::deque<Node> nodes_;
  std::unordered_map<std::string, Node*> known_;
  std::vector<std::pair<std::size_t, Node*>> roots_;  ///< The best starts, with their numbers.
};

}  // namespace wend::detail
