#include "wend/search/heuristic_names.hpp"

#include <algorithm>

#include "wend/runtime/quantities.hpp"
#include "wend/search/parameters.hpp"

namespace wend::detail {
namespace {

const NamedHeuristic* find_heuristic(const Traits& traits, std::string_view name) {
  for (const auto* const kind : {&traits.heuristics, &traits.guesses})
    if (const auto found = std::ranges::find(*kind, name, &NamedHeuristic::name); found != kind->end()) return &*found;
  return nullptr;
}

}  // namespace

std::string suggest_heuristics(const Traits& traits, bool may_guess) {
  std::string names;
  for (const auto* const kind : {&traits.heuristics, &traits.guesses})
    for (const NamedHeuristic& heuristic : *kind)
      if (may_guess || !heuristic.choice.is_guess) names.append(names.empty() ? "; try " : ", ").append(heuristic.name);
  return names;
}

NamedHeuristic name_heuristic(const Traits& traits, const std::string& text, bool may_guess) {
  if (const NamedHeuristic* const whole = find_heuristic(traits, text)) return *whole;
  const std::string name = text.substr(0, text.find(':'));
  const NamedHeuristic* const found = find_heuristic(traits, name);
  if (found == nullptr) {
    const std::string others = suggest_heuristics(traits, may_guess);
    throw NotApplicable("there is no heuristic '" + name + "'" + (others.empty() ? ": this puzzle has none" : others));
  }
  Parameters given(name, std::string_view(text).substr(name.size() + 1));
  std::string memory;
  if (found->choice.kind == HeuristicChoice::pdb) given.add("memory", memory, "the room for its tables");
  given.require_all_known();
  NamedHeuristic named{text, found->choice};
  if (found->choice.kind == HeuristicChoice::pdb) named.choice.room = parse_bytes(memory, name + ": memory");
  return named;
}

}  // namespace wend::detail
