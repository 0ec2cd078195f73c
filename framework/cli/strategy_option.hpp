#pragma once

#include <string>
#include <vector>

#include "invocation.hpp"

namespace wend::cli {

/// The names and files after `--strategy`, without their parameters.
std::vector<std::string> strategy_names(const Invocation& invocation);

/// Loads the plugins and compiles the sources among them, and tests each name and parameter. Throws an `Error` that
/// gives the cause.
void load_strategies(Invocation& invocation);

}  // namespace wend::cli
