#pragma once

// The strategies that there are, and the way from what a user types, such as `beam:width=10`, to one of them.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wend/search/strategy.hpp"

namespace wend::detail {

/// Those that come with wend.
std::span<const Strategy* const> strategies();

/// Null if there is none of this name.
const Strategy* find_strategy(std::string_view name);

/// "beam:width=10" is "beam" and "width=10".
struct StrategyText {
  std::string_view name, arguments;
};
StrategyText split_strategy(std::string_view text);

/// What a user's text stands for. It borrows the text.
struct NamedStrategy {
  const Strategy* strategy = nullptr;  ///< Null if there is none.
  std::string_view arguments{};

  /// Its own name, with the arguments.
  std::string label() const;
  /// Throws `NotApplicable` if an argument is wrong.
  std::vector<ParameterHelp> parameters() const;
};
/// Among the built-ins and those that `options` has loaded.
NamedStrategy name_strategy(std::string_view text, const Options& options);
NamedStrategy name_strategy(const Options& options);

/// Whether the options name a strategy that gives better and better solutions.
bool improves(const Options& options);

}  // namespace wend::detail
