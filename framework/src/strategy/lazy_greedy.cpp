// Greedy search with deferred evaluation and preferred moves (Richter and Helmert, 2009).
//
// A move waits under its parent's estimate, and its child is made and estimated only when its turn comes. Several
// orders take turns (Röger and Helmert, 2010): one for each heuristic, and one by novelty. Each has a queue of all the
// moves and another of the preferred ones, which gets extra turns whenever an estimate is the least so far.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <deque>
#include <optional>
#include <tuple>
#include <vector>

#include "novelty.hpp"
#include "wend/run/strategy_value.hpp"

namespace {

/// The moves that wait, in several orders.
template <class Run>
class Alternation {
 public:
  using Priority = std::tuple<int, typename Run::Cost, typename Run::Cost>;
  /// Those from `first` to before `end`, among the moves of a node.
  struct Moves {
    wend::Node from;
    std::uint32_t first, end;
  };

  Alternation(Run& run, std::size_t orders) {
    for (std::size_t i = 0; i < 2 * orders; ++i) queues_.emplace_back(run);
  }

  void push(std::size_t order, const Priority& priority, wend::Node node, std::span<const int> moves) {
    const auto count = static_cast<std::uint32_t>(moves.size());
    if (count != 0) queues_[2 * order].moves.push({priority, age_++}, {node, 0, count});
    for (std::uint32_t move = 0; move < count; ++move)
      if (moves[move] > 0) queues_[2 * order + 1].moves.push({priority, age_++}, {node, move, move + 1});
  }

  void push_last(wend::Node node, std::size_t count) {
    if (count != 0) queues_[0].moves.push({{1, 0, 0}, age_++}, {node, 0, static_cast<std::uint32_t>(count)});
  }

  void boost_preferred(int turns) {
    for (std::size_t i = 1; i < queues_.size(); i += 2) queues_[i].turns -= turns;
  }

  /// One move, from the queue that has had the fewest turns. Each of all the moves is in the first queue.
  std::optional<Moves> pop() {
    if (queues_[0].moves.empty()) return std::nullopt;
    Queue& queue = *std::ranges::min_element(queues_, {},
                                             [](const Queue& one) { return std::pair(one.moves.empty(), one.turns); });
    ++queue.turns;
    const auto priority = queue.moves.top_priority();
    const Moves moves = queue.moves.pop();
    if (moves.first + 1 < moves.end) queue.moves.push(priority, {moves.from, moves.first + 1, moves.end});
    return moves;
  }

 private:
  using AgedPriority = std::pair<Priority, std::uint64_t>;  // Among equals the oldest is first.
  struct Queue {
    explicit Queue(Run& run) : moves(run.template queue<AgedPriority, Moves>()) {}

    decltype(std::declval<Run&>().template queue<AgedPriority, Moves>()) moves;
    std::int64_t turns = 0;
  };

  std::deque<Queue> queues_;
  std::uint64_t age_ = 0;
};

struct LazyGreedy {
  static constexpr wend::About about{.name = "lazy-greedy",
                                     .summary = "some path, with few estimates and preferred moves first",
                                     .encodings = wend::Suits::hashing,
                                     .role = wend::Role::lazy_greedy};
  int boost = 100;
  bool guesses = true, novelty = true;

  void parameters(wend::Parameters& list) {
    list.add("boost", boost, "the extra turns of the preferred moves after each new least estimate", 0, 1'000'000);
    list.add("guesses", guesses, "whether the puzzle's other guesses get turns too");
    list.add("novelty", novelty, "whether novel states get turns too, given fields");
  }

  template <wend::Informed Run>
  void operator()(Run& run) const {
    using Cost = typename Run::Cost;
    auto reached = run.reached();
    const auto others = guesses ? run.other_guesses() : std::vector<typename Run::Estimator>();
    std::vector<Cost> estimates(1 + others.size()), least(estimates.size(), wend::dead_end<Cost>);
    const bool has_novelty = novelty && run.facts().has(wend::Hook::fields);
    wend::detail::Novelty novel(run, true);
    Alternation open(run, estimates.size() + (has_novelty ? 1 : 0));

    const auto expand = [&](wend::Node node) {
      const auto state = reached.state(node);
      estimates[0] = reached.estimate(node);
      for (std::size_t i = 1; i < estimates.size(); ++i) estimates[i] = others[i - 1](state);
      const std::span<const int> moves = reached.list_moves(node);
      // What a guess takes for a dead end is shown as a vast estimate.
      if (std::ranges::max(estimates) > wend::dead_end<Cost> / 4) return open.push_last(node, moves.size());
      if (!std::ranges::equal(estimates, least, std::greater_equal())) open.boost_preferred(boost);
      std::uint64_t group = 0;
      for (std::size_t i = 0; i < estimates.size(); ++i) {
        least[i] = std::min(least[i], estimates[i]);
        open.push(i, {0, estimates[i], 0}, node, moves);
        group = std::rotl(group, 21) ^ std::bit_cast<std::uint64_t>(estimates[i]);
      }
      if (has_novelty)
        open.push(estimates.size(), {novel.of(run.features(state), group), estimates.back(), estimates[0]}, node,
                  moves);
    };

    for (const wend::Node start : reached.starts()) {
      if (reached.is_goal(start)) return run.offer(reached.path_to(start));
      expand(start);
    }
    while (const auto move = open.pop()) {
      const std::optional<wend::Node> child = reached.make_move(move->from, move->first);
      if (!child) continue;
      if (reached.is_goal(*child)) return run.offer(reached.path_to(*child));
      expand(*child);
    }
    run.prove_unsolvable();
  }
};

}  // namespace

namespace wend::detail {
extern constinit const Strategy lazy_greedy_strategy = erased_strategy<LazyGreedy>();
}
