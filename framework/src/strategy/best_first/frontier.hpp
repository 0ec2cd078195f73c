#pragma once

// Best-first search under some order.

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "search/trace/tracer.hpp"
#include "store/compaction.hpp"
#include "wend/run/strategy_value.hpp"

namespace wend::detail {

/// Which of the open states of equal priority comes first. With `any` it is whichever is quickest to find.
enum class Ties : std::uint8_t { any, low_estimate, high_estimate, first_in, last_in };

/// States come by their cost so far plus `weight` times their estimate, or when greedy by their estimate alone.
struct Order {
  double weight = 1;
  bool is_greedy = false;
  Ties ties = Ties::any;
};

/// The states that have been reached, and those of them that are open, in order.
template <class Run>
class Frontier {
 public:
  using Cost = typename Run::Cost;

  explicit Frontier(Run& run, Order order = {}, auto... direction)
      : reached(run.reached(direction...)),
        open_(run.template queue<Cost>()),
        order_(order),
        tracer_(run.recorder().search().tracer) {
    const Search& search = run.recorder().search();
    // A state that is left out shows no negative estimate, and a rule for ties must see each state through.
    heeds_early_goals_ = !search.traits().signed_estimates && order.ties == Ties::any;
    is_breadth_first_ = search.spec.heuristic.kind == HeuristicChoice::none && search.instance.equal_costs();
    if (order.ties != Ties::any) open_.heed_ties();
    for (const Node start : reached.starts()) push_and_trace(start);
  }

  /// The open state that comes first.
  std::optional<Node> peek() {
    for (; !open_.empty(); open_.pop())
      if (const Node node = open_.top(); reached.is_open(node)) return node;
    return std::nullopt;
  }

  /// Removes the state that `peek` gave, without expanding it.
  void close_first() { reached.close(open_.pop(), PruneReason::bound); }

  /// Expands the state that `peek` gave, and calls `improved(child)` for each that is now cheaper to reach.
  void expand_first(auto improved) {
    reached.relax(open_.pop(), [&](Node child, bool is_new) {
      // A cheaper way changes nothing that a greedy order sees.
      if (is_new || !order_.is_greedy)
        push_and_trace(child);
      else if (tracer_ != nullptr) [[unlikely]]
        trace_cheaper_way(child);
      improved(child);
    });
  }
  void expand_first() {
    expand_first([](Node) {});
  }

  /// Expands the state that `peek` gave and some that follow it, stopping short of any goal. A batch stays a small
  /// share of the open states, so that few are expanded before their turn, and then again by a cheaper way. Under a
  /// rule for ties, or a tracer, it is the one state.
  void expand_batch() {
    if constexpr (requires { reached.trace(); }) {
      if (tracer_ != nullptr) [[unlikely]]
        return expand_first();
    }
    const std::size_t waiting = order_.ties == Ties::any ? open_.size() : 0;
    const std::size_t most = std::min(1 + waiting / 64, std::clamp<std::size_t>(waiting / 256, 16, most_in_batch));
    std::size_t size = 0;
    while (size < most && !open_.empty() && close_next(most - size, size)) {
    }
    reached.relax({batch_.data(), size}, [&](Node child) {
      push(child);
      if (reached.is_goal(child)) [[unlikely]]
        note_goal(child);
    });
  }

  /// A goal that a batch has reached, if no other can cost less. `first` is what `peek` gave.
  std::optional<Node> proven_goal(Node first) const {
    return goal_ && (is_breadth_first_ || reached.cost(*goal_) <= total(first)) ? goal_ : std::nullopt;
  }

  void reorder(Order order) {
    order_ = order;
    open_.clear();
    if (tracer_ != nullptr) tracer_->pass({.bound = tracer_->search().outcome.bound}, true);
    for (Node node; node.id < reached.size(); ++node.id) {
      if (!reached.is_open(node)) continue;
      if (tracer_ != nullptr) reached.trace().requeue(node);
      push_and_trace(node);
    }
  }

  Cost total(Node node) const { return reached.cost(node) + reached.estimate(node); }

  /// No path that has yet to be found costs less than this.
  Cost least_open_total() const {
    Cost least = dead_end<Cost>;
    for (Node node; node.id < reached.size(); ++node.id)
      if (reached.is_open(node)) least = std::min(least, total(node));
    return least;
  }

  std::size_t waiting() const { return open_.size(); }

  decltype(std::declval<Run&>().reached()) reached;

 private:
  static constexpr std::size_t most_in_batch = 128;

