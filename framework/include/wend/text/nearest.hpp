#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wend::detail {

/// The choice that `word` most likely misspells or abbreviates; empty if none is close.
std::string nearest(std::string_view word, const std::vector<std::string>& choices);

}  // namespace wend::detail
