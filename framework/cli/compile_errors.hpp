#pragma once

#include <string>

namespace wend::cli {

/// What g++ or clang `said` about `source`, cut down to the first few errors, each put at the author's own line.
/// `headers` is the folder of wend's own. `log`, unless empty, is a file that holds all that was said.
std::string explain_compile_errors(const std::string& said, const std::string& source, const std::string& headers,
                                   const std::string& log);

}  // namespace wend::cli
