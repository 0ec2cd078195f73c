#pragma once

#include "wend/runtime/poll.hpp"
#include "wend/strategy/idastar/walk.hpp"

namespace wend::detail {

/// 1 or 0, of which the compiler knows nothing. It would otherwise turn arithmetic on the flag back into a branch.
[[gnu::always_inline]] inline std::size_t as_number(bool flag) {
  std::size_t number = flag ? 1 : 0;
  asm("" : "+r"(number));
  return number;
}

/// Weighs all the moves of a batch, with no branch on the result, before it makes any. That hides both wrong guesses by
/// the processor and the cache misses of a table. Every move must cost 1.
template <class P, class Guide>
class GuidedExpander {
  using Move = MoveOf<P>;
  /// A small guide is copied, so that it stays in registers while states are written.
  using LocalGuide = std::conditional_t<sizeof(Guide) <= 32, const Guide, const Guide&>;
  /// Such a guide weighs a whole batch by itself, from the number of each move.
  static constexpr bool on_ranks = requires(const Guide& guide) { guide.look_ups(); };
  static constexpr bool may_ask_own = (HasHeuristic<P> || HasHeuristics<P>) && Guide::reads_tables;
  struct Candidate {
    std::uint32_t parent;
    Move move;
    typename Guide::Step step;
  };

 public:
  using Stack = NodeStack<P, typename Guide::Memo>;
  using Node = typename Stack::Node;
  static constexpr std::size_t batch = 256;

  GuidedExpander(const P& problem, const HeuristicChoice& heuristic, Stack& stack, Threshold<std::int64_t>& threshold,
                 CountingPoller& counter, Budget& budget, const Guide& guide)
      : problem_(problem),
        guide_(guide),
        stack_(stack),
        threshold_(threshold),
        counter_(counter),
        candidates_(budget),
        kept_(&budget),
        poller_(&budget),
        with_own_(heuristic.with_own) {}

  void plant(Node& root) const { root.memo = guide_.root(root.state); }

  Offspring expand(const NodeBatch& nodes) {
    constexpr std::size_t hooks_a_node = 4;
    const HookTimer timer(has_quick_hooks_ ? 0 : hooks_a_node * (nodes.last - nodes.first));
    const Offspring made = expand_in_steps(nodes);
    timer.judge(has_quick_hooks_);
    return made;
  }

 private:
  Offspring expand_in_steps(const NodeBatch& nodes) {
    const bool skips = nodes.depth != 0 && nodes.depth < Stack::deep;
    const std::size_t listed = skips ? list_moves<SkipsMoves<P>>(nodes) : list_moves<false>(nodes);
    counter_.count(nodes.last - nodes.first, listed);
    const auto cost = static_cast<std::int64_t>(nodes.depth) + 1;
    if (cost > threshold_.bound) {
      if (listed != 0) threshold_.admits(cost, 0);
      return {nodes.top, listed};
    }
    const std::size_t kept = weigh_moves(listed, cost);
    Offspring made{nodes.top, listed};
    if (with_own_)
      make_moves<may_ask_own>(kept, nodes.depth + 1, made);
    else
      make_moves<false>(kept, nodes.depth + 1, made);
    return made;
  }

  /// Calls `work(i)` for each `i` below `count`, until it gives false. It looks at the limits before each, or once the
  /// hooks have shown themselves quick before every few.
  [[gnu::always_inline]] void each_with_looks(std::size_t count, auto work) {
    const std::size_t stride = has_quick_hooks_ ? 16 : 1;
    for (std::size_t i = 0; i < count;) {
      poller_.poll_if_due();
      for (const std::size_t end = std::min(count, i + stride); i < end; ++i)
        if (!work(i)) return;
    }
  }

  /// Puts in `candidates_` each move that is worth weighing, and returns how many.
  template <bool Skips>
  [[gnu::flatten, gnu::noinline]] std::size_t list_moves(const NodeBatch& nodes) {
    const P& problem = problem_;
    const std::uint32_t first = nodes.first;
    const Node* const parents = stack_.nodes.data() + first;
    Candidate *next = candidates_.data(), *end = candidates_.data() + candidates_.capacity();
    each_with_looks(nodes.last - first, [&](std::size_t i) {
      const Node* const node = parents + i;
      const auto at = static_cast<std::uint32_t>(first + i);
      [[maybe_unused]] const auto earlier = node->last;
      [[maybe_unused]] std::uint32_t number = 0;
      for_each_offer<View::searched>(problem, node->state, [&](const Move& move, bool legal) {
        if (next == end) [[unlikely]] {
          const std::size_t used = candidates_.capacity();
          candidates_.reserve(used + 1);
          next = candidates_.data() + used;
          end = candidates_.data() + candidates_.capacity();
        }
        next->parent = at;
        next->move = move;
        if constexpr (on_ranks) next->step = std::exchange(number, number + (legal ? 1 : 0));
        std::size_t is_kept = as_number(legal);
        if constexpr (Skips) is_kept &= as_number(!is_needless(problem, move, earlier));
        next += is_kept;
      });
      return true;
    });
    return static_cast<std::size_t>(next - candidates_.data());
  }

