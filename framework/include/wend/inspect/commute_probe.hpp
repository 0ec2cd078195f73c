#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "wend/space/rules_instance.hpp"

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
    const P& problem = static_cast<const RulesInstance<P, O>&>(instance).problem();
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

}  // namespace wend::detail
