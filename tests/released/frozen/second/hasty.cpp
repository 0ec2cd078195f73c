// wend solve PUZZLE INPUT --strategy hasty.cpp:weight=3      run it on any puzzle with a heuristic
// wend compare PUZZLE INPUT --strategy astar,hasty.cpp      beside others
// wend check PUZZLE INPUT --strategy hasty.cpp              look for mistakes

#include <wend/strategy.hpp>

// Best first, trusting the estimate more than the cost so far. Replace this search with your own.
struct Hasty {
  // Say `.exact = true` if it always finds the best solution, and call run.prove_optimal() when it has.
  static constexpr wend::About about{.name = "hasty", .summary = "best first, in a hurry", .exact = false};

  double weight = 2;
  void parameters(wend::Parameters& list) { list.add("weight", weight, "how many times the estimate counts", 0, 1000); }

  // wend::PathProblem here would take puzzles without a heuristic too.
  template <wend::Informed Run>
  void operator()(Run& run) const {
    auto reached = run.reached();              // each state once, as a node, with the cheapest way known to it
    auto open = run.template queue<double>();  // nodes, the lowest priority first
    const auto push = [&](wend::Node node) { open.push(reached.cost(node) + weight * run.estimate(node), node); };

    for (const wend::Node start : reached.starts()) push(start);
    while (!open.empty()) {
      const wend::Node node = open.pop();
      if (!reached.is_open(node)) continue;  // it was queued twice, and has been expanded
      if (run.is_goal(node)) return run.offer(reached.path_to(node));
      reached.relax(node, push);  // calls push for each child that is new, or now cheaper to reach
    }
    run.prove_unsolvable();
  }
};

WEND_STRATEGY(Hasty);
