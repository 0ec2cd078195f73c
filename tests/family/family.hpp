#pragma once

// The random family: small puzzles, trees and games, given as data, whose claims are true by construction. Every
// strategy in the registry runs on each, under every encoding, heuristic and job that applies, and is held against
// brute force. So is the default, with and without each limit and with its rivals given turns from the first states on.
// `wend check` must pass on each too.
//
// A strategy, an encoding or a heuristic joins by being registered. A hook joins in four steps:
//   1. a row in hooks.def, for its flag;
//   2. what it should answer, as a member of `Node`, `Edge` or `World`, which claims.cpp makes true;
//   3. a `With<hook::flag, B>` in one of the *_layers.hpp, which reads that member;
//   4. the flag in some members of the *_test.cpp. The test of the design names the pairs that are still missing.
// If it changes what the answer is, truth.cpp must know of it. A new job or option goes in trials.cpp.
// Moves that split and moves of chance have a family of their own, in compound_world.hpp.
//
// By default the seeds are fixed and few. These variables change that:
//   WEND_FAMILY_SECONDS=600    fresh seeds for so long, some of them for large worlds
//   WEND_FAMILY_CASE=3:17:12   only this member, seed and size, as a failure names them

#include <limits>
#include <memory>
#include <vector>

#include "wend/space/instance.hpp"
#include "world.hpp"

namespace family {

/// One instantiation of the puzzle.
struct Member {
  Mould mould;
  /// The instance borrows the world.
  std::unique_ptr<wend::detail::Instance> (*make)(const World&);
  int most_size = std::numeric_limits<int>::max();  ///< Of its worlds.
};

/// The members, all of one kind, cover every pair of flags, and wend sees just the hooks that each should have.
/// No row of its hook table lacks a flag.
void check_design(const std::vector<Member>& members);

void hold_against_brute_force(const std::vector<Member>& members);

}  // namespace family
