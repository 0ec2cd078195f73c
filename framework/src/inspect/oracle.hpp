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

/// The cost of the cheapest known way from one state to each, likewise.
std::vector<Worth> costs_from(const StateGraph& graph, StateGraph::Id source, Look look);

/// What a move is worth by the values of its children: the sum of its parts, or the mean of its outcomes. It is a loss
/// for one player, and infinite if any child's is.
Range value_of_move(std::span<const StateGraph::Edge> move, const Traits& traits, const std::vector<Range>& values);

// For one player whose costs may be negative, whose paths may pass a goal, or whose moves have several children.

bool has_signed_totals(const StateGraph& graph, const Traits& traits);
/// A total as a loss, of which the least is best; and back.
Worth as_loss(const Traits& traits, Worth total);
Range as_totals(const Traits& traits, Range losses);
/// Whether a best path may make this move: it is not from a last goal, nor from a state to itself for no gain.
bool is_followed(const StateGraph& graph, const Traits& traits, const StateGraph::Edge& edge);
/// The states from which those moves reach no cycle, each after its children.
std::vector<StateGraph::Id> ends_first(const StateGraph& graph, const Routes& routes, const Traits& traits);
/// Each state's least loss. Nothing is proven on the way to a cycle.
std::vector<Range> path_losses(const StateGraph& graph, const Routes& routes, const Traits& traits, Look look,
                               const std::vector<bool>& kept = {});

/// The value still to come from each position. Nothing is proven where rewards are met on the way to a cycle.
std::vector<Range> game_values(const StateGraph& graph, const Routes& routes, Look look);

/// With moves of chance: each state's expected loss, or its value in a game. Where play may circle, it proves what it
/// can in a bounded number of steps.
std::vector<Range> expected_values(const StateGraph& graph, const Routes& routes, const Traits& traits, Look look);

/// Which states lie on a cycle, by Boost.Graph.
std::vector<bool> on_cycles(const StateGraph& graph);

}  // namespace wend::detail
