#include "wend/solve/lineup.hpp"

#include <algorithm>
#include <sstream>

#include "wend/search/heuristic_names.hpp"
#include "wend/solve/plan.hpp"

namespace wend::detail {
namespace {

using Names = std::vector<std::string>;

bool has(const Names& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

bool is_wanted(const std::string& list, const std::string& name) { return list.empty() || has(names_in(list), name); }

void reject_unknown_encodings(const std::string& list, const std::vector<NamedEncoding>& known) {
  for (const std::string& name : names_in(list)) {
    if (std::ranges::count(known, name, &NamedEncoding::name) != 0) continue;
    std::string others;
    for (const NamedEncoding& item : known) others += (others.empty() ? "; try " : ", ") + item.name;
    throw NotApplicable("there is no encoding '" + name + "'" + others);
  }
}

/// Those in the list, or with no list all that the puzzle has.
std::vector<NamedHeuristic> listed_heuristics(const Traits& traits, const std::string& list) {
  std::vector<NamedHeuristic> listed;
  for (const std::string& text : names_in(list))
    if (std::ranges::count(listed, text, &NamedHeuristic::name) == 0) listed.push_back(name_heuristic(traits, text));
  if (!list.empty()) return listed;
  listed = traits.heuristics;
  // With `none`, A* is only Dijkstra's search again, so it runs when asked for.
  if (!listed.empty()) listed.pop_back();
  listed.insert(listed.end(), traits.guesses.begin(), traits.guesses.end());
  return listed;
}

/// Those that the strategy may use. If none was asked for and there is none, it runs with "".
Names wanted_heuristics(const std::vector<NamedHeuristic>& listed, const Strategy& strategy, bool were_named) {
  Names names;
  for (const NamedHeuristic& heuristic : listed)
    if (!(strategy.about.exact && heuristic.choice.is_guess)) names.push_back(heuristic.name);
  return names.empty() && !were_named ? Names{""} : names;
}

struct Entrant {
  std::string text;
  const Strategy* strategy;
  bool is_named;
};

/// The built-ins in their usual order, each as often as it is named with different parameters, and then the rest.
std::vector<Entrant> wanted_strategies(const Options& options) {
  const Names named = names_in(options.strategy);
  std::vector<Entrant> asked, ordered;
  for (const std::string& text : named) {
    if (text == every_strategy || std::ranges::count(asked, text, &Entrant::text) != 0) continue;
    const NamedStrategy found = name_strategy(text, options);
    if (found.strategy == nullptr) throw NotApplicable("there is no strategy '" + text + "'");
    found.parameters();
    asked.push_back({text, found.strategy, true});
  }
  for (const Strategy* const strategy : strategies()) {
    const bool is_implied = named.empty() ? strategy->about.exact : has(named, every_strategy);
    if (is_implied && !has(named, strategy->about.name)) ordered.push_back({strategy->about.name, strategy, false});
    std::ranges::copy_if(asked, std::back_inserter(ordered),
                         [&](const Entrant& one) { return one.strategy == strategy; });
  }
  std::ranges::copy_if(asked, std::back_inserter(ordered),
                       [](const Entrant& one) { return find_strategy(one.strategy->about.name) != one.strategy; });
  return ordered;
}

/// A row goes by the strategy's own name, unless another has that too.
Choice choice_of(const Entrant& entrant, const Options& options) {
  const About& about = entrant.strategy->about;
  const std::string label = name_strategy(entrant.text, options).label();
  const bool is_plain = name_strategy(label, options).strategy == entrant.strategy;
  return {.strategy = is_plain ? label : entrant.text,
          .exact = about.exact,
          .improves = about.improves,
          .typed = entrant.text};
}

}  // namespace

std::string Choice::label() const {
  return strategy + (encoding.empty() ? "" : ", " + encoding) + (heuristic.empty() ? "" : ", " + heuristic);
}

std::string Choice::flags() const {
  return "--strategy " + (typed.empty() ? strategy : typed) + (encoding.empty() ? "" : " --encoding " + encoding) +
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
  reject_unknown_encodings(options.encoding, all_encodings);
  Names encodings;
  for (const NamedEncoding& encoding : all_encodings) {
    if (!is_wanted(options.encoding, encoding.name)) continue;
    if (encoding.obstacle.empty())
      encodings.push_back(encoding.name);
    else
      omit(lineup.omissions, encoding.name, std::string(encoding.obstacle));
  }
  const std::vector<NamedHeuristic> listed = listed_heuristics(instance.traits(), options.heuristic);

  const Names unused{""};
  for (const Entrant& entrant : wanted_strategies(options)) {
    const Strategy& strategy = *entrant.strategy;
    Choice choice = choice_of(entrant, options);
    if (const char* const obstacle = strategy.obstacle(facts_of(instance, job))) {
      omit(lineup.omissions, choice.strategy, obstacle);
      continue;
    }
    // As with `solve`, naming an encoding or a heuristic asks for the strategies that use one.
    const bool ignores_list = (!options.encoding.empty() && !strategy.about.uses_encoding()) ||
                              (!options.heuristic.empty() && !strategy.about.uses_heuristic());
    if (ignores_list && !entrant.is_named) continue;
    const Names heuristics =
        strategy.about.uses_heuristic() ? wanted_heuristics(listed, strategy, !options.heuristic.empty()) : unused;
    if (heuristics.empty()) omit(lineup.omissions, choice.strategy, "it is exact, and a guess may overestimate");
    for (const std::string& encoding : strategy.about.uses_encoding() ? encodings : unused) {
      for (const std::string& heuristic : heuristics) {
        choice.encoding = encoding;
        choice.heuristic = heuristic;
        lineup.choices.push_back(choice);
      }
    }
  }
  if (!lineup.choices.empty()) return lineup;
  std::string reasons;
  for (const Omission& omission : lineup.omissions) reasons += "\n  " + omission.names + ": " + omission.reason;
  throw NotApplicable("nothing that was asked for applies" + reasons);
}

bool uses_tables(const Traits& traits, const Choice& choice) {
  return !choice.heuristic.empty() && name_heuristic(traits, choice.heuristic).choice.kind == HeuristicChoice::pdb;
}

Request request_to_time(const Choice& choice, Job job, const Options& options) {
  Request request{.job = job, .options = options, .trusts_proof = false};
  request.options.strategy = choice.strategy;
  request.options.encoding = choice.encoding;
  request.options.heuristic = choice.heuristic;
  return request;
}

}  // namespace wend::detail
