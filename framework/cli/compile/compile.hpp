#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler.hpp"
#include "invocation.hpp"
#include "wend/plugin/loader.hpp"
#include "wend/runtime/function_ref.hpp"

namespace wend::cli {

/// Whether a PUZZLE is C++ source, going by its name.
bool is_source(const std::string& puzzle);

/// A plugin's file, and the plugin once it is loaded.
struct Build {
  std::string source, path;
  Grade grade;
  std::string source_digest;  ///< Empty if it cannot be vouched for, as when a file was saved during the compile.
  bool is_new;                ///< This command compiled it, so it has not been damaged in the cache.
  std::optional<detail::Plugin> plugin{};
};

/// Loads the plugin that `source` defines, compiling it unless the cache holds a build of these very files.
/// Throws an `Error` that begins with the author's own line if it does not compile.
Build load_source(const std::string& source);

/// Whether the cache holds a tuned build of these very files. `load_source` then takes it without looking again.
bool find_tuned_build(const std::string& source);
/// Compiles a draft unless the cache holds one. None if that cannot be done; throws as `load_source` does.
std::optional<Build> make_draft(const std::string& source);
/// From now on `load_source` takes these, and compiles nothing.
void use_drafts(const std::vector<Build>& drafts);
/// Whether times are those of unoptimised code.
bool runs_draft();

/// A small instance of a .cpp puzzle should not wait for the optimiser. So a command first runs on drafts, in a process
/// of its own that is given a moment. If that is not enough nothing of it is shown, and the command runs from the
/// beginning on the tuned build: no limit and no statistic sees the draft run, and no state is carried between builds.
///
/// Returns the status of `command`, whose output has been printed; or none, with standard input as it was, if it must
/// still be run. It must not be called once there are threads. Throws an `Error` for a source that does not compile.
std::optional<Exit> run_on_drafts(Invocation& invocation, detail::FunctionRef<Exit()> command);

/// Ends the process of a draft run, and leaves the command to the tuned build.
[[noreturn]] void abandon_draft_run();

}  // namespace wend::cli
