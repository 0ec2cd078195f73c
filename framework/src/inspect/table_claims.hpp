#pragma once

// The claims behind a heuristic that is made of tables: each map follows the moves, no sum counts a cost twice, and
// each symmetry keeps the distance.

#include <string>

#include "audit.hpp"

namespace wend::detail {

/// Which claim makes the tables overestimate at this state, as the end of a message.
std::string blame_tables(const Audit& audit, const HeuristicTables& tables, Audit::Id id);

/// No move lowers an estimate by more than it costs. This needs no true distance, so it serves in a space of any size.
void check_table_moves(Audit& audit, const HeuristicTables& tables);

}  // namespace wend::detail
