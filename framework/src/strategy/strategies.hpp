#pragma once

// The strategies that are compiled once, over a `Space`. Each file opens with its contract.

#include "wend/engine/search.hpp"

namespace wend::detail {

void bfs(Search& search);
void best_first(Search& search);
void bidirectional(Search& search);
void anytime(Search& search);
void optimal_paths(Search& search);
void follow_formula(Search& search);
void minimax(Search& search, bool remember);
void retrograde(Search& search);

/// Runs `strategy` with the pattern databases in its heuristic, unless it soon finishes without them.
void with_patterns(Search& search, void (*strategy)(Search&));

/// The pattern databases, built if need be.
std::shared_ptr<const PatternTables> pattern_tables(Search& search);

/// Calls `run<Sum>()` with the type that this puzzle's costs are added in.
template <class F>
void with_sum_type(const Search& search, F run) {
  if (search.traits().real)
    run.template operator()<double>();
  else
    run.template operator()<std::int64_t>();
}

}  // namespace wend::detail
