// Dijkstra's search and A*: a cheapest path. They differ only in the heuristic.
//
// Needs costs that are not negative and an estimate that is never too high; it need not be consistent.
// Stores every state it reaches.

#include "frontier.hpp"
#include "optimal_paths.hpp"
#include "ranked_reach.hpp"

namespace wend::detail {
namespace {

template <class Run>
void find_cheapest(Search& search, auto&... more) {
  Run run(search, more...);
  best_first<true>(run);
  run.proceedings().conclude();
}

void number_states(Search& search) {
  with_sum_type(search, [&]<class Sum>() { find_cheapest<Run<Sum, Needs::heuristic>>(search); });
}

/// A search begins by numbering the states that it meets, which costs nothing for those that it does not. Once it has
/// met many, it begins again with a cell for each rank.
void one_or_all_cheapest(Search& search) {
  if (wants_all_paths(search.request.job)) return optimal_paths(search);
  auto* const make_sieve = RankedReach::suits(search) ? search.instance.part<Sieve::Maker>(Sieve::part_name) : nullptr;
  if (make_sieve == nullptr) return number_states(search);
  if (search.budget.within(RankedReach::ranks_of(search) / 16 + 20'000, [&] { number_states(search); })) return;
  search.budget.set_stored(0);
  try {
    find_cheapest<RankedRun>(search, *make_sieve(search));
  } catch (const Sieve::OutOfRange&) {
    search.budget.set_stored(0);
    number_states(search);
  }
}

}  // namespace

extern constinit const Strategy dijkstra_strategy{
    .about = {.name = "dijkstra", .summary = "cheapest first", .exact = true, .uses_dominance = true},
    .obstacle = needs_path,
    .search = one_or_all_cheapest,
    .claim =
        [](const Instance& instance, const Request&) {
          // With nothing to guide a search, one that expands every state or heeds no dominance may lead.
          const Traits& traits = instance.traits();
          const bool is_unguided = traits.heuristics.empty() && (!traits.backward || traits.dominance);
          const bool may_win = (traits.weighted && !traits.declares_negative_costs) || traits.dominance;
          return Claim{.priority = 10, .cost = 10, .wants_trials = is_unguided && may_win};
        },
};

extern constinit const Strategy astar_strategy{
    .about = {.name = "astar",
              .summary = "cheapest first, guided by a heuristic",
              .exact = true,
              .uses_dominance = true},
    .obstacle =
        [](const Abilities& puzzle, Job job) {
          return or_else(needs_path(puzzle, job), !puzzle.traits.heuristics.empty(), lack_of_heuristic(puzzle.traits));
        },
    .search = one_or_all_cheapest,
    .claim = [](const Instance&, const Request&) { return Claim{.priority = 50, .cost = 10, .wants_trials = true}; },
    .uses_heuristic = true,
};

}  // namespace wend::detail
