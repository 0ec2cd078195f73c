#pragma once

#include <optional>
#include <string>

#include "invocation.hpp"
#include "wend/plugin/loader.hpp"
#include "wend/runtime/function_ref.hpp"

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

/// The status of `command`, whose output has been printed; or none, with standard input as it was, if it must still be
/// run. It must not be called once there are threads. Throws an `Error` for a source that does not compile.
std::optional<Exit> try_on_drafts(const Invocation& invocation, detail::FunctionRef<Exit()> command);

/// Ends a try that would use up standard input, which the command then needs.
void require_standard_input();

}  // namespace wend::cli
