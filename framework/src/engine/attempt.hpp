#pragma once

#include "wend/engine/catalog.hpp"

namespace wend::detail {

/// Settles the encoding, the heuristic and the threads for one strategy, and names them in the outcome.
Search prepare_search(const Strategy& strategy, const Instance& instance, const Request& request, Budget& budget,
                      Outcome& outcome);

/// Runs it, with the tables of its heuristic if it has any.
void carry_out(Search& search);

/// Runs the strategy that the request names, or else those that claim it until one has the answer.
void run_race(const Instance& instance, const Request& request, Budget& budget, Outcome& outcome);

}  // namespace wend::detail
