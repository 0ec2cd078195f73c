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

/// In order: a tree's solutions, or a path puzzle's optimal paths, or `every` one of its paths. Each visits no state
/// twice, and ends at its first goal unless the puzzle passes goals. With `distinct`, twins are one state, and a tree's
/// twin solutions one solution. None if there are too many to list.
std::optional<std::vector<Walk>> solutions(const World& world, bool distinct, bool every = false);

/// How many paths the walks stand for, in full digits, and modulo `modulus` if there is one.
std::string count_of(const World& world, const std::vector<Walk>& walks, std::optional<std::uint64_t> modulus);

/// Whether a cycle lies on the way from a start to a goal.
bool has_endless_paths(const World& world);

/// How many states lie at each depth. A tree is taken as it is searched.
std::vector<std::uint64_t> layers(const World& world, bool distinct);

}  // namespace family
