// Greedy search with deferred evaluation and preferred moves (Richter and Helmert, 2009).
//
// A move waits under its parent's estimate, and its child is made and estimated only when its turn comes. Preferred
// moves wait in a second queue too. The two take turns, and each new least estimate gives the second some more.

#include <cstdint>
#include <utility>

#include "wend/run/strategy_value.hpp"

namespace {

struct LazyGreedy {
  static constexpr wend::About about{.name = "lazy-greedy",
                                     .summary = "some path, with few estimates and preferred moves first",
                                     .encodings = wend::Suits::hashing,
                                     .role = wend::Role::lazy_greedy};
  int boost = 1000;

  void parameters(wend::Parameters& list) {
    list.add("boost", boost, "the extra turns of the preferred moves after each new least estimate", 0, 1'000'000);
  }

  /// Some of the moves from a node.
  struct Moves {
    wend::Node from;
    std::uint32_t first, end;
  };

  template <wend::Informed Run>
  void operator()(Run& run) const {
    using Cost = typename Run::Cost;
    using Priority = std::pair<Cost, std::uint64_t>;  // Among equal estimates the oldest is first.
    auto reached = run.reached();
    auto all = run.template queue<Priority, Moves>(), preferred = run.template queue<Priority, Moves>();
    std::uint64_t age = 0;
    std::int64_t preferred_turns = 0;
    Cost least = wend::dead_end<Cost>;

    const auto expand = [&](wend::Node node) {
      const Cost estimate = reached.estimate(node);
      if (estimate < least) preferred_turns += boost;
      least = std::min(least, estimate);
      std::uint32_t move = 0;
      for (const int priority : reached.list_moves(node)) {
        if (priority > 0) preferred.push({estimate, age++}, {node, move, move + 1});
        ++move;
      }
      if (move != 0) all.push({estimate, age++}, {node, 0, move});
    };

    for (const wend::Node start : reached.starts()) {
      if (reached.is_goal(start)) return run.offer(reached.path_to(start));
      expand(start);
    }
    while (!all.empty()) {
      const bool is_preferred = preferred_turns > 0 && !preferred.empty();
      preferred_turns += is_preferred ? -1 : 1;
      auto& queue = is_preferred ? preferred : all;
      const Priority priority = queue.top_priority();
      const Moves moves = queue.pop();
      if (moves.first + 1 < moves.end) queue.push(priority, {moves.from, moves.first + 1, moves.end});
      const std::optional<wend::Node> child = reached.make_move(moves.from, moves.first);
      if (!child) continue;
      if (reached.is_goal(*child)) return run.offer(reached.path_to(*child));
      expand(*child);
    }
    run.prove_unsolvable();
  }
};

}  // namespace

namespace wend::detail {
extern constinit const Strategy lazy_greedy_strategy = erased_strategy<LazyGreedy>();
}
