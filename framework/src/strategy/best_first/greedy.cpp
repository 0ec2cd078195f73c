// Greedy best-first search: some path, by always expanding the state that looks nearest to a goal.
//
// Needs a heuristic, which may be a guess. Stores every state it reaches, and proves nothing of the path's cost.

#include "frontier.hpp"

namespace wend::detail {
namespace {

struct Greedy {
  static constexpr About about{
      .name = "greedy", .summary = "some path, by what looks nearest to a goal", .needs = Needs::heuristic};

  void operator()(auto& run) const { best_first(run, {.is_greedy = true}); }
};

}  // namespace

extern constinit const Strategy greedy_strategy = erased_strategy<Greedy>();

}  // namespace wend::detail
