// Weighted A*: a path that costs at most `weight` times the least, found sooner than by A*.
//
// Needs a heuristic; with a guess the promise is void. Stores every state it reaches. The bound that it proves is the
// least total among the open states, which is often much closer than the weight.

#include "frontier.hpp"

namespace wend::detail {
namespace {

struct WeightedAStar {
  static constexpr About about{.name = "weighted-astar",
                               .summary = "a path within a factor of the cheapest",
                               .needs = Needs::heuristic,
                               .uses_dominance = true};
  double weight = 2;

  void parameters(Parameters& list) { list.add("weight", weight, "how many times the estimate counts", 1, 1e6); }
  void operator()(auto& run) const { best_first(run, {.weight = weight}); }
};

}  // namespace

extern constinit const Strategy weighted_astar_strategy = erased_strategy<WeightedAStar>();

}  // namespace wend::detail
