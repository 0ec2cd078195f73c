#pragma once

// All that a puzzle's `read` needs, without the strategies.

#include <string>
#include <string_view>
#include <vector>

#include "wend/text/nearest.hpp"
#include "wend/text/reader.hpp"
#include "wend/text/table_reader.hpp"

namespace wend {

/// For a "did you mean": the choice that `word` most likely misspells or abbreviates; empty if none is close.
inline std::string likely_meant(std::string_view word, const std::vector<std::string>& choices) {
  return detail::nearest(word, choices);
}

}  // namespace wend
