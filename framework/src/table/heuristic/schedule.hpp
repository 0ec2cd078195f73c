#pragma once

// What the engine asks of the heuristics that are made of tables.

#include "wend/search/search.hpp"

namespace wend::detail {

/// Runs `strategy` with larger and larger tables in its heuristic, until it finishes.
void run_with_tables(Search& search, void (*strategy)(Search&));

/// The smallest set of tables, built if need be.
std::shared_ptr<const HeuristicTables> smallest_tables(Search& search);

}  // namespace wend::detail
