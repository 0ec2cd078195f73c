// Every optimal path, or their exact number.
//
// A best-first search goes on past the first goal until nothing as cheap is open. Each state of an optimal path then
// has its true cost, and those paths are the ones whose every move is tight: it costs just what its ends differ by.

#include "frontier.hpp"
#include "tight_graph.hpp"
#include "wend/engine/registry.hpp"

namespace wend::detail {
namespace {

using Id = KeyTable::Id;

/// Returns the optimal cost, or `dead_end`.
template <class Sum>
Sum close_all_as_cheap(Frontier<Sum>& frontier) {
  Sum best = dead_end<Sum>;
  for (Id id = frontier.peek(); id != frontier.none && !cheaper(best, frontier[id].cost + frontier[id].estimate);
       id = frontier.peek()) {
    if (frontier[id].is_goal)
      best = std::min(best, frontier[id].cost), frontier.close(id);
    else
      frontier.expand(id);
  }
  frontier.poll();
  return best;
}

template <class Sum>
void keep_tight_moves(Frontier<Sum>& frontier, Sum best, TightGraph& graph) {
  for (Id id = 0; id < frontier.table().size(); ++id) {
    const auto node = frontier[id];
    const bool closed = !node.is_open && node.estimate != dead_end<Sum>;
    if (closed && !node.is_goal) {
      frontier.for_each_edge(id, [&](Id child, Sum cost) {
        if (child != id && !cheaper(frontier[child].cost, add(node.cost, cost))) graph.add_edge(child);
      });
    }
    graph.add_state(node.parent == frontier.none, node.is_goal && !cheaper(best, node.cost));
    if (id % 1024 == 0) frontier.poll();
  }
}

}  // namespace

void optimal_paths(Search& search) {
  with_sum_type(search, [&]<class Sum>() {
    Outcome& outcome = search.outcome;
    Frontier<Sum> frontier(search, search.spec);
    const Sum best = close_all_as_cheap(frontier);
    if (best == dead_end<Sum>) {
      outcome.status = Status::unsolvable;
      return;
    }
    TightGraph graph(search.budget);
    keep_tight_moves(frontier, best, graph);
    outcome.value = best;
    if (search.request.job == Job::count && !search.options().max_solutions) {
      outcome.count = graph.count_paths();
    } else {
      std::uint64_t found = 0;
      graph.for_each_path([&](std::span<const Id> states, const std::vector<std::uint32_t>& ties) {
        KeyPath path{Keys(), ties};
        for (const Id id : states) path.keys.add(frontier.table().key(id));
        return search.report_solution(frontier.space().realize(path), best, found);
      });
    }
    outcome.finish(best);
  });
}

}  // namespace wend::detail
