#pragma once

// What the engine checks of a strategy's result, whoever wrote the strategy.

#include "wend/engine/registry.hpp"

namespace wend::detail {

/// An estimate that a solution refutes. No strategy that relies on it can be trusted.
class FalseEstimate : public Error {
 public:
  using Error::Error;
};

/// Whether there is something to check: the search goes by a heuristic that is no guess, or by `bound`.
bool has_estimates(const Search& search);

/// Throws `FalseEstimate` if, at some state of this solution, they promise less than the rest of it achieves.
void check_estimates(const Search& search, const Line& solution);

/// The same for a solution of which only the total is known.
void check_estimates(const Search& search, const Amount& total);

/// For a search that is not sound and has found `best` to be the least total. It lists every move that could be on a
/// path as cheap, and throws `NegativeCost` if one is negative.
void confirm_optimal(const Search& search, const Amount& best);

/// Runs the strategy. Its proofs are void if it has caught a limit, and are confirmed unless it is sound.
void run_and_confirm(Search& search);

}  // namespace wend::detail
