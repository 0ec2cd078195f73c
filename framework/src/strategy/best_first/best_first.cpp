// Dijkstra's search and A*: a cheapest path. They differ only in the heuristic.
//
// Needs costs that are not negative and an estimate that is never too high; it need not be consistent.
// Stores every state it reaches.

#include "frontier.hpp"
#include "optimal_paths.hpp"
#include "reached_ranks.hpp"
#include "search/trial.hpp"

namespace wend::detail {
namespace {

template <class Run>
void find_cheapest(Search& search, auto&... more) {
  Run run(search, more...);
  best_first<true>(run);
  run.recorder().conclude();
}

void number_states(Search& search) {
  with_sum_type(search, [&]<class Sum>() { find_cheapest<Run<Sum, Needs::heuristic>>(search); });
}

/// A search begins by numbering the states that it meets, which costs nothing for those that it does not. Once it has
/// met many, it begins again with a cell for each rank.
void one_or_all_cheapest(Search& search) {
  if (wants_all_paths(search.request.job)) return optimal_paths(search);
  auto* const make =
      ReachedRanks::suits(search) ? search.instance.part<GeneratorKernel, GeneratorKernel::Maker>() : nullptr;
  if (make == nullptr) return number_states(search);
  if (finishes_within(search, ReachedRanks::ranks_of(search) / 16 + 20'000,
                      [](Search& trial) { number_states(trial); }))
    return;
  search.budget.set_stored(0);
  try {
    find_cheapest<RankedRun>(search, *make(search));
  } catch (const SuccessorGenerator::OutOfRange&) {
    search.budget.set_stored(0);
    number_states(search);
  }
}

struct Dijkstra {
  static constexpr About about{.name = "dijkstra",
                               .summary = "cheapest first",
                               .exact = true,
                               .uses_dominance = true,
                               .role = Role::uniform_cost,
                               .counts = true};

  static void search(Search& search) { one_or_all_cheapest(search); }
};

struct AStar : Dijkstra {
  static constexpr About about{.name = "astar",
                               .summary = "cheapest first, guided by a heuristic",
                               .exact = true,
                               .needs = Needs::heuristic,
                               .uses_dominance = true,
                               .role = Role::best_first,
                               .counts = true};
};

}  // namespace

extern constinit const Strategy dijkstra_strategy = erased_strategy<Dijkstra>();
extern constinit const Strategy astar_strategy = erased_strategy<AStar>();

}  // namespace wend::detail
