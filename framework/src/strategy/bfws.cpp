// Best-first width search (Lipovetzky and Geffner, 2017): the most novel state first, and then the least estimate.
//
// Novelty is measured among the states with the same estimate. No state is dropped, so it finds a solution if there is
// one.

#include <bit>
#include <cstdint>
#include <optional>
#include <tuple>

#include "novelty.hpp"
#include "wend/run/strategy_value.hpp"

namespace {

struct BestFirstWidth {
  static constexpr wend::About about{.name = "bfws",
                                     .summary = "some path, by the states that show something new",
                                     .needs = wend::Needs::heuristic_if_any,
                                     .encodings = wend::Suits::hashing,
                                     .role = wend::Role::width};
  bool pairs = true;

  void parameters(wend::Parameters& list) { list.add("pairs", pairs, "whether a new pair of values is novel too"); }

  static const char* obstacle(const wend::Facts& puzzle) {
    return puzzle.has(wend::Hook::fields) ? nullptr : "a state has no features; add `fields()`";
  }

  template <class Run>
  void operator()(Run& run) const {
    auto reached = run.reached();
    auto open = run.template queue<std::tuple<int, typename Run::Cost, std::uint32_t>>();
    wend::detail::Novelty novelty(run, pairs);
    std::optional<wend::Node> goal;
    const auto consider = [&](wend::Node node, bool is_new) {
      if (!is_new) return;
      if (reached.is_goal(node)) goal = node;
      const auto estimate = reached.estimate(node);
      const int novel = novelty.of(run.features(reached.state(node)), std::bit_cast<std::uint64_t>(estimate));
      open.push({novel, estimate, node.id}, node);
    };
    for (const wend::Node start : reached.starts()) consider(start, true);
    while (!goal && !open.empty()) reached.expand(open.pop(), consider);
    if (!goal) return run.prove_unsolvable();
    run.offer(reached.path_to(*goal));
  }
};

}  // namespace

namespace wend::detail {
extern constinit const Strategy bfws_strategy = erased_strategy<BestFirstWidth>();
}
