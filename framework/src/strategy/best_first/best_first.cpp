// Dijkstra's search and A*: a cheapest path. They differ only in the heuristic.
//
// Needs costs that are not negative and an estimate that is never too high; it need not be consistent.
// Stores every state it reaches.

#include "frontier.hpp"
#include "optimal_paths.hpp"

namespace wend::detail {
namespace {

struct Cheapest {
  static constexpr About about{.name = "cheapest", .exact = true, .needs = Needs::heuristic};

  void operator()(auto& run) const { best_first(run, {}); }
};

void one_or_all_cheapest(Search& search) {
  if (wants_all_paths(search.request.job)) return optimal_paths(search);
  run_erased<Cheapest>(search);
}

}  // namespace

extern constinit const Strategy dijkstra_strategy{
    .about = {.name = "dijkstra", .summary = "cheapest first", .exact = true},
    .obstacle = needs_path,
    .search = one_or_all_cheapest,
    .claim = [](const Instance&, const Request&) { return Claim{.priority = 10, .cost = 10}; },
};

extern constinit const Strategy astar_strategy{
    .about = {.name = "astar", .summary = "cheapest first, guided by a heuristic", .exact = true},
    .obstacle = [](const Abilities& puzzle, Job job) { return or_else(needs_path(puzzle, job), !puzzle.traits.heuristics.empty(), lack_of_heuristic(puzzle.traits)); },
    .search = one_or_all_cheapest,
    .claim = [](const Instance&, const Request&) { return Claim{.priority = 50, .cost = 10, .wants_trials = true}; },
    .uses_heuristic = true,
};

}  // namespace wend::detail
