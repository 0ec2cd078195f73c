#pragma once

#include "../compare/comparison.hpp"

namespace wend::cli {

/// The fastest run's solution as HTML, with a picture for each step; empty if no run has one.
std::string steps_html(const Task& task, const Comparison& comparison);

}  // namespace wend::cli
