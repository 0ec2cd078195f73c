// An exact strategy: textbook A*, with ties going to the lower estimate. It claims the role of best-first search.
//
//   wend solve sliding-tiles '8 6 7 2 5 4 3 0 1' --strategy plain_astar.cpp

#include <wend/strategy.hpp>

struct PlainAStar {
  static constexpr wend::About about{.name = "plain-astar", .exact = true, .role = wend::Role::best_first};

  template <wend::Informed Run>
  void operator()(Run& run) const {
    using Cost = typename Run::Cost;
    auto reached = run.reached();
    auto open = run.template queue<std::pair<Cost, Cost>>();
    const auto push = [&](wend::Node node) {
      open.push({reached.cost(node) + run.estimate(node), run.estimate(node)}, node);
    };
    for (const wend::Node start : reached.starts()) push(start);
    while (!open.empty()) {
      const wend::Node node = open.pop();
      if (!reached.is_open(node)) continue;  // It was queued again by a cheaper path, and has been expanded.
      if (run.is_goal(node)) {
        run.offer(reached.path_to(node));
        break;
      }
      reached.relax(node, push);
    }
    run.prove_optimal();  // With no offer, this says that there is no solution.
  }
};

WEND_STRATEGY(PlainAStar);
