#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <sstream>

#include "commands.hpp"
#include "instances.hpp"
#include "output/console.hpp"
#include "output/json.hpp"
#include "wend/solve/plan.hpp"

namespace wend::cli {
namespace {

using Names = std::vector<std::string>;

/// What a puzzle's type allows; one instance may allow less.
struct Capabilities {
  std::vector<const detail::Strategy*> strategies{};
  Names encodings{}, heuristics{}, guesses{}, hooks{};

  Names strategy_names() const {
    Names names;
    for (const detail::Strategy* const strategy : strategies) names.emplace_back(strategy->about.name);
    return names;
  }
};

const char* kind_of(const detail::Plugin& plugin) {
  const detail::Kind kind = plugin->traits().kind;
  return kind == detail::Kind::game ? "game" : kind == detail::Kind::tree ? "backtrack" : "path";
}

Capabilities capabilities_of(const detail::Plugin& plugin) {
  const detail::Traits& traits = plugin->traits();
  Capabilities allowed{.encodings = {"text", "bytes"}, .hooks = traits.hook_names()};
  const bool may_cost_alike = !traits.weighted || traits.has(Hook::equal_costs);
  for (const detail::Strategy* const strategy : detail::strategies())
    if (strategy->obstacle({traits, may_cost_alike}) == nullptr) allowed.strategies.push_back(strategy);
  if (traits.has(Hook::fields)) allowed.encodings.insert(allowed.encodings.end(), {"packed", "ranked"});
  allowed.encodings.insert(allowed.encodings.end(), traits.own_encodings.begin(), traits.own_encodings.end());
  for (const detail::NamedHeuristic& heuristic : traits.heuristics) allowed.heuristics.push_back(heuristic.name);
  for (const detail::NamedHeuristic& guess : traits.guesses) allowed.guesses.push_back(guess.name);
  return allowed;
}

using Strategies = std::span<const detail::Strategy* const>;

std::string parameter_lines(Strategies strategies) {
  std::string lines;
  for (const detail::Strategy* const strategy : strategies)
    for (const auto& [name, usual, takes, help, words] : detail::NamedStrategy{strategy}.parameters())
      lines += fmt::format("{}:{}={}  {}; {}\n", strategy->about.name, name, usual, help, takes);
  return lines;
}

std::string parameters_as_json(Strategies strategies) {
  Names objects;
  for (const detail::Strategy* const strategy : strategies) {
    for (const auto& [name, usual, takes, help, words] : detail::NamedStrategy{strategy}.parameters()) {
      json::Object object;
      object.text("strategy", strategy->about.name)
          .text("name", name)
          .text("default", usual)
          .text("takes", takes)
          .text("help", help);
      objects.push_back(object.str());
    }
  }
  return json::array(objects, std::identity());
}

std::string as_json(const detail::Plugin& plugin) {
  const Capabilities allowed = capabilities_of(plugin);
  json::Object object;
  object.text("puzzle", plugin->name).text("about", plugin->about).text("kind", kind_of(plugin));
  object.text_or_null("input", plugin->input_help).text_or_null("example", plugin->example);
  object.texts("strategies", allowed.strategy_names()).texts("encodings", allowed.encodings);
  object.texts("heuristics", allowed.heuristics).texts("hooks", allowed.hooks);
  object.raw("options", json::array(plugin.options(), [](const Option& option) {
               return json::Object().text("key", option.key).text("help", option.help).str();
             }));
  object.texts("guesses", allowed.guesses).raw("parameters", parameters_as_json(allowed.strategies));
  return object.line();
}

void print_entry(const char* label, const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line); label = "") print(fmt::format("{:12}{}\n", label, line));
}

void print_entry(const char* label, const Names& names) {
  std::string text;
  for (const std::string& name : names)
    text.append(text.empty() ? "" : text.size() - text.rfind('\n') > 72 ? ",\n" : ", ").append(name);
  print_entry(label, text);
}

void print_details(const detail::Plugin& plugin) {
  const Capabilities allowed = capabilities_of(plugin);
  print(fmt::format("{}: {}\n\n", plugin->name, plugin->about));
  const detail::Traits& traits = plugin->traits();
  const char* const moves = traits.splits       ? ", with moves that split"
                            : traits.has_chance ? ", with moves of chance"
                                                : "";
  print_entry("kind", fmt::format("{}{}", kind_of(plugin), moves));
  const char* const help = *plugin->input_help != '\0' ? plugin->input_help : "not described; add `input_help`";
  print_entry("input", plugin->takes_input ? help : "none");
  print_entry("example", plugin->example);
  print_entry("strategies", allowed.strategy_names());
  print_entry("parameters", parameter_lines(allowed.strategies));
  print_entry("encodings", allowed.encodings);
  print_entry("heuristics", allowed.heuristics);
  print_entry("guesses", allowed.guesses);
  std::string options;
  for (const Option& option : plugin.options()) options += fmt::format("{}: {}\n", option.key, option.help);
  print_entry("options", options);
  print_entry("hooks found", allowed.hooks);
}

void print_strategy(const detail::Strategy* strategy, Format format) {
  const About& about = strategy->about;
  if (format == Format::judge) return print(fmt::format("{}\n", about.name));
  if (format == Format::json) {
    json::Object object;
    object.text("strategy", about.name).text("about", about.summary).flag("exact", about.exact);
    return print(object.raw("parameters", parameters_as_json({&strategy, 1})).line());
  }
  print(fmt::format("{}: {}\n\n", about.name, about.summary));
  print_entry("kind", about.exact ? "exact strategy" : "inexact strategy");
  print_entry("parameters", parameter_lines({&strategy, 1}));
}

/// Null if it is a puzzle's name or file. The name of a puzzle comes first.
const detail::Strategy* strategy_meant(const std::string& name) {
  if (is_plugin_file(name)) return load_plugin(name).only_strategy();
  Names problems;
  for (const detail::Plugin& plugin : detail::Plugin::all(problems))
    if (plugin->name == name) return nullptr;
  const detail::Strategy* const built_in = detail::find_strategy(name);
  return built_in != nullptr ? built_in : detail::Plugin::strategy_named(name);
}

Exit list(const Invocation& invocation) {
  if (const auto* const strategy = invocation.puzzle.empty() ? nullptr : strategy_meant(invocation.puzzle)) {
    print_strategy(strategy, invocation.format);
    return Exit::answered;
  }
  Names problems;
  const auto plugins =
      invocation.puzzle.empty() ? detail::Plugin::all(problems) : std::vector{load_plugin(invocation.puzzle)};
  std::size_t width = 0;
  for (const detail::Plugin& plugin : plugins) width = std::max(width, std::strlen(plugin->name));
  for (const detail::Plugin& plugin : plugins) {
    if (invocation.format == Format::json)
      print(as_json(plugin));
    else if (invocation.format == Format::judge)
      print(fmt::format("{}\n", plugin->name));
    else if (invocation.puzzle.empty())
      print(fmt::format("{:{}}  {}\n", plugin->name, width, plugin->about));
    else
      print_details(plugin);
  }
  for (const std::string& problem : problems) complain(problem);
  return Exit::answered;
}

}  // namespace

Command list_command(Invocation& to) {
  return Command(to, "list", list, "The puzzles, or all about one puzzle or strategy",
                 "  wend list\n  wend list sliding-tiles\n  wend list beam")
      .on_drafts()
      .puzzle()
      .format();
}

}  // namespace wend::cli
