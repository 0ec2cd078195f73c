#pragma once

#include <string>
#include <utility>
#include <vector>

namespace wend::cli {

const std::string& processor_name();

/// The machine, the compiler and the date, as names and values.
std::vector<std::pair<std::string, std::string>> machine_facts();

}  // namespace wend::cli
