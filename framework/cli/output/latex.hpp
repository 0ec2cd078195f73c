#pragma once

#include <string>
#include <string_view>

#include "text.hpp"

namespace wend::cli::latex {

/// It prints as it stands, in a cell or between braces.
std::string escaped(std::string_view text);

/// One line.
std::string comment(std::string_view text);

/// A `tabular`, with the rules of booktabs.
std::string table(const Table& table);

}  // namespace wend::cli::latex
