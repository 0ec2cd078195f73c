#pragma once

#include <string>

#include "wend/plugin/loader.hpp"

namespace wend::cli {

/// Whether a PUZZLE is C++ source, going by its name.
bool is_source(const std::string& puzzle);

/// Loads the plugin that `source` defines, compiling it unless the cache holds a build of these very files.
/// Throws an `Error` that begins with the author's own line if it does not compile.
detail::Plugin load_source(const std::string& source);

}  // namespace wend::cli
