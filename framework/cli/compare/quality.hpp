#pragma once

// What the runs of one instance say of each other: which solution is best, and whether any contradicts a proof.

#include "comparison.hpp"

namespace wend::cli {

/// Gives each run that has a solution its cost divided by the best one's, and notes which run is best.
void rate_solutions(Comparison& comparison, Job job, const detail::Traits& traits);

/// One line for each different answer, saying who gave it; empty when all agree. Exact strategies must give one
/// answer. Any other is held only to this, that its solution does not beat one that is proven best.
std::vector<std::string> find_disagreement(const Comparison& comparison, Job job, const detail::Traits& traits);

}  // namespace wend::cli
