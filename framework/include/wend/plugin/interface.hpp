#pragma once

// The private boundary between wend and a plugin. Nothing here is stable but the first member of the entry.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "wend/rules/hook_types.hpp"

namespace wend {
class Reader;
}

namespace wend::detail {

class Instance;
struct Strategy;
struct Traits;

inline constexpr const char* version = "1.0.0";

/// Rises whenever anything that a plugin shares with the library changes.
inline constexpr std::uint32_t interface_version = 8;

std::vector<std::string> one_move_a_word(const std::vector<std::string>& words);

/// Exported by each plugin as `wend_plugin`.
struct PluginEntry {
  std::uint32_t interface;
  const char* name;
  const char* about;
  const char* input_help;  ///< Empty if there is none, and likewise `example`.
  const char* example;
  const Option* options;
  std::size_t option_count;
  bool takes_input;
  const Traits& (*traits)();   ///< Of the first type, if there are several capacities.
  Instance* (*read)(Reader*);  ///< The caller owns the result. The reader is null if no input is taken.
  /// From the words that a user typed to a word for each move.
  std::vector<std::string> (*split_into_moves)(const std::vector<std::string>&) = one_move_a_word;
};

/// Exported by a strategy's plugin as `wend_strategy`.
struct StrategyEntry {
  std::uint32_t interface;
  const Strategy* strategy;
};

}  // namespace wend::detail
