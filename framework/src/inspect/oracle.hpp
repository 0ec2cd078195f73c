#pragma once

// True answers for the states of a `StateGraph`, worked out without any of wend's strategies.

#include <vector>

#include "routes.hpp"

namespace wend::detail {

/// What the explored part proves of a value, whatever lies beyond. Where nothing does, the two are equal.
struct Range {
  Worth low = -infinite, high = infinite;
};

/// Called often, and may throw to stop.
using Look = FunctionRef<void()>;

/// Each state's cost to a goal, by Boost.Graph. `kept`, unless empty, says which of the edges may be used.
std::vector<Range> path_costs(const StateGraph& graph, Look look, const std::vector<bool>& kept = {});

/// The value still to come from each position. Nothing is proven where rewards are met on the way to a cycle.
std::vector<Range> game_values(const StateGraph& graph, const Routes& routes, Look look);

/// Which states lie on a cycle, by Boost.Graph.
std::vector<bool> on_cycles(const StateGraph& graph);

}  // namespace wend::detail
