// Anytime search: A* with an inflated estimate, which finds some path soon. After each it trusts the estimate less,
// keeps all that it has learned, and looks only for cheaper paths. When none is left, the last is optimal.
//
// Needs what A* needs. The bound that comes with each path is the least total among the open states.

#include <array>

#include "frontier.hpp"

namespace wend::detail {
namespace {

struct Anytime {
  static constexpr About about{.name = "anytime",
                               .summary = "some path soon, then better ones until the best",
                               .exact = true,
                               .improves = true,
                               .needs = Needs::heuristic,
                               .uses_dominance = true};
  static constexpr std::array weights{5.0, 3.0, 2.0, 1.5, 1.25, 1.0};

  template <class Run>
  void operator()(Run& run) const {
    using Cost = typename Run::Cost;
    std::size_t round = 0;
    Frontier frontier(run, {.weight = weights[round]});
    Cost best = run.best().value_or(dead_end<Cost>);
    try {
      while (const std::optional<Node> node = frontier.peek()) {
        if (!cheaper(frontier.total(*node), best)) {
          frontier.close_first();
        } else if (!run.is_goal(*node)) {
          frontier.expand_first();
        } else {
          run.prove_bound(frontier.least_open_total());
          run.offer(frontier.reached.path_to(*node));
          best = *run.best();
          frontier.close_first();
          if (round + 1 < weights.size()) frontier.reorder({.weight = weights[++round]});
        }
      }
    } catch (const LimitReached& reached) {
      // Out of memory, a state may be half recorded.
      const Cost least = reached.limit != Limit::memory ? frontier.least_open_total() : dead_end<Cost>;
      if (least != dead_end<Cost>) run.recorder().prove_bound_at_limit(least);
      throw;
    }
    run.prove_optimal();
  }
};

}  // namespace

extern constinit const Strategy anytime_strategy = erased_strategy<Anytime>();

}  // namespace wend::detail
