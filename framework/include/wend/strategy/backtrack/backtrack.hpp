#pragma once

// Backtracking: the first solution, every solution, their number, or with an objective the best.
//
// Needs a tree: a state that is reached twice is searched twice. Stores only the current line, so memory grows with
// depth alone. A solution ends at its first goal, except that the best is also looked for below goals.

#include <optional>

#include "wend/runtime/workers.hpp"
#include "wend/space/rules_instance.hpp"
#include "wend/strategy/backtrack/optimizer.hpp"
#include "wend/strategy/backtrack/plain_counter.hpp"

namespace wend::detail {

/// Searches its share of the tree, and returns the number of solutions there.
using TreeSearch = FunctionRef<std::uint64_t(Search&, Share&)>;

/// Runs `walk` once, or for a large count once for each worker, and records the solutions that it returns.
void walk_tree(Search& search, TreeSearch walk);

/// Meets the solutions one by one. It hands a subtree to a tighter loop where only their number or the best matters.
template <class P, class O>
class Backtracker {
  using S = StateOf<P>;
  using Walk = TreeWalk<P, O>;
  using Node = typename Walk::Node;
  static constexpr bool in_lanes =
      HasMoveMask<P> && !HasBranches<P> && !HasPropagate<P> && !StopsAnywhere<P> && std::is_same_v<O, Silent>;

 public:
  Backtracker(const InstanceOf<P, O>& instance, Search& search, Share& share)
      : search_(search),
        instance_(instance),
        problem_(instance_.problem()),
        share_(share),
        walk_(problem_, instance_.observer(), search.budget),
        trail_(&search.budget),
        goal_counter_(problem_, search.budget),
        optimizer_(search, problem_, walk_, trail_),
        only_counting_(search.request.job == Job::count && !search.options().distinct &&
                       !search.options().max_solutions) {}

  std::uint64_t walk() {
    for (const S& start : instance_.start_states()) {
      S state = start;
      weight_ = 1;
      if (!done_ && settle<View::searched>(problem_, state)) begin_at(state);
      ++start_;
    }
    walk_.counter.poll();
    return found_;
  }

 private:
  void begin_at(Node state) {
    if constexpr (HasObjective<P>) {
      if (search_.request.job == Job::solve) {
        optimizer_.note_bound(state);
        optimizer_.search(state, start_, 0);
        found_ = search_.outcome.value ? 1 : 0;
        return;
      }
    }
    descend(state, 0);
  }

  void descend(Node state, std::size_t depth) {
    if (walk_.stack.is_low()) [[unlikely]]
      return descend_on_new_stack(state, depth);
    if (depth == share_.depth && !share_.claim()) return;
    if constexpr (Traced<P>) problem_.reach(state);
    if (is_goal(problem_, state)) {
      if (depth >= share_.depth || share_.top) accept(state, depth);
      if (!StopsAnywhere<P> || done_) return;
    }
    if constexpr (!HasObjective<P> && !StopsAnywhere<P>) {
      if (only_counting_ && depth == (share_.depth == Share::undivided ? 1 : share_.depth)) {
        found_ += weight_ * count_below(state);
        return;
      }
    }
    if (depth >= trail_.size()) [[unlikely]]
      trail_.resize(depth + 64);
    walk_.expand(
        state, [&](const auto& label) { return !done_ && (depth != 0 || weigh(label)); },
        [&](Node child, std::uint32_t choice) {
          trail_[depth] = choice;
          descend(child, depth + 1);
        },
        [&](auto... /*bound*/) { return !done_; });
  }

  [[gnu::noinline, gnu::cold]] void descend_on_new_stack(Node state, std::size_t depth) {
    walk_.stack.extend([&] { descend(state, depth); });
  }

  std::uint64_t count_below(Node state) {
    if constexpr (in_lanes)
      return goal_counter_.count_below(state, walk_.counter);
    else
      return goal_counter_.count_below(state, walk_);
  }

  /// Notes how often the solutions under this first move count. False if not at all.
  bool weigh([[maybe_unused]] const auto& label) {
    if constexpr (HasFirstMoveWeight<P>) {
      if (only_counting_ && !instance_.follows_moves())
        weight_ = static_cast<std::uint64_t>(problem_.first_move_weight(as_move<P>(label)));
    }
    return weight_ != 0;
  }

  [[gnu::noinline]] void accept(Node goal, std::size_t depth) {
    if (only_counting_) {
      found_ += weight_;
      return;
    }
    line_.start = start_;
    line_.assign(trail_.data(), depth);
    if (search_.options().distinct && !is_representative(goal)) return;
    walk_.counter.poll();
    if (search_.request.job == Job::solve) {
      search_.outcome.set_solution(value_of(goal), line_);
      found_ = 1;
      done_ = true;
      return;
    }
    // A listing's own result is the best solution, which may lie below one that is listed.
    if constexpr (HasObjective<P>) {
      if (search_.request.job == Job::list) optimizer_.offer(goal, start_, depth);
    }
    done_ = !search_.report_solution(line_, value_of(goal), found_);
    if constexpr (HasObjective<P> && !StopsAnywhere<P>) {
      if (search_.request.job == Job::list && !done_) optimizer_.search(goal, start_, depth);
    }
  }

  Amount value_of([[maybe_unused]] const S& goal) const {
    if constexpr (HasObjective<P>) {
      return worth_at_goal(problem_, goal);
    } else if constexpr (HasPropagate<P>) {
      std::int64_t moves = 0;
      follow(problem_, instance_.start_states()[start_], line_, [&](const auto&...) { ++moves; });
      return moves;
    } else {
      return static_cast<std::int64_t>(line_.choices.size());
    }
  }

  /// Of solutions that are symmetric, the one that is its own canonical form is counted.
  bool is_representative([[maybe_unused]] const S& goal) const {
    if constexpr (HasCanonicalSolution<P>) {
      std::vector<MoveOf<P>> moves;
      follow(problem_, instance_.start_states()[start_], line_,
             [&](const S&, const MoveOf<P>& move, const auto&...) { moves.push_back(move); });
      return same(moves, problem_.canonical_solution(moves));
    } else if constexpr (HasCanonical<P>) {
      S normal = goal, canonical = goal;
      reduce(problem_, normal, false);
      reduce(problem_, canonical, true);
      return same(normal, canonical);
    } else {
      return true;
    }
  }

  static auto counter_type() {
    if constexpr (in_lanes)
      return std::type_identity<typename P::template Counter<P>>();
    else
      return std::type_identity<PlainCounter<P, O>>();
  }

  Search& search_;
  const InstanceOf<P, O>& instance_;
  const P& problem_;
  Share& share_;
  Walk walk_;
  Buffer<std::uint32_t> trail_;
  typename decltype(counter_type())::type goal_counter_;
  Optimizer<P, O> optimizer_;
  Line line_;
  bool only_counting_, done_ = false;
  std::size_t start_ = 0;
  std::uint64_t found_ = 0, weight_ = 1;
};

struct BacktrackKernel {
  template <class P>
  static constexpr bool suits = TreeProblem<P>;

  template <class P, class O>
  static void run(Search& search) {
    const auto& instance = RulesInstance<P, O>::of(search.instance);
    walk_tree(search, [&](Search& own, Share& share) { return Backtracker<P, O>(instance, own, share).walk(); });
  }
};

}  // namespace wend::detail
