#pragma once

// A*, as a user would write it from the manual.

#include <wend/strategy.hpp>

struct OwnAStar {
  static constexpr wend::About about{.name = "own-astar", .exact = true};

  template <wend::Informed Run>
  void operator()(Run& run) const {
    auto reached = run.reached();
    auto open = run.template queue<typename Run::Cost>();
    const auto push = [&](wend::Node node) { open.push(reached.cost(node) + run.estimate(node), node); };
    for (const wend::Node start : reached.starts()) push(start);
    while (!open.empty() && !run.best()) {
      const wend::Node node = open.pop();
      if (run.is_goal(node))
        run.offer(reached.path_to(node));
      else if (reached.is_open(node))
        reached.relax(node, push);
    }
    run.prove_optimal();
  }
};
