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
  static constexpr std::size_t batch = 16;

  FreshExpander(const P& problem, const HeuristicChoice& heuristic, Stack& stack, Threshold<Sum>& threshold,
                Meter& meter, Budget& /*budget*/)
      : problem_(problem), heuristic_(heuristic), stack_(stack), threshold_(threshold), meter_(meter) {}

  static void plant([[maybe_unused]] Node& root) {
    if constexpr (HasCost<P>) {
      root.cost = 0;
      root.came_free = false;
    }
  }

  Offspring expand(const NodeBatch& nodes) {
    Offspring made{nodes.top};
    for (std::uint32_t at = nodes.first; at < nodes.last && !made.ends_at_goal; ++at) {
      meter_.count(1, 0);
      parent_ = stack_.nodes[at];  // The stack may move as it grows.
      add_children(at, nodes.depth, made);
    }
    return made;
  }

 private:
  void add_children(std::uint32_t at, std::size_t depth, Offspring& made) {
    [[maybe_unused]] const bool skips = depth != 0 && !Stack::is_remembered(parent_, depth);
    const Sum before = Stack::cost_of(parent_, depth);
    for_each_child<View::searched>(problem_, parent_.state,
                                   [&]([[maybe_unused]] const auto& label, Sum weight, const auto& build) {
                                     if (made.ends_at_goal) return;
                                     if constexpr (SkipsMoves<P>) {
                                       if (skips && is_needless(problem_, label, parent_.last)) return;
                                     }
                                     ++made.generated;
                                     meter_.count(0, 1);
                                     stack_.nodes.reserve(made.top + 1);
                                     Node& child = stack_.nodes[made.top];
                                     bool alive = true;
                                     stack_.overwrite(child, [&] { alive = build(child.state); });
                                     const Sum cost = add_capped(before, weight);
                                     child.parent = at;
                                     if constexpr (HasCost<P>) {
                                       child.cost = cost;
                                       child.came_free = !cheaper(before, cost);
                                     }
                                     if constexpr (SkipsMoves<P>) child.last = label;
                                     if (!alive || !is_wanted(child, cost, depth + 1)) return;
                                     if constexpr (HasCost<P>) made.some_came_free |= child.came_free;
                                     made.ends_at_goal = problem_.is_goal(child.state);
                                     ++made.top;
                                   });
  }

  bool is_wanted(const Node& child, Sum cost, [[maybe_unused]] std::size_t depth) {
    if constexpr (!SkipsUndoing<P> || HasCost<P>) {
      if (stack_.closes_cycle(child, depth)) return false;
    }
    return threshold_.admits(cost, estimate(problem_, child.state, heuristic_));
  }

  const P& problem_;
  HeuristicChoice heuristic_;
  Stack& stack_;
  Threshold<Sum>& threshold_;
  Meter& meter_;
  Node parent_{};
};

}  // namespace wend::detail
