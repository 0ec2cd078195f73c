#pragma once

// From a command's PUZZLE and `--strategy` to the plugins that they name.

#include <string>
#include <vector>

#include "invocation.hpp"
#include "wend/plugin/loader.hpp"

namespace wend::cli {

struct Puzzle {
  detail::Plugin plugin;
  /// Equal for two puzzles only if their rules are. It is the name and the first of these that there is: the version
  /// that the plugin declares, a digest of its source, or a digest of its build.
  std::string rules;
};

/// Whether it is the path of a built plugin or of its source, going by its name.
bool is_plugin_file(const std::string& name);
/// From such a file, or a puzzle by name.
detail::Plugin load_plugin(const std::string& name);
Puzzle open_puzzle(const std::string& puzzle);

/// Tells one version of a loaded strategy from another, as `Puzzle::rules` does. Empty for a built-in.
std::string strategy_version(const std::string& text, const Options& options);

/// The names and files after `--strategy`, without their parameters.
std::vector<std::string> strategy_names(const Invocation& invocation);

/// Loads the plugins and compiles the sources among them, and tests each name and parameter. Throws an `Error` that
/// gives the cause.
void load_strategies(Invocation& invocation);

}  // namespace wend::cli
