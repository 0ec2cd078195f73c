// Dijkstra's search and A*: a cheapest path. They differ only in the heuristic.
//
// Needs costs that are not negative and an estimate that is never too high; it need not be consistent.
// Stores every state it reaches.

#include "frontier.hpp"
#include "optimal_paths.hpp"
#include "wend/engine/registry.hpp"

namespace wend::detail {

void best_first(Search& search) {
  if (wants_all_paths(search.request.job)) return optimal_paths(search);
  with_sum_type(search, [&]<class Sum>() {
    Outcome& outcome = search.outcome;
    Frontier<Sum> frontier(search, search.spec);
    Sum proven = 0;
    // The goal is tested on leaving the queue: a cheaper path to it may still be waiting.
    auto id = frontier.peek();
    for (; id != frontier.none && !frontier[id].is_goal; id = frontier.peek()) {
      if (const Sum total = frontier[id].cost + frontier[id].estimate; total > proven) outcome.bound = proven = total;
      // A batch stays a small share of the open states, so that few are expanded out of turn.
      frontier.expand_batch(std::min<std::size_t>(1 + frontier.waiting() / 64, 16));
    }
    frontier.poll();
    if (id == frontier.none) {
      outcome.status = Status::unsolvable;
      return;
    }
    if (search.options().moves) outcome.line = frontier.space().realize(frontier.path_to(id));
    outcome.finish(frontier[id].cost);
  });
}

extern constinit const Strategy dijkstra_strategy{
    .about = {.name = "dijkstra", .summary = "cheapest first", .exact = true},
    .obstacle = needs_path,
    .search = best_first,
    .claim = [](const Instance&, const Request&) { return Claim{10}; },
};

extern constinit const Strategy astar_strategy{
    .about = {.name = "astar", .summary = "cheapest first, guided by a heuristic", .exact = true},
    .obstacle =
        [](const Abilities& puzzle, Job job) {
          return or_else(needs_path(puzzle, job), !puzzle.traits.heuristics.empty(), no_heuristic);
        },
    .search = best_first,
    .claim = [](const Instance&, const Request&) { return Claim{50}; },
    .uses_heuristic = true,
};

}  // namespace wend::detail
