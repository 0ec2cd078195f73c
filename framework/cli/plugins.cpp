#include "plugins.hpp"

#include <algorithm>
#include <filesystem>

#include "arguments.hpp"
#include "compile/compile.hpp"
#include "compile/digest.hpp"
#include "wend/solve/lineup.hpp"
#include "wend/solve/registry.hpp"

namespace wend::cli {
namespace {

const detail::Strategy& strategy_in_file(const std::string& path) {
  const detail::Plugin plugin = load_plugin(path);
  if (plugin.strategy() != nullptr) return *plugin.strategy();
  throw Error(path + " holds a puzzle, and no WEND_STRATEGY(Type); `wend new NAME --kind strategy` writes one");
}

const detail::Strategy& strategy_to_load(const std::string& name) {
  if (is_plugin_file(name)) return strategy_in_file(name);
  if (const detail::Strategy* const installed = detail::Plugin::strategy_named(name)) return *installed;
  std::vector<std::string> known;
  for (const detail::Strategy* const strategy : detail::strategies()) known.emplace_back(strategy->about.name);
  std::error_code ignored;
  const std::string help = std::filesystem::exists(name + ".cpp", ignored)
                               ? "did you mean " + name + ".cpp?"
                               : did_you_mean(name, known, "`wend list PUZZLE` shows those that apply");
  throw Error("there is no strategy '" + name + "'; " + help);
}

/// Of the plugin that was loaded from `typed`, and holds `code`.
std::string version_of(const std::string& typed, const void* code) {
  if (const char* const version = exported_text(code, "wend_rules_version")) return std::string("version ") + version;
  const std::string digest = is_source(typed) ? load_source(typed).source_digest : "";
  return digest.empty() ? "build " + build_digest(code) : "source " + digest;
}

/// What `--strategy` calls the default, alone or as in `default+mine.cpp`.
constexpr std::string_view the_default = "default", beside_default = "default+";

/// Each with its parameters.
std::vector<std::string> strategies_given(const Invocation& invocation) {
  const std::string& given = invocation.options.strategy;
  if (!invocation.action.takes_strategy_list) {
    if (given.empty() || given == the_default) return {};
    return {given.starts_with(beside_default) ? given.substr(beside_default.size()) : given};
  }
  std::vector<std::string> listed = detail::names_in(given);
  std::erase(listed, detail::every_strategy);
  for (const std::string& text : listed)
    if (text == the_default || text.starts_with(beside_default))
      throw Error("compare, check and trace run each strategy by itself, and not the default; name the strategies");
  return listed;
}

void join_default(Invocation& invocation) {
  Options& options = invocation.options;
  const std::string text = options.strategy.substr(beside_default.size());
  if (options.loaded_strategies.empty() || !detail::split_strategy(text).arguments.empty())
    throw Error("'default+' takes a strategy of your own with no parameters, as in default+mine.cpp");
  detail::LoadedStrategy& own = options.loaded_strategies.front();
  if (own.strategy->about.role == Role::none)
    throw Error(text +
                " claims no role in the default; add one to its `about`, such as `.role = wend::Role::best_first`");
  own.joins_default = true;
  options.strategy.clear();
}

}  // namespace

bool is_plugin_file(const std::string& name) {
  return is_source(name) || name.find('/') != std::string::npos || name.ends_with(".so");
}

detail::Plugin load_plugin(const std::string& name) {
  if (is_source(name)) return *load_source(name).plugin;
  return is_plugin_file(name) ? detail::Plugin::open(name) : detail::Plugin::named(name);
}

Puzzle open_puzzle(const std::string& puzzle) {
  const detail::Plugin plugin = load_plugin(puzzle);
  return {plugin, plugin->name + (' ' + version_of(puzzle, plugin.operator->()))};
}

std::string strategy_version(const std::string& text, const Options& options) {
  const detail::Strategy* const strategy = detail::name_strategy(text, options).strategy;
  const auto loaded = std::ranges::find(options.loaded_strategies, strategy, &detail::LoadedStrategy::strategy);
  return loaded == options.loaded_strategies.end() ? "" : version_of(loaded->typed, strategy);
}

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
  if (options.strategy.starts_with(beside_default)) join_default(invocation);
  if (options.strategy == the_default) options.strategy.clear();
}

}  // namespace wend::cli
