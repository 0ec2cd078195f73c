#pragma once

#include "walk/move_graph.hpp"
#include "wend/store/cost_table.hpp"

namespace wend::detail {

/// The cost to a goal of each state of a graph, by its number.
CostTable cost_paths(Search& search, const MoveGraph& graph);

/// The same by rank, with no graph, for a puzzle that can go backward. The search's encoding must be dense.
CostTable cost_ranks(Search& search);

}  // namespace wend::detail
