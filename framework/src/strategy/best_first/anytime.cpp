// Anytime search: A* with an inflated estimate, which finds some path soon. After each it trusts the estimate less,
// keeps all that it has learned, and looks only for cheaper paths. When none is left, the last is optimal.
//
// Needs what A* needs. The bound that comes with each path is the least total among the open states.

#include <array>

#include "frontier.hpp"
#include "wend/engine/registry.hpp"

namespace wend::detail {
namespace {

constexpr std::array<unsigned, 6> quarters{20, 12, 8, 6, 5, 4};

/// Less than the goal's recorded cost if a state on the way has become cheaper since.
template <class Sum>
Sum cost_along_parents(Frontier<Sum>& frontier, KeyTable::Id goal) {
  const std::vector<KeyTable::Id> chain = frontier.ancestry(goal);
  Sum total = 0;
  for (std::size_t i = chain.size() - 1; i > 0; --i) {
    Sum cheapest = dead_end<Sum>;
    frontier.for_each_edge(chain[i], [&](KeyTable::Id child, Sum cost) {
      cheapest = child == chain[i - 1] ? std::min(cheapest, cost) : cheapest;
    });
    total = add(total, cheapest);
  }
  return total;
}

template <class Sum>
void improve_until_optimal(Search& search) {
  Outcome& outcome = search.outcome;
  std::size_t round = 0;
  Frontier<Sum> frontier(search, search.spec, quarters[round]);
  Sum best = outcome.value ? std::get<Sum>(*outcome.value) : dead_end<Sum>, proven = 0;
  const auto prove = [&] {
    proven = std::min(best, std::max(proven, frontier.least_open_total()));
    if (proven != dead_end<Sum>) outcome.bound = proven;
  };
  try {
    for (auto id = frontier.peek(); id != frontier.none; id = frontier.peek()) {
      if (!cheaper(frontier[id].cost + frontier[id].estimate, best)) {
        frontier.close(id);
      } else if (!frontier[id].is_goal) {
        frontier.expand(id);
      } else {
        frontier.close(id);
        frontier.poll();
        outcome.line = frontier.space().realize(frontier.path_to(id));
        outcome.value = best = cost_along_parents(frontier, id);
        prove();
        search.report_improvement();
        if (round + 1 < quarters.size()) frontier.reweigh(quarters[++round]);
      }
    }
    frontier.poll();
  } catch (const LimitReached& reached) {
    // Out of memory, a state may be half recorded.
    if (reached.limit != Limit::memory) prove();
    throw;
  }
  if (outcome.value)
    outcome.finish(best);
  else
    outcome.status = Status::unsolvable;
}

}  // namespace

void anytime(Search& search) {
  with_sum_type(search, [&]<class Sum>() { improve_until_optimal<Sum>(search); });
}

extern constinit const Strategy anytime_strategy{
    .about = {.name = "anytime",
              .summary = "some path soon, then better ones until the best",
              .exact = true,
              .improves = true},
    .obstacle = needs_heuristic,
    .search = anytime,
    .uses_heuristic = true,
};

}  // namespace wend::detail
