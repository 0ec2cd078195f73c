// Every optimal path, or their exact number.
//
// A best-first search goes on past the first goal until nothing as cheap is open. Each state of an optimal path then
// has its true cost, and those paths are the ones whose every move is tight: it costs just what its ends differ by.

#include "frontier.hpp"
#include "run/negative_costs.hpp"
#include "search/estimate_check.hpp"
#include "walk/fold/tight_graph.hpp"
#include "wend/search/strategy.hpp"
#include "wend/walk/fold/fold.hpp"

namespace wend::detail {
namespace {

template <class Sum>
using AllPathsRun = Run<Sum, Needs::heuristic>;

/// Returns the optimal cost, or `dead_end`.
template <class Sum>
Sum close_all_as_cheap(const Search& search, Frontier<AllPathsRun<Sum>>& frontier) {
  Sum best = dead_end<Sum>;
  for (auto node = frontier.peek(); node && !cheaper(best, frontier.total(*node)); node = frontier.peek()) {
    if (frontier.reached.is_goal(*node)) {
      if (best == dead_end<Sum> && has_estimates(search))
        check_estimates(search, frontier.reached.space().realize(frontier.reached.path_to(*node).states));
      best = std::min(best, frontier.reached.cost(*node));
      frontier.close_first();
    } else {
      frontier.expand_first();
    }
  }
  return best;
}

/// False if it must be done again without symmetry: among classes of states, a path that visits no state twice may
/// well visit a class twice.
template <class Sum>
bool report_optimal_paths(Search& search, const SpaceSpec& spec) {
  Search in_these_keys = search;
  in_these_keys.spec = spec;
  AllPathsRun<Sum> run(in_these_keys);
  Frontier frontier(run);
  const Sum best = close_all_as_cheap<Sum>(in_these_keys, frontier);
  run.recorder().poll();
  if (best == dead_end<Sum>) {
    search.outcome.status = Status::unsolvable;
    return true;
  }
  if (!search.is_sound()) confirm_optimal(in_these_keys, best);
  const auto is_tight = [&](KeyView key, Sum total) {
    const auto& reached = frontier.reached;
    const Node node{reached.table().find(key)};
    if (node.id == KeyTable::none || cheaper(reached.cost(node), total)) return false;
    return reached.is_goal(node) || (reached.was_expanded(node) && !reached.is_open(node));
  };
  TightGraph graph(search, spec, std::optional(best), FunctionRef<bool(KeyView, Sum)>(is_tight));
  if (spec.symmetric != search.spec.symmetric && graph.has_cycle()) return false;
  graph.report(best);
  return true;
}

}  // namespace

void optimal_paths(Search& search) {
  if (counts_every_path(search.request)) {
    if (search.traits().has(Hook::reversible))
      throw NotApplicable("--every-path needs moves that cannot be taken back");
    throw Unsuited(search.outcome.strategy + " counts only the cheapest paths; --every-path needs dp");
  }
  SpaceSpec merged = search.spec;
  merged.symmetric |=
      search.traits().has(Hook::canonical) && search.request.job == Job::count && !search.options().max_solutions;
  with_sum_type(search, [&]<class Sum>() {
    if (!report_optimal_paths<Sum>(search, merged)) report_optimal_paths<Sum>(search, search.spec);
  });
}

}  // namespace wend::detail
