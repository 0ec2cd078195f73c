#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "wend/space/instance.hpp"

namespace wend::detail {

/// What some moves are worth, or why they are no solution.
struct Verdict {
  std::optional<Amount> value;
  std::string failure;
};

/// Replays moves by the rules alone. They must be legal, and end at a goal, a game's end or a repeated position.
Verdict replay(const Instance& instance, const std::vector<std::string>& moves);

/// Asks the puzzle's `verify_solution`, which knows only the start that was read.
Verdict ask_puzzle(const Instance& instance, std::string_view solution);
inline bool verifies_itself(const Instance& instance) {
  return instance.traits().has(Hook::verify_solution) && !instance.follows_moves();
}

/// The puzzle begun where these moves end. Where they can be followed in several ways it has a start for each, but a
/// game takes the first. Throws an `Error` that names the move that is not legal.
std::unique_ptr<Instance> begun_after(const Instance& instance, const std::vector<std::string>& moves);

}  // namespace wend::detail
