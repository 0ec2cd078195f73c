#pragma once

// What the engine asks of the heuristics that are made of tables.

#include "wend/search/search.hpp"

namespace wend::detail {

/// Runs `strategy` with the tables of its heuristic. Unless that was named, they grow until it finishes.
void run_with_tables(Search& search, void (*strategy)(Search&));

/// Those for the room that its name gives, or else the smallest set, whatever the limits and the cache. They are built
/// if need be, and are charged to the budget while they are held.
std::shared_ptr<const HeuristicTables> fixed_tables(Search& search, const NamedHeuristic& heuristic);

}  // namespace wend::detail
