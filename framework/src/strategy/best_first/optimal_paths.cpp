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

template <class Sum>
using AllPathsRun = Run<Sum, Needs::heuristic>;

/// Returns the optimal cost, or `dead_end`.
template <class Sum>
Sum close_all_as_cheap(Frontier<AllPathsRun<Sum>>& frontier) {
  Sum best = dead_end<Sum>;
  for (auto node = frontier.peek(); node && !cheaper(best, frontier.total(*node)); node = frontier.peek()) {
    if (frontier.reached.is_goal(*node)) {
      best = std::min(best, frontier.reached.cost(*node));
      frontier.close_first();
    } else {
      frontier.expand_first();
    }
  }
  return best;
}

template <class Sum>
void keep_tight_moves(Reached<Sum, Space>& reached, Sum best, TightGraph& graph) {
  for (Node node; node.id < reached.size(); ++node.id) {
    const Sum cost = reached.cost(node);
    if (reached.was_expanded(node) && !reached.is_open(node)) {
      reached.for_each_edge(node, [&](Node child, Sum step) {
        if (child != node && !cheaper(reached.cost(child), add_capped(cost, step))) graph.add_edge(child.id);
      });
    }
    graph.add_state(node.id < reached.roots(), reached.is_goal(node) && !cheaper(best, cost));
  }
}

}  // namespace

void optimal_paths(Search& search) {
  with_sum_type(search, [&]<class Sum>() {
    Outcome& outcome = search.outcome;
    AllPathsRun<Sum> run(search);
    Frontier frontier(run);
    const Sum best = close_all_as_cheap<Sum>(frontier);
    run.proceedings().poll();
    if (best == dead_end<Sum>) {
      outcome.status = Status::unsolvable;
      return;
    }
    TightGraph graph(search.budget);
    keep_tight_moves(frontier.reached, best, graph);
    outcome.value = best;
    if (search.request.job == Job::count && !search.options().max_solutions) {
      outcome.count = graph.count_paths();
    } else {
      std::uint64_t found = 0;
      graph.for_each_path([&](std::span<const Id> states, const std::vector<std::uint32_t>& ties) {
        KeyPath path{Keys(), ties};
        for (const Id id : states) path.keys.add(frontier.reached.table().key(id));
        return search.report_solution(frontier.reached.space().realize(path), best, found);
      });
    }
    outcome.finish(best);
  });
}

}  // namespace wend::detail
