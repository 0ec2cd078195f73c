// Recursive best-first search: a cheapest path, in memory that grows only with its length (Korf, 1993).
//
// It goes on below the best move until some other move beside the path looks better. It then backs the least total that
// it saw up to that move, and forgets the rest. No path repeats a state, so it ends on a finite space.

#include <algorithm>
#include <cstddef>

#include "wend/run/strategy_value.hpp"

namespace {

struct RecursiveBestFirst {
  static constexpr wend::About about{.name = "rbfs",
                                     .summary = "best first, storing only the path and the moves beside it",
                                     .exact = true,
                                     .encodings = wend::Suits::any};

  template <wend::Informed Run>
  void operator()(Run& run) const {
    using Cost = typename Run::Cost;
    constexpr Cost hopeless = wend::dead_end<Cost>;
    struct Branch {
      wend::Move move;
      Cost value;  // No solution through it costs less.
    };
    struct Call {
      std::size_t first;   // Of its branches, which reach to the next call's.
      std::size_t caller;  // The branch that it searches.
      Cost limit;          // The value of the best branch elsewhere.
    };
    auto walk = run.walk();
    auto branches = run.template vector<Branch>();
    auto calls = run.template vector<Call>();
    std::uint64_t& reexpanded = run.counter("reexpanded");

    const auto call = [&](std::size_t caller, Cost limit, Cost inherited) {
      calls.push_back({branches.size(), caller, limit});
      for (const wend::Move move : walk.moves())
        branches.push_back({move, std::max(walk.cost(move) + walk.estimate(move), inherited)});
    };

    call(0, hopeless, 0);
    for (Cost proven = 0;;) {
      const Call current = calls.back();
      std::size_t best = 0;
      Cost least = hopeless, second = hopeless;
      for (std::size_t i = current.first; i < branches.size(); ++i) {
        const Cost value = branches[i].value;
        second = std::min(second, std::max(least, value));
        best = value < least ? i : best;
        least = std::min(least, value);
      }
      if (least == hopeless || least > current.limit) {
        if (calls.size() == 1) return run.prove_unsolvable();
        branches.resize(current.first);
        branches[current.caller].value = least;
        calls.pop_back();
        walk.undo();
        continue;
      }
      if (least > proven) run.prove_bound(proven = least);
      walk.make(branches[best].move);
      if (walk.is_goal()) break;
      // A value above the state's own total was backed up, so the state has been expanded before.
      const bool is_backed_up = least > walk.cost() + walk.estimate();
      if (walk.repeats()) {
        branches[best].value = hopeless;
        walk.undo();
        continue;
      }
      reexpanded += is_backed_up ? 1 : 0;
      call(best, std::min(current.limit, second), is_backed_up ? least : 0);
    }
    run.offer(walk.path());
    run.prove_optimal();
  }
};

}  // namespace

namespace wend::detail {
extern constinit const Strategy rbfs_strategy = erased_strategy<RecursiveBestFirst>();
}
