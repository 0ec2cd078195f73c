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

/// Whether the cache holds a tuned build of these very files.
bool is_tuned(const std::string& source);
/// Compiles a draft unless the cache holds one. False if none can be had; throws as `load_source` if the source is
/// wrong.
bool make_draft(const std::string& source);
/// From now on `load_source` compiles nothing. Where there is no tuned build it takes a draft, or throws `NoDraft`.
void accept_drafts();
struct NoDraft {};
/// Whether a draft has been loaded, so that times are those of unoptimised code.
bool runs_draft();

}  // namespace wend::cli
