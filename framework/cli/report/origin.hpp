#pragma once

#include <string>
#include <utility>
#include <vector>

#include "../invocation.hpp"

namespace wend::cli {

/// The command, machine and compiler behind a set of figures, as names and values.
std::vector<std::pair<std::string, std::string>> origin_of(const Invocation& invocation);

}  // namespace wend::cli
