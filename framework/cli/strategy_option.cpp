#include "strategy_option.hpp"

#include <filesystem>

#include "commands.hpp"
#include "compile.hpp"
#include "wend/engine/lineup.hpp"
#include "wend/engine/registry.hpp"
#include "wend/text/nearest.hpp"

namespace wend::cli {
namespace {

const detail::Strategy& strategy_in_file(const std::string& path) {
  const detail::Plugin plugin = is_source(path) ? load_source(path).plugin : detail::Plugin::open(path);
  if (plugin.strategy() != nullptr) return *plugin.strategy();
  throw Error(path + " holds a puzzle, and no WEND_STRATEGY(Type); `wend new NAME --kind strategy` writes one");
}

const detail::Strategy& strategy_to_load(const std::string& name) {
  if (is_source(name) || name.find('/') != std::string::npos || name.ends_with(".so")) return strategy_in_file(name);
  if (const detail::Strategy* const installed = detail::Plugin::strategy_named(name)) return *installed;
  std::vector<std::string> known;
  for (const detail::Strategy* const strategy : detail::strategies()) known.emplace_back(strategy->about.name);
  std::error_code ignored;
  const std::string close =
      std::filesystem::exists(name + ".cpp", ignored) ? name + ".cpp" : detail::nearest(name, known);
  throw Error("there is no strategy '" + name + "'; " +
              (close.empty() ? "`wend list PUZZLE` shows those that apply" : "did you mean " + close + "?"));
}

/// Each with its parameters.
std::vector<std::string> strategies_given(const Invocation& invocation) {
  const std::string& given = invocation.options.strategy;
  if (given.empty()) return {};
  if (invocation.command != compare && invocation.command != check) return {given};
  std::vector<std::string> listed = detail::names_in(given);
  std::erase(listed, detail::every_strategy);
  return listed;
}

}  // namespace

std::vector<std::string> strategy_names(const Invocation& invocation) {
  std::vector<std::string> names;
  for (const std::string& text : strategies_given(invocation)) names.emplace_back(detail::split_strategy(text).name);
  return names;
}

void load_strategies(Invocation& invocation) {
  Options& options = invocation.options;
  for (const std::string& text : strategies_given(invocation)) {
    if (detail::name_strategy(text, options).strategy == nullptr) {
      const std::string name(detail::split_strategy(text).name);
      options.loaded_strategies.push_back({name, &strategy_to_load(name)});
    }
    detail::name_strategy(text, options).parameters();
  }
}

}  // namespace wend::cli
