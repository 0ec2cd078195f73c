#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wend/space/rules_instance.hpp"

namespace wend::detail {

/// A state as dominance sees it. Those with one stem are rivals, and the lower levels are the better.
struct Standing {
  std::string stem;
  std::vector<Word> levels;
};

/// The part that applies `dominance` to a position.
struct DominanceProbe {
  using Function = Standing(const Instance&, const Position&);
  template <class P>
  static constexpr bool suits = HasDominance<P>;

  template <class P, class O>
  [[gnu::cold]] static Standing run(const Instance& instance, const Position& position) {
    const auto& rules = static_cast<const RulesInstance<P, O>&>(instance);
    StateOf<P> state = static_cast<const RulesPosition<P>&>(position).state();
    reduce(rules.problem(), state, true);
    const ResourceLevels resources(rules.problem().dominance(), rules.start_states().front());
    Standing standing{"", std::vector<Word>(resources.count())};
    resources.take(state, standing.levels.data());
    write_state<AsBytes>(standing.stem, state);
    return standing;
  }
};

}  // namespace wend::detail
