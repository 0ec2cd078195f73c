#pragma once

// From a command's PUZZLE to its plugin.

#include <string>

#include "wend/plugin/loader.hpp"

namespace wend::cli {

struct Puzzle {
  detail::Plugin plugin;
  /// Equal for two puzzles only if their rules are. It is the name and the first of these that there is: the version
  /// that the plugin declares, a digest of its source, or a digest of its build.
  std::string rules;
};

/// By name, or from the path of a built plugin or of its source.
Puzzle open_puzzle(const std::string& puzzle);
inline detail::Plugin load_puzzle(const std::string& puzzle) { return open_puzzle(puzzle).plugin; }

}  // namespace wend::cli
