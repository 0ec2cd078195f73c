#pragma once

// A misspelt hook is just another member, so wend would search without it. The tokens show which members are unused and
// nearly a hook's name, and the compiler, in the same run that builds the puzzle, tells which of them are the puzzle's.

#include <string>
#include <vector>

#include "tokens.hpp"

namespace wend::cli {

/// How the sentence that refuses one begins.
inline constexpr const char* slip_opening = "nothing uses the member `";

/// A header, to be read before the source, that fails an assertion at the line of each slip. It also tells
/// the puzzle which of its hooks it does not use itself, since one that it does use is never refused for being ignored.
std::string tests_for_slips(const std::vector<SourceFile>& files);

}  // namespace wend::cli
