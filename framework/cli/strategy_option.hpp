#pragma once

#include "wend/runtime/options.hpp"

namespace wend::cli {

/// Loads the plugins and compiles the sources that `options.strategy` names, and tests each name and parameter.
/// With `is_list` there may be several between commas. Throws an `Error` that gives the cause.
void load_strategies(Options& options, bool is_list);

}  // namespace wend::cli
