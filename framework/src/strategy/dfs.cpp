// Depth-first search: some path, by always going on from the newest state.
//
// Serves any path puzzle. Stores every state it reaches, so it ends on a finite space, and proves nothing of the
// path's cost. In an endless space it may never turn back.

#include <algorithm>

#include "wend/run/strategy_value.hpp"

namespace wend::detail {
namespace {

struct DepthFirst {
  static constexpr About about{.name = "dfs", .summary = "depth first: some path, visiting no state twice"};

  template <class Run>
  void operator()(Run& run) const {
    auto reached = run.reached();
    auto stack = run.template vector<Node>();
    stack.assign(reached.starts().rbegin(), reached.starts().rend());
    for (std::size_t fresh = 0; !stack.empty();) {
      // A goal is taken as soon as it is seen, before its elder siblings are searched.
      for (std::size_t i = stack.size(); i-- > fresh;)
        if (run.is_goal(stack[i])) return run.offer(reached.path_to(stack[i]));
      const Node node = stack.back();
      stack.pop_back();
      fresh = stack.size();
      reached.expand(node, [&](Node child, bool is_new) {
        if (is_new) stack.push_back(child);
      });
      std::reverse(stack.begin() + static_cast<std::ptrdiff_t>(fresh), stack.end());
    }
    run.prove_unsolvable();
  }
};

}  // namespace

extern constinit const Strategy dfs_strategy = erased_strategy<DepthFirst>();

}  // namespace wend::detail
