#pragma once

// What the engine asks of the heuristics that are made of tables.

#include "wend/engine/search.hpp"

namespace wend::detail {

/// Runs `strategy` with the pattern databases in its heuristic, unless it soon finishes without them.
void with_patterns(Search& search, void (*strategy)(Search&));

/// The pattern databases, built if need be.
std::shared_ptr<const PatternTables> pattern_tables(Search& search);

}  // namespace wend::detail
