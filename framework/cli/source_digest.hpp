#pragma once

#include <string>
#include <vector>

namespace wend::cli {

/// Whether a header comes with wend, the compiler or a library that wend needs. Any other may hold rules.
bool is_provided(const std::string& input, const std::string& headers);

/// Tells one version of a .cpp puzzle's rules from another. Of the `inputs` that the compiler read, the source first,
/// it covers the puzzle's own, and it covers the `flags` that could change their meaning. Neither an upgrade of wend,
/// whose headers lie in `headers`, nor moving the files changes it. Empty if a file cannot be read.
std::string source_digest(const std::vector<std::string>& inputs, const std::vector<std::string>& flags,
                          const std::string& headers);

}  // namespace wend::cli
