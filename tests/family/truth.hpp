#pragma once

// Answers by brute force, which use nothing of wend.

#include <compare>
#include <optional>
#include <vector>

#include "world.hpp"

namespace family {

/// Equal within what wend allows floating sums.
bool about_equal(Number a, Number b);

/// Sets each node's `value`, and whether the world has a cycle that can be reached.
void find_values(World& world);

/// Whether `a` is a better cost or objective than `b`, by more than rounding.
bool is_better(const World& world, Number a, Number b);

/// The value of the best start; infinite if there is no solution.
Number best_value(const World& world);

struct Walk {
  int start;
  std::vector<int> edges;

  auto operator<=>(const Walk&) const = default;
};

/// In order: a tree's solutions, or a path puzzle's optimal paths, or `every` one of its paths. Each ends at its first
/// goal and visits no state twice. With `distinct`, twins are one state, and a tree's twin solutions one solution.
/// None if there are too many to list.
std::optional<std::vector<Walk>> solutions(const World& world, bool distinct, bool every = false);

/// How many states lie at each depth. A tree is taken as it is searched.
std::vector<std::uint64_t> layers(const World& world, bool distinct);

}  // namespace family
