// Iterative deepening: a cheapest path, by depth-first passes that each go as far as the next cost.
//
// Serves any path puzzle, and stores only the path and the moves beside it. A state is searched once for each way to
// it, so this suits spaces that are nearly trees. It ends on a finite space, since no path repeats a state.

#include <algorithm>

#include "wend/run/strategy_value.hpp"

namespace wend::detail {
namespace {

template <class Run>
class DeepeningPass {
  using Cost = typename Run::Cost;
  using State = typename Run::State;

 public:
  DeepeningPass(Run& run, Cost bound)
      : run_(run), bound_(bound), waiting_(run.template vector<Waiting>()), path_(run.template vector<State>()) {}

  /// True if it offered a solution.
  bool walk() {
    const auto starts = run_.starts();
    std::for_each(starts.rbegin(), starts.rend(), [&](const State& start) { waiting_.push_back({start, 0, 0}); });
    while (!waiting_.empty()) {
      Waiting next = std::move(waiting_.back());
      waiting_.pop_back();
      path_.resize(next.depth);
      if (repeats(next)) {
        run_.prune(next.state, PruneReason::cycle);
        continue;
      }
      if (cheaper(bound_, next.cost)) {
        run_.prune(next.state, PruneReason::bound);
        next_bound = std::min(next_bound, next.cost);
        continue;
      }
      path_.push_back(std::move(next.state));
      if (run_.is_goal(path_.back())) {
        run_.offer(path_);
        return true;
      }
      auto children = run_.children(path_.back());
      std::for_each(children.rbegin(), children.rend(), [&](auto& child) {
        waiting_.push_back({std::move(child.state), run_.add(next.cost, child.cost), path_.size()});
      });
    }
    return false;
  }

  /// The least cost that passed the bound.
  Cost next_bound = dead_end<Cost>;

 private:
  struct Waiting {
    State state;
    Cost cost;
    std::size_t depth;
  };

  bool repeats(const Waiting& next) const {
    run_.poll();
    return std::find(path_.rbegin(), path_.rend(), next.state) != path_.rend();
  }

  Run& run_;
  Cost bound_;
  typename Run::template Vector<Waiting> waiting_;
  typename Run::template Vector<State> path_;
};

struct IterativeDeepening {
  static constexpr About about{.name = "iddfs",
                               .summary = "deeper and deeper passes, storing only the path",
                               .exact = true,
                               .encodings = Suits::any};

  template <class Run>
  void operator()(Run& run) const {
    using Cost = typename Run::Cost;
    for (Cost bound = 0; bound != dead_end<Cost>;) {
      run.prove_bound(bound);
      DeepeningPass<Run> pass(run, bound);
      if (pass.walk()) break;
      bound = pass.next_bound;
    }
    run.prove_optimal();
  }
};

}  // namespace

extern constinit const Strategy iddfs_strategy = erased_strategy<IterativeDeepening>();

}  // namespace wend::detail
