#pragma once

// Chooses what a request leaves open. Each throws `NotApplicable` if it names what is unknown or does not apply.

#include <vector>

#include "wend/solve/registry.hpp"

namespace wend::detail {

struct Plan {
  const Strategy* strategy;
  NamedEncoding encoding;
  NamedHeuristic heuristic;
};

/// The strategy that the request names, or null.
const Strategy* named_strategy(const Instance& instance, const Request& request);

/// That one alone, or else those among which the default chooses, in their order.
std::vector<const Strategy*> possible_strategies(const Instance& instance, const Request& request);

/// The one that is named, or with no name the `usual` one.
NamedEncoding choose_encoding(const Instance& instance, const std::string& name, FunctionRef<Encoding()> usual);

Plan plan_with(const Strategy& strategy, const Instance& instance, const Request& request);
/// What `run` would begin with.
Plan plan(const Instance& instance, const Request& request);

/// The request for a trace, which names all that trials would otherwise choose.
Request plan_trace(const Instance& instance, Request request);

}  // namespace wend::detail
