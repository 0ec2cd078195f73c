#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <type_traits>

#include "wend/rules/observer.hpp"
#include "wend/rules/rules.hpp"
#include "wend/runtime/call_stack.hpp"
#include "wend/space/line_charge.hpp"

namespace wend::detail {

/// One level of a depth-first walk of a tree, within the limits. Its users supply the recursion.
template <class P, class O>
class TreeWalk {
  using S = StateOf<P>;
  static constexpr bool in_place = HasUndo<P> && AppliesInPlace<P> && HasMoves<P> && !HasPropagate<P>;

 public:
  /// A state on the line. One that is changed in place is changed back.
  using Node = std::conditional_t<in_place, S&, const S&>;

  TreeWalk(const P& problem, O& observer, Budget& budget)
      : counter(budget), stack(budget), problem_(problem), observer_(observer), poller_(&budget), line_(budget) {}

  /// Calls `visit(child, choice)` for each move from `state` for which `wants(label)`, unless it meets a dead end.
  /// When the rules ask `demand`, every move before that has been visited.
  template <class Wants, class Visit, class Demand = AllWanted>
  [[gnu::always_inline]] void expand(Node state, Wants wants, Visit visit, Demand demand = {}) {
    observe(observer_, state);
    if constexpr (Traced<P>) problem_.expand(state);
    counter.count_expanded();
    std::uint32_t choices = 0;
    if constexpr (in_place) {
      // The moves are listed first, because making one may disturb the author's loop over the state.
      boost::container::small_vector<MoveOf<P>, 16> moves;
      const auto list = [&](const MoveOf<P>& move) {
        poller_.poll_if_due();
        moves.push_back(move);
      };
      const auto play_listed = [&](S& changed) __attribute__((always_inline)) {
        const LineCharge::Held held(line_, moves.capacity() > 16 ? heap_bytes(moves) : 0);
        for (const MoveOf<P>& move : moves) {
          const std::uint32_t choice = choices++;
          if (!begins(wants(move))) continue;
          problem_.apply(changed, move);
          visit(changed, choice);
          problem_.undo(changed, move);
        }
      };
      const auto catch_up = [&](auto... bound) {
        S copy = state;
        play_listed(copy);
        moves.clear();
        return demand(bound...);
      };
      for_each_move<View::searched>(problem_, state, list, catch_up);
      play_listed(state);
    } else if constexpr (MovesAndApplies<P>) {
      [[maybe_unused]] const auto held = line_.hold(state);
      S child;
      const auto take = [&](const auto& label, auto /*weight*/, const auto& build) {
        const std::uint32_t choice = choices++;
        if (begins(wants(label)) && build(child)) visit(child, choice);
      };
      for_each_child<View::searched>(problem_, state, take, demand);
    } else {
      [[maybe_unused]] const auto held = line_.hold(state);
      // The child stays where the rules made it.
      const auto take = [&](const auto& label, auto /*weight*/, const auto& given) __attribute__((always_inline)) {
        const std::uint32_t choice = choices++;
        if (begins(wants(label))) visit(given.next, choice);
      };
      for_each_child<View::searched>(problem_, state, take, demand);
    }
  }

  CountingPoller counter;
  CallStack stack;

 private:
  [[gnu::always_inline]] bool begins(bool is_wanted) {
    if (is_wanted)
      counter.count(0, 1);
    else
      poller_.poll_if_due();
    return is_wanted;
  }

  const P& problem_;
  O& observer_;
  Poller poller_;
  LineCharge line_;
};

}  // namespace wend::detail
