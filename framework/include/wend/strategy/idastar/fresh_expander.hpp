#pragma once

#include "wend/strategy/idastar/walk.hpp"

namespace wend::detail {

/// Makes each child and asks any heuristic about it.
template <class P>
class FreshExpander {
  using Sum = SumOf<P>;
  struct Memo {};

 public:
  using Stack = NodeStack<P, Memo>;
  using Node = typename Stack::Node;
  static constexpr std::size_t batch = Traced<P> ? 1 : 16;

  FreshExpander(const P& problem, const HeuristicChoice& heuristic, Stack& stack, Threshold<Sum>& threshold,
                CountingPoller& counter, Budget& budget)
      : problem_(problem),
        heuristic_(heuristic),
        stack_(stack),
        threshold_(threshold),
        counter_(counter),
        live_(&budget),
        estimates_(&budget) {}

  static void plant([[maybe_unused]] Node& root) {
    if constexpr (HasCost<P>) {
      root.cost = 0;
      root.came_free = false;
    }
  }

  Offspring expand(const NodeBatch& nodes) {
    Offspring made{nodes.top};
    for (std::uint32_t at = nodes.first; at < nodes.last && !made.ends_at_goal; ++at) {
      counter_.count(1, 0);
      parent_ = stack_.nodes[at];  // The stack may move as it grows.
      add_children(at, nodes.depth, made);
    }
    if constexpr (Tabled<P>) {
      if (sifts()) sift(nodes, made);
    }
    return made;
  }

 private:
  /// Tables are asked about all the children together, so that the waits for memory overlap.
  bool sifts() const { return Tabled<P> && heuristic_.kind == HeuristicChoice::pdb; }

  void sift(const NodeBatch& nodes, Offspring& made) {
    const std::size_t depth = nodes.depth + 1, count = made.top - nodes.top;
    if (count == 0) return;
    Node* const children = &stack_.nodes[nodes.top];
    Sum least_cost = dead_end<Sum>;
    live_.clear();
    estimates_.clear();
    for (std::uint32_t i = 0; i < count; ++i) {
      least_cost = std::min(least_cost, Stack::cost_of(children[i], depth));
      live_.push_back(i);
      estimates_.push_back(0);
    }
    const auto enough = static_cast<double>(threshold_.bound - least_cost);
    heuristic_.tables->sift(&children->state, sizeof(Node), live_.data(), count, enough, estimates_.data());
    made.top = nodes.top;
    for (std::size_t i = 0; i < count && !made.ends_at_goal; ++i) {
      counter_.count(0, 0);
      const Sum cost = Stack::cost_of(children[i], depth);
      const bool is_dead = estimates_[i] >= static_cast<double>(dead_end<Sum>);
      if (is_dead || !threshold_.admits(cost, static_cast<Sum>(estimates_[i]))) continue;
      if (heuristic_.with_own &&
          !threshold_.admits_signed(cost, estimate(problem_, children[i].state, {.with_own = true})))
        continue;
      made.ends_at_goal = problem_.is_goal(children[i].state);
      if (made.top != nodes.top + i) std::swap(stack_.nodes[made.top], children[i]);
      ++made.top;
    }
  }

  void add_children(std::uint32_t at, std::size_t depth, Offspring& made) {
    [[maybe_unused]] const bool skips = depth != 0 && !Stack::is_remembered(parent_, depth);
    const Sum before = Stack::cost_of(parent_, depth);
    if constexpr (Traced<P>) problem_.expand(parent_.state);
    const auto add_child = [&]([[maybe_unused]] const auto& label, Sum weight, const auto& build) {
      if (made.ends_at_goal) return;
      if constexpr (SkipsMoves<P>) {
        if (skips && is_needless(problem_, label, parent_.last)) {
          if constexpr (Traced<P>) problem_.prune(problem_.state_at(label), PruneReason::needless);
          return;
        }
      }
      ++made.generated;
      counter_.count(0, 1);
      stack_.nodes.reserve(made.top + 1);
      Node& child = stack_.nodes[made.top];
      bool alive = true;
      stack_.heap.overwrite(child.state, [&] { alive = build(child.state); });
      const Sum cost = add_capped(before, weight);
      child.parent = at;
      if constexpr (HasCost<P>) {
        child.cost = cost;
        child.came_free = !cheaper(before, cost);
      }
      if constexpr (SkipsMoves<P>) child.last = label;
      if (!alive || !is_wanted(child, cost, depth + 1)) return;
      if constexpr (HasCost<P>) made.some_came_free |= child.came_free;
      made.ends_at_goal = !sifts() && problem_.is_goal(child.state);
      ++made.top;
    };
    for_each_child<View::searched>(problem_, parent_.state, add_child);
  }

  bool is_wanted(const Node& child, Sum cost, [[maybe_unused]] std::size_t depth) {
    if constexpr (!SkipsUndoing<P> || HasCost<P>) {
      if (stack_.closes_cycle(child, depth)) {
        if constexpr (Traced<P>) problem_.prune(child.state, PruneReason::cycle);
        return false;
      }
    }
    const bool is_within = sifts() || threshold_.admits_signed(cost, estimate(problem_, child.state, heuristic_));
    if constexpr (Traced<P>) problem_.judge(child.state, is_within);
    return is_within;
  }

  const P& problem_;
  HeuristicChoice heuristic_;
  Stack& stack_;
  Threshold<Sum>& threshold_;
  CountingPoller& counter_;
  Node parent_{};
  Buffer<std::uint32_t> live_;
  Buffer<double> estimates_;
};

}  // namespace wend::detail