  /// Lists in `kept_` the candidates that stay within the bound, and returns how many.
  [[gnu::flatten, gnu::noinline]] std::size_t weigh_moves(std::size_t count, std::int64_t cost)
    requires(!on_ranks)
  {
    const Node* const nodes = stack_.nodes.data();
    Candidate* const candidates = candidates_.data();
    LocalGuide guide = guide_;
    const auto begin = [&](std::size_t i) {
      Candidate& candidate = candidates[i];
      const Node& parent = nodes[candidate.parent];
      candidate.step = guide.begin(parent.memo, parent.state, candidate.move);
      return true;
    };
    if constexpr (Guide::reads_tables) each_with_looks(count, begin);
    kept_.resize(count + 1);
    std::uint32_t* const kept = kept_.data();
    std::size_t size = 0;
    const auto too_much = static_cast<std::uint64_t>(threshold_.bound - cost + 1);
    std::uint64_t least_excess = ~std::uint64_t{0};
    each_with_looks(count, [&](std::size_t i) {
      if constexpr (!Guide::reads_tables) begin(i);
      // An estimate that is low enough wraps round to a huge excess, so the minimum needs no branch.
      const std::uint64_t excess = static_cast<std::uint64_t>(guide.finish(candidates[i].step)) - too_much;
      least_excess = std::min(least_excess, excess);
      kept[size] = static_cast<std::uint32_t>(i);
      size += excess >> 63;
      return true;
    });
    if (least_excess >> 63 == 0)
      threshold_.admits(cost, Guide::widen(static_cast<std::int64_t>(least_excess + too_much)));
    return size;
  }

  std::size_t weigh_moves(std::size_t count, std::int64_t cost)
    requires on_ranks
  {
    if (count == 0) return 0;
    kept_.resize(count);
    const Candidate& first = candidates_[0];
    const auto sifted =
        guide_.look_ups().sift({&stack_.nodes[0].memo, sizeof(Node)}, {&first.parent, sizeof first},
                               {&first.step, sizeof first}, count, threshold_.bound - cost, kept_.data());
    threshold_.admits(cost, sifted.least_over);
    return sifted.kept;
  }

  /// `WithOwn` asks the puzzle's own heuristic about each child that the tables have let through.
  template <bool WithOwn>
  [[gnu::flatten, gnu::noinline]] void make_moves(std::size_t count, [[maybe_unused]] std::size_t depth,
                                                  Offspring& made) {
    const P& problem = problem_;
    LocalGuide guide = guide_;
    const std::uint32_t* const kept = kept_.data();
    const Candidate* const candidates = candidates_.data();
    stack_.nodes.reserve(made.top + count);
    Node* const nodes = stack_.nodes.data();
    Node* child = nodes + made.top;
    each_with_looks(count, [&](std::size_t i) {
      const Candidate& candidate = candidates[kept[i]];
      const Node& parent = nodes[candidate.parent];
      stack_.heap.overwrite(child->state,
                            [&] { apply_into(problem, parent.state, Move(candidate.move), child->state); });
      if constexpr (WithOwn) {
        const std::int64_t own = estimate(problem, child->state, {.with_own = true});
        if (!threshold_.admits(static_cast<std::int64_t>(depth), own)) return true;
      }
      guide.commit(parent.memo, candidate.step, child->memo);
      child->parent = candidate.parent;
      if constexpr (SkipsMoves<P>) child->last = candidate.move;
      if (guide.may_be_goal(candidate.step) && problem.is_goal(child->state)) [[unlikely]] {
        made.ends_at_goal = true;
        ++child;
        return false;
      }
      if (SkipsUndoing<P> || !stack_.closes_cycle(*child, depth)) ++child;
      return true;
    });
    made.top = static_cast<std::uint32_t>(child - nodes);
  }

  const P& problem_;
  const Guide guide_;
  Stack& stack_;
  Threshold<std::int64_t>& threshold_;
  CountingPoller& counter_;
  ChargedSlots<Candidate> candidates_;
  Buffer<std::uint32_t> kept_;
  Poller poller_;
  bool with_own_, has_quick_hooks_ = false;
};

}  // namespace wend::detail
