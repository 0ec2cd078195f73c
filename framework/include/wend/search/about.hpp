#pragma once

// How a strategy describes itself.

#include <cstdint>

#include "wend/space/traits.hpp"

namespace wend {

enum class Job : std::uint8_t { solve, count, list, explore };

/// The puzzles that a strategy serves.
enum class Needs : std::uint8_t {
  path,              ///< Any path puzzle.
  heuristic,         ///< One with a heuristic.
  heuristic_if_any,  ///< Any path puzzle; without a heuristic every estimate is 0.
  game,
  total,   ///< Any puzzle for one player, even if it maximises or has an objective. Search it by `run.layer()`.
  tree,    ///< Wend's own: a tree, whose objective and forced moves the strategy heeds by itself.
  chance,  ///< Wend's own: a puzzle or a game with moves of chance.
};

/// The encodings that suit a strategy.
enum class Suits : std::uint8_t {
  tables,   ///< It stores states, so ranks pay where a table of them fits. `compare` tries every encoding.
  hashing,  ///< It stores few of the states that there are, so short keys pay and ranks do not.
  any,      ///< It stores next to nothing, so `compare` gives it one row.
};

/// The kinds of search among which the default chooses. Their order is the table in solve/default_order.cpp.
enum class Role : std::uint8_t {
  none,
  formula,
  breadth_first,
  uniform_cost,
  best_first,
  iterative_deepening,
  bidirectional,
  beam,
  dynamic_programming,
  backtracking,
  branch_and_bound,
  minimax,
  alpha_beta,
  retrograde,
  expectation,
  // These serve `Options::any_solution`, and need not be exact.
  greedy,
  lazy_greedy,
  width,
};

constexpr bool is_for_any_solution(Role role) { return role >= Role::greedy; }

/// What a strategy says of itself.
struct About {
  const char* name;
  const char* summary = "";   ///< One line, for `wend list`.
  bool exact = false;         ///< Given time, it finds the best answer and proves it.
  bool improves = false;      ///< It gives better and better solutions as it goes.
  Needs needs = Needs::path;  ///< A constraint such as `template <wend::Informed Run>` says the same.
  Suits encodings = Suits::tables;
  bool uses_dominance = false;     ///< `run.reached()` and `run.layer()` leave out the states that others dominate.
  Role role = Role::none;          ///< Its claim to be the default, wherever that wants a search of this kind.
  bool searches_backward = false;  ///< It needs the goals, and moves that can be followed backward.

  // The rest is wend's own, since a run has no calls for these.

  bool counts = false;            ///< It serves `Job::count` and `Job::list`.
  bool explores = false;          ///< It serves `Job::explore`.
  bool serves_disk = false;       ///< It heeds `Options::disk`.
  bool limits_depth = false;      ///< It heeds `Options::max_depth`, and pauses after each guess.
  bool values_each_move = false;  ///< It heeds `Extra::each_move`.
  bool adds_parts = false;        ///< It serves moves that split.
  bool ignores_costs = false;     ///< Its answer does not come from adding them up.

  constexpr bool uses_encoding() const { return encodings != Suits::any; }
  constexpr bool uses_heuristic() const {
    return needs == Needs::heuristic || needs == Needs::heuristic_if_any || needs == Needs::total;
  }
  /// Whether it is right where costs are negative.
  constexpr bool takes_any_sign() const { return needs == Needs::total || needs == Needs::chance || ignores_costs; }
};

/// What is known before a search begins. A strategy with needs of its own has
///
///   static const char* obstacle(const wend::Facts&)
///
/// which gives the reason why it does not apply, or null.
struct Facts {
  const detail::Traits& traits;  ///< Wend's own.
  bool equal_costs;              ///< All moves cost the same.
  Job job = Job::solve;

  bool has(Hook hook) const { return traits.has(hook); }
};

}  // namespace wend
