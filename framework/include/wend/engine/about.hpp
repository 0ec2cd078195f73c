#pragma once

#include <cstdint>

namespace wend {

/// The puzzles that a strategy serves.
enum class Needs : std::uint8_t {
  path,              ///< Any path puzzle.
  heuristic,         ///< One with a heuristic.
  heuristic_if_any,  ///< Any path puzzle; without a heuristic every estimate is 0.
  game,
  total,  ///< Any puzzle for one player, even if it maximises or has an objective. Search it by `run.layer()`.
};

/// The encodings that suit a strategy.
enum class Suits : std::uint8_t {
  tables,   ///< It stores states, so ranks pay where a table of them fits. `compare` tries every encoding.
  hashing,  ///< It stores few of the states that there are, so short keys pay and ranks do not.
  any,      ///< It stores next to nothing, so `compare` gives it one row.
};

/// What a strategy says of itself.
struct About {
  const char* name;
  const char* summary = "";   ///< One line, for `wend list`.
  bool exact = false;         ///< Given time, it finds the best answer and proves it.
  bool improves = false;      ///< It gives better and better solutions as it goes.
  Needs needs = Needs::path;  ///< A constraint such as `template <wend::Informed Run>` says the same.
  Suits encodings = Suits::tables;
  bool uses_dominance = false;  ///< `run.reached()` and `run.layer()` leave out the states that others dominate.
};

}  // namespace wend
