#pragma once

#include <cstdint>

#include "wend/search/search.hpp"
#include "wend/space/losses.hpp"
#include "wend/strategy/backtrack/tree_walk.hpp"

namespace wend::detail {

/// False only for a plain search that is asked for the best, as a yardstick for the pruning one.
bool prunes_by_bound(const Search& search);

/// Branch and bound: keeps in the outcome the goal with the best objective, and the line to it.
///
/// A better goal may lie below a goal. Even a search that does not prune heeds `bound` at goals, since rules that say
/// that nothing better follows need not offer sound moves there.
template <class P, class O>
class Optimizer {
  using S = StateOf<P>;
  using Sum = SumOf<P>;
  using Walk = TreeWalk<P, O>;
  using Node = typename Walk::Node;

 public:
  /// `trail` holds the choices that lead to the state being searched.
  Optimizer(Search& search, const P& problem, Walk& walk, Buffer<std::uint32_t>& trail)
      : search_(search), problem_(problem), walk_(walk), trail_(trail), prunes_(prunes_by_bound(search)) {}

  void note_bound([[maybe_unused]] const S& start) {
    if constexpr (is_bounded && !HasStarts<P>) {
      const auto bound = bound_at(start);
      const bool is_finite = bound > -dead_end<decltype(+bound)> && bound < dead_end<decltype(+bound)>;
      if (prunes_ && is_finite && !is_goal(problem_, start)) search_.outcome.bound = bound;
    }
  }

  /// Keeps this goal if it is the best so far.
  void offer(const S& goal, std::size_t start, std::size_t depth) {
    start_ = start;
    if (const Sum worth = worth_at_goal(problem_, goal); beats_best(worth)) improve(worth, depth);
  }

  /// Looks at `state` and all below it.
  [[gnu::noinline]] void search(Node state, std::size_t start, std::size_t depth) {
    start_ = start;
    visit(state, depth);
  }

 private:
  static constexpr bool is_bounded = HasBound<P> || HeuristicIsBound<P>;

  auto bound_at(const S& state) const {
    if constexpr (HasBound<P>)
      return widen(problem_.bound(state));
    else
      return as_loss<P>(least_loss(problem_, state, {}));
  }

  /// Inlined where the child is made, so that one that is cut off costs no call and no copy.
  [[gnu::always_inline]] void visit(Node state, std::size_t depth) {
    if constexpr (Traced<P>) problem_.reach(state);
    const bool is_end = is_goal(problem_, state);
    if (is_end) {
      if (const Sum worth = worth_at_goal(problem_, state); beats_best(worth)) [[unlikely]]
        improve(worth, depth);
    }
    if constexpr (is_bounded) {
      if ((is_end || cuts_) && !may_beat_best(bound_at(state))) {
        if constexpr (Traced<P>) problem_.cut_off(state);
        return;
      }
    }
    descend(state, depth);
  }

  [[gnu::noinline]] void descend(Node state, std::size_t depth) {
    if (walk_.stack.is_low() || depth >= trail_.size()) [[unlikely]]
      return descend_with_room(state, depth);
    walk_.expand(
        state, [](const auto& /*label*/) { return true; },
        [this, depth](Node child, std::uint32_t choice) __attribute__((always_inline)) {
          trail_[depth] = choice;
          visit(child, depth + 1);
        },
        [&](auto... bound) { return !cuts_ || may_matter(state, bound...); });
    if constexpr (Traced<P>) problem_.prune_rest(state);
  }

  [[gnu::noinline, gnu::cold]] void descend_with_room(Node state, std::size_t depth) {
    if (depth >= trail_.size()) trail_.resize(depth + 64);
    if (walk_.stack.is_low())
      walk_.stack.extend([&] { descend(state, depth); });
    else
      descend(state, depth);
  }

  bool beats_best(Sum worth) const { return Maximizes<P> ? worth > best_ : worth < best_; }

  /// A bound that is NaN cuts nothing off.
  bool may_beat_best(auto bound) const { return !(Maximizes<P> ? bound <= best_ : bound >= best_); }

  /// Whether the moves that are still to come from `state` may.
  bool may_matter(const S& /*state*/, auto bound) const { return may_beat_best(bound); }
  bool may_matter([[maybe_unused]] const S& state) const {
    if constexpr (is_bounded)
      return may_beat_best(bound_at(state));
    else
      return true;
  }

  [[gnu::noinline]] void improve(Sum worth, std::size_t depth) {
    best_ = worth;
    cuts_ = prunes_;
    search_.outcome.value = worth;
    search_.outcome.line = Line{.start = start_, .choices = {trail_.data(), trail_.data() + depth}};
    if (search_.request.job == Job::solve) search_.report_improvement();
  }

  Search& search_;
  const P& problem_;
  Walk& walk_;
  Buffer<std::uint32_t>& trail_;
  bool prunes_, cuts_ = false;
  std::size_t start_ = 0;
  Sum best_ = Maximizes<P> ? -dead_end<Sum> : dead_end<Sum>;
};

}  // namespace wend::detail
