#pragma once

#include "wend/inspect/state_graph.hpp"

namespace wend::detail {

/// Grows `graph` to the whole space if `allowance` permits. Otherwise it gets the states nearest the start, and some
/// far from it, where goals and the ends of games lie: only there does a sample prove values.
void take_sample(StateGraph& graph, const Instance& instance, const Allowance& allowance);

}  // namespace wend::detail
