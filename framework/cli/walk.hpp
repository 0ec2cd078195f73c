#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "wend/space/instance.hpp"

namespace wend::cli {

/// Up to `length` legal moves from one of the starts, each chosen at random, but never straight back where there is
/// another. It ends early where nobody can move, and at a goal of a tree. The same `seed` and `number` give the same
/// walk on every machine. `poll` is called for each move, and may throw.
std::vector<std::string> random_walk(const detail::Instance& instance, std::uint64_t length, std::uint64_t seed,
                                     std::uint64_t number, detail::FunctionRef<void()> poll);

}  // namespace wend::cli
