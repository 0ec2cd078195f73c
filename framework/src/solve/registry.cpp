#include "wend/solve/registry.hpp"

namespace wend::detail {

#define WEND_BUILT_IN(name) extern const Strategy name##_strategy;
#include "built_in.def"
#undef WEND_BUILT_IN

std::span<const Strategy* const> strategies() {
  static constexpr const Strategy* all[] = {
#define WEND_BUILT_IN(name) &name##_strategy,
#include "built_in.def"
#undef WEND_BUILT_IN
  };
  return all;
}

StrategyText split_strategy(std::string_view text) {
  // A path may hold a colon, and a parameter's name holds neither a slash nor a dot.
  for (std::size_t colon = text.find(':'); colon != std::string_view::npos; colon = text.find(':', colon + 1)) {
    const std::string_view rest = text.substr(colon + 1), word = rest.substr(0, rest.find_first_of("=:"));
    const bool is_of_path = word.find('/') != std::string_view::npos || word.ends_with(".cpp") || word.ends_with(".so");
    if (!is_of_path) return {text.substr(0, colon), rest};
  }
  return {text, {}};
}

const Strategy* find_strategy(std::string_view name) {
  for (const Strategy* const strategy : strategies())
    if (strategy->about.name == name) return strategy;
  return nullptr;
}

NamedStrategy name_strategy(std::string_view text, const Options& options) {
  const auto [name, arguments] = split_strategy(text);
  for (const LoadedStrategy& loaded : options.loaded_strategies)
    if (loaded.typed == name) return {loaded.strategy, arguments};
  if (const Strategy* const built_in = find_strategy(name)) return {built_in, arguments};
  for (const LoadedStrategy& loaded : options.loaded_strategies)
    if (loaded.strategy->about.name == name) return {loaded.strategy, arguments};
  return {};
}

NamedStrategy name_strategy(const Options& options) { return name_strategy(options.strategy, options); }

std::string NamedStrategy::label() const {
  std::string text = strategy->about.name;
  return arguments.empty() ? text : text.append(":").append(arguments);
}

std::vector<ParameterHelp> NamedStrategy::parameters() const {
  Parameters given(strategy->about.name, arguments);
  if (strategy->declare != nullptr) strategy->declare(given);
  given.require_all_known();
  return given.known();
}

bool improves(const Options& options) {
  const Strategy* const strategy = name_strategy(options).strategy;
  return strategy != nullptr && strategy->about.improves;
}

}  // namespace wend::detail
