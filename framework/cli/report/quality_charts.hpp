#pragma once

// How good the solutions are, and how soon they came. Each is a section of the report, or empty if it has nothing to
// say.

#include "../compare/comparison.hpp"

namespace wend::cli {

std::string quality_against_time(const std::vector<Row>& rows);

/// The best solution and the bound, for each strategy that improves as it goes.
std::string progress_against_time(const detail::Instance& instance, const Comparison& comparison);

}  // namespace wend::cli
