// Every state that can be reached, in order of its least cost from a start. Goals play no part.

#include "frontier.hpp"
#include "wend/strategy/kernels.hpp"

namespace wend::detail {
namespace {

template <class Sum>
void visit_by_cost(Search& search) {
  SpaceSpec spec = search.spec;
  spec.any_sign = false;
  Run<Sum, Needs::heuristic> run(search, spec);
  Frontier frontier(run);
  Outcome& outcome = search.outcome;
  Charge sizes(search.budget);
  Sum last = 0;
  while (const std::optional<Node> node = frontier.peek()) {
    const Sum cost = frontier.total(*node);
    if (outcome.layers.empty() || cheaper(last, cost)) {
      sizes.raise_to(3 * outcome.layers.capacity() * sizeof(std::uint64_t));
      outcome.layers.push_back(0);
      last = cost;
    }
    ++outcome.layers.back();
    search.request.listener->distance(cost);
    frontier.expand_first();
  }
  run.recorder().poll();
  outcome.count = std::to_string(frontier.reached.size());
  outcome.status = Status::solved;
  outcome.optimal = true;
}

struct ExploreByCost {
  static constexpr About about{.name = "dijkstra", .exact = true, .explores = true};

  static void search(Search& search) {
    with_sum_type(search, [&]<class Sum>() { visit_by_cost<Sum>(search); });
  }
};

}  // namespace

extern constinit const Strategy explore_by_cost = erased_strategy<ExploreByCost>();

}  // namespace wend::detail
