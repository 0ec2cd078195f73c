#pragma once

#include <string>

#include "wend/plugin/loader.hpp"

namespace wend::cli {

/// Whether a PUZZLE is C++ source, going by its name.
bool is_source(const std::string& puzzle);

struct Compiled {
  detail::Plugin plugin;
  std::string source_digest{};  ///< Empty if it cannot be vouched for, as when a file was saved during the compile.
};

/// Loads the plugin that `source` defines, compiling it unless the cache holds a build of these very files.
/// Throws an `Error` that begins with the author's own line if it does not compile.
Compiled load_source(const std::string& source);

}  // namespace wend::cli
