#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "wend/search/search.hpp"

namespace wend::detail {

/// The first goal that a breadth-first search met.
struct GoalFound {
  Key key;
  std::size_t depth = 0;
  Word weight = 0;  ///< The bits of the last move's cost, if moves have costs.
};

Key nth_key(const Keys& keys, const KeyFormat& format, std::size_t n);

/// The one breadth-first loop: takes a batch from the store, expands it and offers the children to the store.
/// Adds the size of each layer to `layers`, and ends at the first goal or when a layer is empty.
/// `watch(parents, children)` is shown the roots, and then each batch before the store is.
std::optional<GoalFound> expand_layers(Search& search, FunctionRef<std::unique_ptr<Space>()> make_space,
                                       LayerStore& store, std::vector<std::uint64_t>& layers,
                                       std::optional<FunctionRef<void(KeyRun, const Children&)>> watch = {});

/// Whether any goal can be reached, whatever the cost. No observer sees this search.
bool reaches_a_goal(Search& search);

// The path through breadth-first layers, which keep no pointer to a parent.

/// One that tests no goal, and that no observer sees.
std::unique_ptr<Space> tracing_space(const Search& search, SpaceSpec spec);

/// `key`, which lies at `depth`, then a parent in each layer above it. `agree` turns the parent that this store has,
/// which may be empty, into the one to go on from.
std::vector<Key> keys_back_to_root(Space& space, LayerStore& store, const Key& key, std::size_t depth, Budget& budget,
                                   FunctionRef<Key(Key)> agree);

/// Of so many moves that each have the bits `weight` as their cost, if moves have costs.
Amount cost_of_moves(std::size_t moves, Word weight, const Traits& traits);

}  // namespace wend::detail
