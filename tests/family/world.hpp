#pragma once

// A puzzle, tree or game as data: an explicit graph, and an answer for every hook.

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "design.hpp"
#include "wend/rules/hook_types.hpp"

namespace family {

/// Holds every cost, reward and objective exactly.
using Number = long double;
inline constexpr Number endless = std::numeric_limits<Number>::infinity();

/// What a world must fit: its hooks, and the type of its costs, values or objectives.
struct Mould {
  Hooks hooks;
  Number least, most;
  int binary_digits;

  bool has(Hooks wanted) const { return (hooks & wanted) == wanted; }
  bool declares_negative_costs() const { return least < 0 && (passes_goals() || has(hook::acyclic)); }
  /// Tables of a heuristic need costs that are not negative, and a move that gains cannot be taken back.
  bool suits_negative_costs() const { return least < 0 && (hooks & (hook::smaller_puzzles | hook::reversible)) == 0; }
  bool passes_goals() const { return (hooks & (hook::objective | hook::maximize | hook::stop_anywhere)) != 0; }
};

struct State {
  int node = 0;
  int junk = 0;                            ///< Only changes the order of the moves; `normalize` clears it.
  std::array<std::uint32_t, 3> ballast{};  ///< Follows from the node, and makes ranks sparse or keys long.
  int variant = 0;                         ///< Also the second coordinate of a product, or the level of a resource.
};

/// The label of an edge. Edges from different nodes may share one.
using Move = int;

struct Edge {
  int from, to;
  int twin;
  Number weight;
  Move label = -1;  ///< By default its number.
  std::uint64_t ways = 1;
  int twist = 0;  ///< What it adds to the junk.
  wend::Shift shift{};

  bool is_branch = true;
  int priority = 0;
};

struct Node {
  int twin;  ///< Its image under the world's symmetry, which may be itself.
  std::vector<int> out{}, in{};
  std::vector<int> places{};  ///< Of each piece, or -1 if it is forgotten.

  bool is_goal = false, maximizing = false;
  Number worth = 0;  ///< An outcome or an objective.
  int stage = 0;

  Number value = 0;  ///< The true cost to a goal, value of the game, or best objective from here.
  std::array<Number, 2> estimates{};
  Number low = 0, high = 0, guess = 0;  ///< The value lies between the first two.
  int forced = -1;                      ///< The edge that `propagate` takes.
  bool is_given_up = false;             ///< By `propagate`.
};

/// An image of a world, in which no goal is farther.
struct Abstraction {
  struct Arc {
    int from, to;
    Number weight;
  };

  int size = 0;
  std::vector<int> images{}, goals{};
  std::vector<Arc> arcs{};
  double horizon = std::numeric_limits<double>::infinity();
};

struct World : Mould {
  std::vector<Node> nodes{};
  std::vector<Edge> edges{};
  std::vector<std::vector<int>> edges_by_label{};
  std::vector<int> starts{};
  int start_junk = 0;
  int variants = 1;  ///< So many nodes in a row are one family.
  int stages = 1;
  wend::Patterns patterns{};
  std::array<Abstraction, 2> abstractions{};
  bool splits_costs = false;  ///< Between the abstractions.

  bool is_large = false;    ///< Too large for strategies that take exponential time.
  bool is_extreme = false;  ///< Its costs are so large that their sums may pass 64 bits.
  bool is_product = false, has_negative_costs = false, undoes_shortcuts = false;
  bool has_cycle = false, has_equal_costs = false, admits_unsolvable = false;
  bool asks_wanted = false;  ///< Its rules ask `emit.wanted` before some of their moves.
  bool branches_keep_every_path = true, offers_illegal_moves = false, canonical_normalizes = false;
  int most_junk = 0;  ///< In a key.
  std::uint32_t most_ballast = 0;
  int key_rotation = 0;
  std::uint64_t key_mask = 0;

  Node& node(int id) { return nodes.at(static_cast<std::size_t>(id)); }
  const Node& node(int id) const { return nodes.at(static_cast<std::size_t>(id)); }
  Edge& edge(int id) { return edges.at(static_cast<std::size_t>(id)); }
  const Edge& edge(int id) const { return edges.at(static_cast<std::size_t>(id)); }
  int size() const { return static_cast<int>(nodes.size()); }

  int id_of(const State& state) const { return state.node * variants + state.variant; }
  const Node& node(const State& state) const { return node(id_of(state)); }
  State state(int id, int junk = 0) const;
  /// The number of the edge, or -1 if the move is not legal there.
  int find_edge(int from, Move move) const;
  /// Throws unless the move is legal there, since no hook need allow one that is not.
  const Edge& edge(const State& from, Move move) const;
  std::vector<Move> moves(const State& from, bool only_branches) const;
  /// None of these moves does better. There is none where totals are too large to tell, or it does not matter.
  std::optional<Number> promise(const State& from, std::span<const Move> moves) const;
  State after(const State& from, Move move) const;
  State before(const State& to, Move move) const;

  /// These hold when nothing refutes them.
  bool undoes(Move later, Move earlier) const;
  bool commute(Move a, Move b) const;

  /// All of it, for the message of a failure.
  std::string text() const;

 private:
  /// Whether it `holds` wherever the second move can follow the first.
  bool for_each_pair(Move first, Move second, const std::function<bool(const Edge&, const Edge&)>& holds) const;
};

/// A world of about `size` nodes whose claims are all true. It depends only on the arguments.
World make_world(const Mould& mould, std::uint64_t seed, int size);

}  // namespace family
