#pragma once

// The path through breadth-first layers, which keep no pointer to a parent.

#include <memory>
#include <vector>

#include "wend/search/search.hpp"

namespace wend::detail {

/// One that tests no goal, and that no observer sees.
std::unique_ptr<Space> tracing_space(const Search& search, SpaceSpec spec);

/// `key`, which lies at `depth`, then a parent in each layer above it. `agree` turns the parent that this store has,
/// which may be empty, into the one to go on from.
std::vector<Key> keys_back_to_root(Space& space, LayerStore& store, const Key& key, std::size_t depth, Budget& budget,
                                   FunctionRef<Key(Key)> agree);

/// Of so many moves that each have the bits `weight` as their cost, if moves have costs.
Amount cost_of_moves(std::size_t moves, Word weight, const Traits& traits);

}  // namespace wend::detail
