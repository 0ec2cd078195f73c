#pragma once

// The parts that only `check` runs.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wend/inspect/rules_inspector.hpp"
#include "wend/space/field_walk.hpp"

namespace wend::detail {

/// Two moves from a state that are said to commute, and do not.
struct FalseCommuting {
  std::uint32_t first, second;
  const char* fault;  ///< What happens in the other order.
};

/// The part that tests `moves_commute` on every two moves from a position.
struct CommuteProbe {
  using Function = std::optional<FalseCommuting>(const Instance&, const Position&);
  template <class P>
  static constexpr bool suits = HasMovesCommute<P>;

  template <class P, class O>
  [[gnu::cold]] static std::optional<FalseCommuting> run(const Instance& instance, const Position& position) {
    const P& problem = RulesInstance<P, O>::of(instance).problem();
    const StateOf<P>& state = static_cast<const RulesPosition<P>&>(position).state();
    std::optional<FalseCommuting> found;
    std::uint32_t first = 0;
    each_move(problem, state, [&](const MoveOf<P>& a, SumOf<P> cost_of_a, const StateOf<P>& between) {
      std::uint32_t second = 0;
      each_move(problem, between, [&](const MoveOf<P>& b, SumOf<P> cost_of_b, const StateOf<P>& end) {
        if (!found && (problem.moves_commute(a, b) || problem.moves_commute(b, a))) {
          if (const char* fault = fault_of(problem, state, b, a, end, add(cost_of_a, cost_of_b)))
            found = {first, second, fault};
        }
        ++second;
      });
      ++first;
    });
    return found;
  }

 private:
  template <class P>
  static void each_move(const P& problem, const StateOf<P>& state, auto visit) {
    for_each_child<View::legal, Sign::any>(problem, state,
                                           [&](const MoveOf<P>& move, SumOf<P> cost, const auto& build) {
                                             StateOf<P> child{};
                                             build(child);
                                             visit(move, cost, child);
                                           });
  }

  /// Null if `a` and then `b` lead from `state` to the position `end`, for no more than `cost`.
  template <class P>
  static const char* fault_of(const P& problem, const StateOf<P>& state, const MoveOf<P>& a, const MoveOf<P>& b,
                              StateOf<P> end, SumOf<P> cost) {
    reduce(problem, end, false);
    const char* fault = "they cannot be played";
    each_move(problem, state, [&](const MoveOf<P>& first, SumOf<P> cost_of_first, const StateOf<P>& between) {
      if (!same(first, a)) return;
      each_move(problem, between, [&](const MoveOf<P>& second, SumOf<P> cost_of_second, StateOf<P> reached) {
        if (fault == nullptr || !same(second, b)) return;
        reduce(problem, reached, false);
        if (!same(reached, end))
          fault = "they lead elsewhere";
        else
          fault = cheaper(cost, add(cost_of_first, cost_of_second)) ? "they cost more" : nullptr;
      });
    });
    return fault;
  }
};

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
    const auto& rules = RulesInstance<P, O>::of(instance);
    StateOf<P> state = static_cast<const RulesPosition<P>&>(position).state();
    reduce(rules.problem(), state, true);
    const ResourceLevels resources(rules.problem().dominance(), rules.start_states().front());
    Standing standing{"", std::vector<Word>(resources.count())};
    resources.take(state, standing.levels.data());
    write_state<AsBytes>(standing.stem, state);
    return standing;
  }
};

/// The part that gives the rank of each field at a position, or 0 for a field with too many. It gives none unless the
/// instance says that it is `fieldwise`.
struct FieldwiseProbe {
  using Function = std::vector<Word>(const Instance&, const Position&);
  template <class P>
  static constexpr bool suits = Tabulable<P> && HasFields<P>;

  template <class P, class O>
  [[gnu::cold]] static std::vector<Word> run(const Instance& instance, const Position& position) {
    const P& problem = RulesInstance<P, O>::of(instance).problem();
    const StateOf<P>& state = static_cast<const RulesPosition<P>&>(position).state();
    std::vector<Word> digits;
    if (!problem.fieldwise()) return digits;
    for_each_listed_field(problem.fields(),
                          [&](const auto& field) { digits.push_back(field.size() == 0 ? 0 : field.rank(state)); });
    return digits;
  }
};

using AllProbes = Parts<CommuteProbe, DominanceProbe, FieldwiseProbe, InspectorPart>;

}  // namespace wend::detail
