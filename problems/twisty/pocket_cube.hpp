#pragma once

// The 2x2x2 has no centres, so it is solved whichever way it is held. Its moves leave one corner still, and that corner
// says which way.

#include "problems/twisty.hpp"

namespace wend::problems::twisty {

inline bool has_no_centres(const Definition& definition) {
  return definition.is_solved_any_way_up && definition.sets.size() == 1;
}

/// `turns` are moves or generators.
inline std::optional<std::size_t> still_corner(const Definition& cube, const auto& turns) {
  for (std::size_t slot = 0; slot < cube.slots(); ++slot)
    if (std::ranges::all_of(turns, [&](const auto& one) { return cube.turns[one.turn].effect[slot].piece == slot; }))
      return slot;
  return std::nullopt;
}

/// Turning a face does what turning the opposite one does. So if every axis has quarter turns, one face of each will
/// do.
inline std::vector<Power> keeping_a_corner_still(const Definition& cube, std::vector<Power> generators) {
  if (still_corner(cube, generators)) return generators;
  std::vector<Power> kept;
  for (const Power& generator : generators) {
    const bool is_known = std::ranges::count(kept, generator.turn, &Power::turn) > 0;
    kept.push_back(generator);
    if (is_known || !still_corner(cube, kept)) kept.pop_back();
  }
  if (kept.size() == 3 && std::ranges::all_of(generators, [](const Power& power) { return power.times % 2 != 0; }))
    return kept;
  throw Error(
      "--option moves: on the 2x2x2 these turn opposite faces; name only one face of each pair, or give a definition "
      "that keeps its place in space");
}

/// The position with its pieces renamed by the rotation that takes the still corner home.
inline Arrangement seen_from_still_corner(const Puzzle& puzzle, const Arrangement& position) {
  const Definition& cube = puzzle.definition;
  const std::size_t corner = still_corner(cube, puzzle.moves).value_or(0);
  std::vector<Arrangement> views{position};
  std::size_t at = 0;
  for (; views[at][corner] != cube.solved[corner]; ++at) {
    for (const Turn& turn : cube.turns)
      if (turn.rotation) views.push_back(cube.then(*turn.rotation, views[at]));
  }
  return views[at];
}

}  // namespace wend::problems::twisty
