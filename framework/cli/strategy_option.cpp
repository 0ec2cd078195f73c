#include "strategy_option.hpp"

#include <filesystem>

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

}  // namespace

void load_strategies(Options& options, bool is_list) {
  if (options.strategy.empty()) return;
  for (const std::string& text : is_list ? detail::names_in(options.strategy) : std::vector{options.strategy}) {
    if (is_list && text == detail::every_strategy) continue;
    if (detail::name_strategy(text, options).strategy == nullptr) {
      const std::string name(detail::split_strategy(text).name);
      options.loaded_strategies.push_back({name, &strategy_to_load(name)});
    }
    detail::name_strategy(text, options).parameters();
  }
}

}  // namespace wend::cli
