// MM: a cheapest path, by a search from both ends that meets in the middle (Holte, Felner, Sharon and Sturtevant,
// 2016).
//
// Each side takes its states by the greater of g + h and 2g, so neither expands one that lies more than half the way to
// the other. The backward side's h comes from `heuristic_between`. An estimate that is missing is 0, and with neither
// this is MM0.

#include <algorithm>
#include <optional>
#include <utility>

#include "wend/run/strategy_value.hpp"

namespace {

/// The states that one side has reached, and its open ones in the three orders that bound the cost of a solution.
template <class Run>
class SearchFromOneEnd {
  using Cost = typename Run::Cost;

 public:
  SearchFromOneEnd(Run& run, wend::Direction direction)
      : reached(run.reached(direction)),
        run_(run),
        by_priority_(run.template queue<std::pair<Cost, Cost>>()),
        by_total_(run.template queue<Cost>()),
        by_cost_(run.template queue<Cost>()),
        expanded_(run.counter(direction == wend::Direction::forward ? "forward" : "backward")) {
    for (const wend::Node start : reached.starts()) push(start);
  }

  /// Drops the closed states from the front of each queue. The next four need it to be true.
  bool has_open_state() { return skip_closed(by_priority_) && skip_closed(by_total_) && skip_closed(by_cost_); }

  std::pair<Cost, Cost> least_priority() { return by_priority_.top_priority(); }
  Cost least_total() { return by_total_.top_priority(); }
  Cost least_cost() { return by_cost_.top_priority(); }

  /// Calls `improved(child)` for each child that is now cheaper to reach.
  void expand_first(auto improved) {
    reached.relax(by_priority_.pop(), [&](wend::Node child) {
      push(child);
      improved(child);
    });
    ++expanded_;
  }

  decltype(std::declval<Run&>().reached()) reached;

 private:
  void push(wend::Node node) {
    const Cost cost = reached.cost(node), total = cost + reached.estimate(node);
    by_priority_.push({std::max(total, run_.add(cost, cost)), cost}, node);
    by_total_.push(total, node);
    by_cost_.push(cost, node);
  }

  bool skip_closed(auto& queue) {
    while (!queue.empty() && !reached.is_open(queue.top())) queue.pop();
    return !queue.empty();
  }

  Run& run_;
  wend::Queue<std::pair<Cost, Cost>> by_priority_;
  wend::Queue<Cost> by_total_, by_cost_;
  std::uint64_t& expanded_;
};

struct MeetInTheMiddle {
  static constexpr wend::About about{.name = "mm",
                                     .summary = "from both ends, guided to meet in the middle",
                                     .exact = true,
                                     .needs = wend::Needs::heuristic_if_any,
                                     .searches_backward = true};

  template <class Run>
  void operator()(Run& run) const {
    using Cost = typename Run::Cost;
    SearchFromOneEnd forward(run, wend::Direction::forward), backward(run, wend::Direction::backward);
    Cost best = wend::dead_end<Cost>, cheapest_move = 0;
    const bool has_equal_costs = run.facts().equal_costs;

    const auto meet = [&](std::optional<wend::Node> head, std::optional<wend::Node> tail) {
      if (!head || !tail) return;
      const Cost cost = run.add(forward.reached.cost(*head), backward.reached.cost(*tail));
      if (cost >= best) return;
      run.offer(forward.reached.path_to(*head), backward.reached.path_to(*tail));
      best = *run.best();
    };
    const auto meet_ahead = [&](wend::Node node) {
      if (has_equal_costs && cheapest_move == 0) cheapest_move = forward.reached.cost(node);
      meet(node, backward.reached.find(forward.reached, node));
    };
    const auto meet_behind = [&](wend::Node node) { meet(forward.reached.find(backward.reached, node), node); };

    for (const wend::Node start : forward.reached.starts()) meet_ahead(start);
    for (Cost proven = 0; forward.has_open_state() && backward.has_open_state();) {
      const auto ahead = forward.least_priority(), behind = backward.least_priority();
      const Cost apart = run.add(run.add(forward.least_cost(), backward.least_cost()), cheapest_move);
      // No path that has yet to be found costs less than any of these.
      const Cost bound =
          std::max({std::min(ahead, behind).first, forward.least_total(), backward.least_total(), apart});
      if (best <= bound) break;
      if (bound > proven) run.prove_bound(proven = bound);
      if (ahead <= behind)
        forward.expand_first(meet_ahead);
      else
        backward.expand_first(meet_behind);
    }
    run.prove_optimal();
  }
};

}  // namespace

namespace wend::detail {
extern constinit const Strategy mm_strategy = erased_strategy<MeetInTheMiddle>();
}
