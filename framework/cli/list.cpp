#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <sstream>

#include "commands.hpp"
#include "console.hpp"
#include "instances.hpp"
#include "json.hpp"
#include "wend/engine/catalog.hpp"

namespace wend::cli {
namespace {

using Names = std::vector<std::string>;

/// What a puzzle's type allows; one instance may allow less.
struct Offer {
  Names strategies, encodings, heuristics, hooks;
};

const char* kind_of(const detail::Plugin& plugin) {
  const detail::Kind kind = plugin->traits().kind;
  return kind == detail::Kind::game ? "game" : kind == detail::Kind::tree ? "backtrack" : "path";
}

Offer offer_of(const detail::Plugin& plugin) {
  const detail::Traits& traits = plugin->traits();
  Offer offer{.strategies = {}, .encodings = {"text", "bytes"}, .heuristics = {}, .hooks = traits.hooks};
  const bool may_cost_alike =
      !traits.weighted || std::count(traits.hooks.begin(), traits.hooks.end(), "equal_costs") != 0;
  for (const detail::Strategy* const strategy : detail::strategies())
    if (strategy->obstacle({traits, may_cost_alike}, detail::Job::solve).empty())
      offer.strategies.emplace_back(strategy->about.name);
  if (traits.has_fields) offer.encodings.insert(offer.encodings.end(), {"packed", "ranked"});
  offer.encodings.insert(offer.encodings.end(), traits.own_encodings.begin(), traits.own_encodings.end());
  for (const detail::NamedHeuristic& heuristic : traits.heuristics) offer.heuristics.push_back(heuristic.name);
  return offer;
}

std::string as_json(const detail::Plugin& plugin) {
  const Offer offer = offer_of(plugin);
  json::Object object;
  object.text("puzzle", plugin->name).text("about", plugin->about).text("kind", kind_of(plugin));
  object.text_or_null("input", plugin->input_help).text_or_null("example", plugin->example);
  object.raw("strategies", json::array(offer.strategies, json::quoted))
      .raw("encodings", json::array(offer.encodings, json::quoted));
  object.raw("heuristics", json::array(offer.heuristics, json::quoted))
      .raw("hooks", json::array(offer.hooks, json::quoted));
  object.raw("options", json::array(plugin.options(), [](const Option& option) {
               return json::Object().text("key", option.key).text("help", option.help).str();
             }));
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
  const Offer offer = offer_of(plugin);
  print(fmt::format("{}: {}\n\n", plugin->name, plugin->about));
  print_entry("kind", kind_of(plugin));
  const char* const help = *plugin->input_help != '\0' ? plugin->input_help : "not described; add `input_help`";
  print_entry("input", plugin->takes_input ? help : "none");
  print_entry("example", plugin->example);
  print_entry("strategies", offer.strategies);
  print_entry("encodings", offer.encodings);
  print_entry("heuristics", offer.heuristics);
  std::string options;
  for (const Option& option : plugin.options()) options += fmt::format("{}: {}\n", option.key, option.help);
  print_entry("options", options);
  print_entry("hooks found", offer.hooks);
}

}  // namespace

Exit list(const Invocation& invocation) {
  Names problems;
  const auto plugins =
      invocation.puzzle.empty() ? detail::Plugin::all(problems) : std::vector{load_puzzle(invocation.puzzle)};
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

Command list_command(Invocation& to) {
  return Command(to, "list", list, "The puzzles, or all about one", "  wend list\n  wend list sliding-tiles")
      .puzzle()
      .format();
}

}  // namespace wend::cli
