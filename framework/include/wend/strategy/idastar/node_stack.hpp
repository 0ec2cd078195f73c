#pragma once

// The nodes that one worker of IDA* holds: for each depth a frame, which is the children of one batch of the frame
// before.

#include <algorithm>
#include <bit>
#include <string>
#include <vector>

#include "wend/space/needless_moves.hpp"
#include "wend/space/replay.hpp"
#include "wend/strategy/idastar/pass.hpp"
#include "wend/walk/depth_first/stack_memory.hpp"

namespace wend::detail {

template <class P, class Memo>
class NodeStack {
  using S = StateOf<P>;
  using Sum = SumOf<P>;
  template <int>
  struct Nothing {};

 public:
  struct Node {
    S state;
    [[no_unique_address]] std::conditional_t<HasCost<P>, bool, Nothing<0>> came_free;
    [[no_unique_address]] Memo memo;
    [[no_unique_address]] std::conditional_t<HasCost<P>, Sum, Nothing<1>> cost;  ///< Without `Cost`, its depth.
    std::uint32_t parent;  ///< For a root, its number among the starts.
    [[no_unique_address]] std::conditional_t<SkipsMoves<P>, MoveOf<P>, Nothing<2>> last;
  };
  struct Frame {
    std::uint32_t next, end;
    std::uint32_t fan;  ///< How many moves each of their parents had.
  };

  /// A path this long is likely to be going round in circles, as under an estimate that is far too high.
  static constexpr std::size_t deep = 1024;

  NodeStack(const P& problem, Budget& budget, const Pass& pass)
      : nodes(budget),
        frames(&budget),
        heap(budget),
        problem_(problem),
        pass_(pass),
        shared_top_(budget),
        own_(budget),
        forget_at_(pass.memory / 16) {}

  ChargedSlots<Node> nodes;
  Buffer<Frame> frames;
  HeapCharge heap;

  static Sum cost_of([[maybe_unused]] const Node& node, [[maybe_unused]] std::size_t depth) {
    if constexpr (HasCost<P>)
      return node.cost;
    else
      return static_cast<Sum>(depth);
  }

  /// Whether the node is held against all that were met before it, so that it must stand for them with all its moves.
  static bool is_remembered([[maybe_unused]] const Node& node, std::size_t depth) {
    if constexpr (HasCost<P>)
      return node.came_free || depth >= deep;
    else
      return depth >= deep;
  }

  /// Whether one of the child's last ancestors is the same state, and cheaper.
  bool closes_cycle(const Node& child, std::size_t depth) const {
    constexpr std::size_t longest_cycle = 32;
    const Node* ancestor = &child;
    for (std::size_t back = 1; back <= std::min(depth, longest_cycle); ++back) {
      ancestor = &nodes[ancestor->parent];
      if (same(ancestor->state, child.state)) return cheaper(cost_of(*ancestor, depth - back), cost_of(child, depth));
    }
    return false;
  }

  /// Of the new nodes from `first` to `top`, drops the remembered ones that were met before. Returns the new top.
  [[gnu::noinline, gnu::cold]] std::uint32_t drop_revisits(std::uint32_t first, std::uint32_t top) {
    const std::size_t depth = frames.size();
    // Above the depth at which they divide the work, all workers must see the same nodes.
    const bool is_shared = pass_.share.depth != Share::undivided && depth <= pass_.share.depth;
    if (!is_shared && own_.bytes() > forget_at_) keep_only_the_stack();
    for (std::uint32_t at = first; at < top; ++at) {
      if (!admit(is_shared ? shared_top_ : own_, nodes[at], depth)) {
        if constexpr (Traced<P>) problem_.prune(nodes[at].state, PruneReason::duplicate);
        continue;
      }
      if (at != first) std::swap(nodes[first], nodes[at]);
      ++first;
    }
    return first;
  }

  /// The moves to a node that lies at `depth`.
  [[gnu::noinline, gnu::cold]] Line line_to(std::uint32_t goal, std::size_t depth) const {
    std::vector<std::uint32_t> chain{goal};
    while (chain.size() <= depth) chain.push_back(nodes[chain.back()].parent);
    Line line{.start = nodes[chain.back()].parent};
    S state = nodes[chain.back()].state;
    for (std::size_t i = depth; i-- > 0;)
      line.choices.push_back(
          step_to(problem_, state, View::searched, [&](const S& child) { return same(child, nodes[chain[i]].state); }));
    return line;
  }

 private:
  bool admit(Revisits& revisits, const Node& node, std::size_t depth) {
    if (!is_remembered(node, depth)) return true;
    S position = node.state;
    reduce(problem_, position, true);
    return revisits.admit(identity_of(position), std::bit_cast<Word>(cost_of(node, depth)));
  }

  /// Forgetting costs time and no more, so long as every cycle still meets a state that is known.
  void keep_only_the_stack() {
    own_.forget();
    std::uint32_t at = 0;
    for (std::size_t depth = 0; depth < frames.size(); ++depth)
      for (; at < frames[depth].end; ++at) admit(own_, nodes[at], depth);
    forget_at_ = std::max(forget_at_, 2 * own_.bytes());
  }

  const P& problem_;
  const Pass& pass_;
  Revisits shared_top_, own_;
  std::uint64_t forget_at_;
};

}  // namespace wend::detail
