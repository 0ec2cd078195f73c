#include "negative_costs.hpp"

#include <algorithm>

#include "search/trial.hpp"
#include "wend/run/run.hpp"

namespace wend::detail {
namespace {

/// Expands, cheapest first, every state that its estimate does not rule out. With no estimate that is all of them.
template <class Sum>
void expand_all_that_may_tie(Search& search, Sum best) {
  Run<Sum, Needs::heuristic> run(search);
  auto reached = run.reached();
  auto open = run.template queue<Sum>();
  const auto add = [&](Node node) {
    const Sum total = reached.cost(node) + reached.estimate(node);
    const bool may_matter = search.request.job == Job::solve ? cheaper(total, best) : !cheaper(best, total);
    if (may_matter || search.spec.heuristic.kind == HeuristicChoice::none) open.push(reached.cost(node), node);
  };
  std::ranges::for_each(reached.starts(), add);
  while (!open.empty())
    if (const Node node = open.pop(); reached.is_open(node) && !reached.is_goal(node)) reached.relax(node, add);
  run.recorder().poll();
}

void look_for_negative_cost(const Search& search, Budget& budget, const Amount& best) {
  Search look = search.under(budget, search.outcome);
  if (look.spec.heuristic.kind == HeuristicChoice::none) look.spec.heuristic = search.traits().plain_heuristic().choice;
  look.spec.heuristic.keeps_sign = true;
  look.spec.observed = false;
  look.tracer = nullptr;
  std::visit([&](auto total) { expand_all_that_may_tie(look, total); }, best);
}

/// A search that asks no heuristic cannot see whether the puzzle's is negative. So a guided search is given as many
/// states as that one took, which is enough unless it came from both ends.
bool meets_negative_estimate(const Search& search, const Amount& best) {
  constexpr std::uint64_t fewest_states = 1 << 10;
  const Budget::Setup setup(search.budget);
  const Quota quota{.states = fewest_states + search.budget.counts().generated, .is_counted = false};
  const auto look = [&](Budget& budget, Outcome& /*unused*/) { look_for_negative_cost(search, budget, best); };
  try {
    if (Trial(search.budget, quota, look).finish().limit == Limit::none) return false;
  } catch (const NegativeCost&) {
    throw;
  } catch (const std::exception&) {
    return search.outcome.has_negative_estimate;  // The search itself had no need of the heuristic.
  }
  return search.outcome.has_negative_estimate;
}

}  // namespace

void confirm_optimal(const Search& search, const Amount& best) {
  const bool is_known = search.traits().declares_negative_costs || search.outcome.has_negative_estimate;
  if (!is_known && !meets_negative_estimate(search, best)) return;
  search.budget.set_stored(0);
  look_for_negative_cost(search, search.budget, best);
}

}  // namespace wend::detail
