#pragma once

// Holds a search's estimates against its solution, whoever wrote the strategy.

#include "wend/search/strategy.hpp"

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

}  // namespace wend::detail