  /// Takes up to `count` entries off the queue, and adds to the batch of `size` those that are open. False at a
  /// goal, which is put back with the rest.
  bool close_next(std::size_t count, std::size_t& size) {
    // Bare numbers, since an array of nodes would be cleared at each call.
    std::array<std::uint32_t, most_in_batch> taken;
    count = std::min(count, open_.size());
    for (std::size_t i = 0; i < count; ++i) taken[i] = open_.pop().id;
    const auto id_at = [&](std::size_t i) { return taken[i]; };
    const auto is_open = [&](std::uint32_t id) { return reached.is_open({id}); };
    const std::uint32_t* end = compact<most_in_batch>(0, count, id_at, is_open, taken.data());
    for (const std::uint32_t* id = taken.data(); id != end; ++id) {
      const Node node{*id};
      if (reached.is_goal(node)) [[unlikely]] {
        while (end != id) push({*--end});
        return false;
      }
      if (!reached.is_open(node)) continue;  // It was there twice.
      reached.withdraw(node);
      batch_[size++] = node;
    }
    return true;
  }

  void note_goal(Node node) {
    if (!heeds_early_goals_ || (goal_ && reached.cost(*goal_) < reached.cost(node))) return;
    goal_ = node;
    if constexpr (requires { reached.set_ceiling(0); }) reached.set_ceiling(reached.cost(node));
  }

  void push_and_trace(Node node) {
    const Cost priority = push(node);
    if (tracer_ != nullptr) [[unlikely]]
      trace_priority(*tracer_, node, priority);
  }

  /// The state keeps its place in the queue, if it still has one.
  void trace_cheaper_way(Node node) {
    trace_priority(*tracer_, node, reached.estimate(node));
    if (reached.was_expanded(node)) reached.trace().close(node, PruneReason::duplicate);
  }

  /// Returns its priority.
  Cost push(Node node) {
    const Cost estimate = reached.estimate(node);
    Cost priority = order_.is_greedy ? estimate : total(node);
    if (order_.weight != 1) {
      const double extra = static_cast<double>(estimate) * (order_.weight - 1);
      priority = add_capped(priority, static_cast<Cost>(std::min(extra, static_cast<double>(dead_end<Cost>) / 2)));
    }
    // Totals that differ only by rounding become equal, so that the tie goes to the state nearer the goal.
    if constexpr (std::is_floating_point_v<Cost>)
      priority = std::bit_cast<Cost>(std::bit_cast<Word>(priority) >> 16 << 16);
    open_.push(priority, node, tie_for(estimate));
    return priority;
  }

  std::uint32_t tie_for(Cost estimate) {
    // Both sort as the estimate does, which is not negative.
    std::uint32_t low_first = 0;
    if constexpr (std::is_floating_point_v<Cost>)
      low_first = std::bit_cast<std::uint32_t>(static_cast<float>(std::min(estimate, 1e38)));
    else
      low_first = static_cast<std::uint32_t>(std::min<Cost>(estimate, ~std::uint32_t{0}));
    if (order_.ties <= Ties::low_estimate) [[likely]]
      return low_first;
    if (order_.ties == Ties::high_estimate) return ~low_first;
    ++pushed_;
    return order_.ties == Ties::first_in ? pushed_ : ~pushed_;
  }

  Queue<Cost> open_;
  Order order_;
  Tracer* tracer_;
  std::uint32_t pushed_ = 0;
  std::optional<Node> goal_;  // The cheapest that a batch has reached.
  bool heeds_early_goals_ = false, is_breadth_first_ = false;
  std::array<Node, most_in_batch> batch_;
};

/// Offers the first goal in this order. The goal is tested on leaving the queue: a cheaper path to it may still be
/// waiting. Unless the order is greedy, it proves what it can of how good the solution is.
template <bool IsExact = false, class Run>
void best_first(Run& run, Order order = {}) {
  Frontier frontier(run, order);
  typename Run::Cost proven = 0;
  std::optional<Node> node = frontier.peek();
  for (; node && !frontier.reached.is_goal(*node); node = frontier.peek()) {
    if constexpr (IsExact) {
      if (const std::optional<Node> goal = frontier.proven_goal(*node)) {
        node = goal;
        break;
      }
      if (frontier.total(*node) > proven) {
        proven = frontier.total(*node);
        run.prove_bound(proven);
      }
      frontier.expand_batch();
    } else {
      frontier.expand_first();
    }
  }
  if (!node) return run.prove_unsolvable();
  run.offer(frontier.reached.path_to(*node));
  if constexpr (IsExact)
    run.prove_bound(frontier.total(*node));
  else if (!order.is_greedy)
    run.prove_bound(frontier.least_open_total());
}

/// Counts or lists every optimal path.
void optimal_paths(Search& search);

}  // namespace wend::detail
