// Beam search: some path, by keeping at each depth only the `width` states of the least cost plus estimate.
//
// Serves any path puzzle, and a heuristic may be a guess. It proves nothing of the path's cost. Running out of states
// is a limit, unless none was ever dropped.

#include <algorithm>

#include "wend/engine/strategy_value.hpp"

namespace wend::detail {
namespace {

struct Beam {
  static constexpr About about{.name = "beam", .summary = "some path, keeping the most promising states of each depth", .needs = Needs::heuristic_if_any};
  std::size_t width = 1000;

  void parameters(Parameters& list) { list.add("width", width, "states kept at each depth", 1); }

  template <class Run>
  void operator()(Run& run) const {
    auto reached = run.reached();
    auto layer = run.template vector<Node>(), next = layer;
    next.assign(reached.starts().begin(), reached.starts().end());
    const auto total = [&](Node node) { return reached.cost(node) + run.estimate(node); };
    const auto merit = [&](Node node) { return std::tuple(total(node), run.estimate(node), node); };
    bool has_dropped = false;
    while (!next.empty()) {
      for (const Node node : next)
        if (run.is_goal(node)) run.offer(reached.path_to(node));
      std::erase_if(next, [&](Node node) { return !reached.is_open(node) || (run.best() && total(node) >= *run.best()); });
      std::ranges::sort(next, {}, merit);
      next.erase(std::unique(next.begin(), next.end()), next.end());
      has_dropped |= next.size() > width;
      layer.assign(next.begin(), next.begin() + static_cast<std::ptrdiff_t>(std::min(next.size(), width)));
      next.clear();
      for (const Node node : layer) reached.expand(node, [&](Node child, bool /*is_new*/) { next.push_back(child); });
    }
    if (run.best()) return;
    if (has_dropped) run.give_up(Limit::width);
    run.prove_unsolvable();
  }
};

}  // namespace

extern constinit const Strategy beam_strategy = erased_strategy<Beam>();

}  // namespace wend::detail
