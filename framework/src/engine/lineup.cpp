#include "wend/engine/lineup.hpp"

#include <algorithm>
#include <sstream>

#include "wend/engine/catalog.hpp"

namespace wend::detail {
namespace {

using Names = std::vector<std::string>;

bool has(const Names& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

bool is_wanted(const std::string& list, const std::string& name) { return list.empty() || has(names_in(list), name); }

void reject_unknown(const std::string& list, const char* what, const auto& known) {
  for (const std::string& name : names_in(list)) {
    if (std::any_of(known.begin(), known.end(), [&](const auto& item) { return item.name == name; })) continue;
    std::string others;
    for (const auto& item : known) others += (others.empty() ? "; try " : ", ") + item.name;
    throw NotApplicable(std::string("there is no ") + what + " '" + name + "'" + others);
  }
}

Names wanted_heuristics(const Traits& traits, const std::string& list) {
  reject_unknown(list, "heuristic", traits.heuristics);
  Names names;
  // With `none`, A* is only Dijkstra's search again, so it runs when asked for.
  for (const NamedHeuristic& heuristic : traits.heuristics)
    if (list.empty() ? heuristic.name != "none" || names.empty() : is_wanted(list, heuristic.name))
      names.push_back(heuristic.name);
  return names;
}

}  // namespace

std::string Choice::label() const {
  return strategy + (encoding.empty() ? "" : ", " + encoding) + (heuristic.empty() ? "" : ", " + heuristic);
}

std::string Choice::flags() const {
  return "--strategy " + strategy + (encoding.empty() ? "" : " --encoding " + encoding) +
         (heuristic.empty() ? "" : " --heuristic " + heuristic);
}

Names names_in(const std::string& list) {
  Names names;
  std::istringstream items(list);
  for (std::string name; std::getline(items, name, ',');) names.push_back(name);
  return names;
}

void omit(std::vector<Omission>& omissions, const std::string& name, const std::string& reason) {
  const auto alike =
      std::find_if(omissions.begin(), omissions.end(), [&](const Omission& other) { return other.reason == reason; });
  if (alike == omissions.end())
    omissions.push_back({name, reason});
  else if (!has(names_in(" " + alike->names), " " + name))
    alike->names += ", " + name;
}

Lineup line_up(const Instance& instance, Job job, const Options& options) {
  Lineup lineup;
  const std::vector<NamedEncoding> all_encodings = detail::encodings(instance);
  reject_unknown(options.encoding, "encoding", all_encodings);
  Names encodings;
  for (const NamedEncoding& encoding : all_encodings) {
    if (!is_wanted(options.encoding, encoding.name)) continue;
    if (encoding.obstacle.empty())
      encodings.push_back(encoding.name);
    else
      omit(lineup.omissions, encoding.name, encoding.obstacle);
  }
  const Names heuristics = wanted_heuristics(instance.traits(), options.heuristic), unused{""};

  const Names named = names_in(options.strategy);
  for (const Strategy* const listed : strategies()) {
    const Strategy& strategy = *listed;
    const bool is_named = has(named, strategy.about.name);
    if (!is_named && !(named.empty() ? strategy.about.exact : has(named, every_strategy))) continue;
    if (const std::string obstacle = strategy.obstacle(instance, job); !obstacle.empty()) {
      omit(lineup.omissions, strategy.about.name, obstacle);
      continue;
    }
    // As with `solve`, naming an encoding or a heuristic asks for the strategies that use one.
    const bool ignores_list = (!options.encoding.empty() && !strategy.uses_encoding) ||
                              (!options.heuristic.empty() && !strategy.uses_heuristic);
    if (ignores_list && !is_named) continue;
    for (const std::string& encoding : strategy.uses_encoding ? encodings : unused)
      for (const std::string& heuristic : strategy.uses_heuristic ? heuristics : unused)
        lineup.choices.push_back(
            {strategy.about.name, encoding, heuristic, strategy.about.exact, strategy.about.improves});
  }
  if (!lineup.choices.empty()) return lineup;
  std::string reasons;
  for (const Omission& omission : lineup.omissions) reasons += "\n  " + omission.names + ": " + omission.reason;
  throw NotApplicable("nothing that was asked for applies" + reasons);
}

bool uses_tables(const Traits& traits, const Choice& choice) {
  return std::any_of(traits.heuristics.begin(), traits.heuristics.end(), [&](const NamedHeuristic& heuristic) {
    return heuristic.name == choice.heuristic && heuristic.choice.kind == HeuristicChoice::patterns;
  });
}

Request request_to_time(const Choice& choice, Job job, const Options& options) {
  Request request{.job = job, .options = options, .eager_tables = true, .trusts_proof = false};
  request.options.strategy = choice.strategy;
  request.options.encoding = choice.encoding;
  request.options.heuristic = choice.heuristic;
  return request;
}

}  // namespace wend::detail
