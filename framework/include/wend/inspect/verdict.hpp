#pragma once

#include <optional>
#include <string>
#include <vector>

#include "wend/engine/instance.hpp"

namespace wend::detail {

/// What some moves are worth, or why they are no solution.
struct Verdict {
  std::optional<Amount> value;
  std::string failure;
};

/// Replays moves by the rules alone. They must be legal, and end at a goal, a game's end or a repeated position.
Verdict replay(const Instance& instance, const std::vector<std::string>& moves);

}  // namespace wend::detail
