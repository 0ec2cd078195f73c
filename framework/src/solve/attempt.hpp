#pragma once

// One strategy's attempt at an instance.

#include "wend/solve/plan.hpp"

namespace wend::detail {

/// A negative cost that the puzzle may have, met by a strategy that cannot take it.
class UnsuitedToNegativeCost : public NegativeCost {
 public:
  using NegativeCost::NegativeCost;
};

/// Settles the encoding, the heuristic and the threads for one strategy, and names them in the outcome.
Search prepare_search(const Strategy& strategy, const Instance& instance, const Request& request, Budget& budget,
                      Outcome& outcome);

/// Runs the strategy. Its proofs are void if it has caught a limit, and are confirmed unless it is sound.
void run_and_confirm(Search& search);

/// The same, unless the puzzle proves that there is no solution, and with the tables of its heuristic if it has any.
void carry_out(Search& search);

inline bool has_run_out(const Outcome& outcome) {
  return outcome.status == Status::limit && outcome.limit == Limit::memory;
}

/// False if there must be just one search: an observer or a listener sees each state, or other ranks run the same.
bool may_restart(const Traits& traits, const Request& request);

/// Runs the default's strategies, as their order and their trials say, until one has the answer or a limit ends them.
Outcome run_portfolio(const Instance& instance, const Request& request, Budget& budget, Incumbent& incumbent);

/// `run`, under a budget that may serve other searches too.
Outcome run_under(const Instance& instance, const Request& request, Budget& budget);

}  // namespace wend::detail
