#pragma once

// Backtracking: the first solution, every solution, their number, or with a bound the best.
//
// Needs a tree: a state that is reached twice is searched twice. Stores only the current line, so memory grows with
// depth alone. The search does not go on below a goal.

#include <boost/container/small_vector.hpp>
#include <optional>

#include "wend/engine/rules_instance.hpp"
#include "wend/runtime/call_stack.hpp"
#include "wend/runtime/workers.hpp"

namespace wend::detail {

/// Runs `walk` once, or for a large count once for each worker, and records the solutions that it returns.
void walk_tree(Search& search, FunctionRef<std::uint64_t(Share&)> walk);

struct NoLanes {
  NoLanes(const auto& /*problem*/, Budget& /*budget*/) {}
};

template <class P, class O>
class Backtracker {
  using S = StateOf<P>;
  static constexpr bool in_lanes = HasMoveMask<P> && !HasBranches<P> && !HasPropagate<P> && std::is_same_v<O, Silent>;
  static constexpr bool in_place = HasUndo<P> && AppliesInPlace<P> && HasMoves<P> && !HasPropagate<P>;

 public:
  Backtracker(Search& search, Share& share)
      : search_(search),
        instance_(RulesInstance<P, O>::of(search)),
        problem_(instance_.problem()),
        share_(share),
        meter_(search.budget),
        stack_(search.budget),
        trail_(&search.budget),
        lanes_(problem_, search.budget),
        only_counting_(search.request.job == Job::count && !search.options().distinct &&
                       !search.options().max_solutions),
        optimizing_(HasObjective<P> && search.request.job == Job::solve),
        bounding_(optimizing_ && search.outcome.strategy != "backtrack") {}

  std::uint64_t walk() {
    for (const S& start : instance_.start_states()) {
      S state = start;
      if (!done_ && settle<View::searched>(problem_, state)) note_bound(state), descend(state, 0);
      ++start_;
    }
    meter_.poll();
    return found_;
  }

 private:
  void descend(S& state, std::size_t depth) {
    if (stack_.is_low()) [[unlikely]]
      return stack_.extend([&] { descend(state, depth); });
    if (depth == share_.depth && !share_.claim()) return;
    if (problem_.is_goal(state)) {
      if (depth < share_.depth && !share_.top) return;
      if (only_counting_)
        found_ += weight_;
      else
        accept(state, depth);
      return;
    }
    if constexpr (HasObjective<P>) {
      if (bounding_ && search_.outcome.value && !beats_best(problem_.bound(state))) return;
    }
    if constexpr (in_lanes) {
      if (only_counting_ && depth == (share_.depth == Share::undivided ? 1 : share_.depth)) {
        found_ += weight_ * lanes_.count_below(state, meter_);
        return;
      }
    }
    observe(instance_.observer(), state);
    meter_.count(1, 0);
    if (depth >= trail_.size()) [[unlikely]]
      trail_.resize(depth + 64);
    branch(state, depth);
  }

  void branch(S& state, std::size_t depth) {
    std::uint32_t choice = 0;
    if constexpr (in_place) {
      // The moves are listed first, because making one may disturb the author's loop over the state.
      boost::container::small_vector<MoveOf<P>, 16> moves;
      for_each_move<View::searched>(problem_, state, [&](const MoveOf<P>& move) { moves.push_back(move); });
      for (const MoveOf<P>& move : moves) {
        if (!enter(move, depth, choice++)) continue;
        problem_.apply(state, move);
        descend(state, depth + 1);
        problem_.undo(state, move);
      }
    } else {
      S child;
      for_each_child<View::searched>(problem_, state, [&](const auto& label, auto /*weight*/, const auto& build) {
        if (enter(label, depth, choice++) && build(child)) descend(child, depth + 1);
      });
    }
  }

  /// Whether to make this move.
  bool enter([[maybe_unused]] const auto& label, std::size_t depth, std::uint32_t choice) {
    if (done_) return false;
    if constexpr (HasFirstMoveWeight<P>) {
      if (depth == 0 && only_counting_ && !instance_.follows_moves()) {
        weight_ = static_cast<std::uint64_t>(problem_.first_move_weight(as_move<P>(label)));
        if (weight_ == 0) return false;
      }
    }
    trail_[depth] = choice;
    meter_.count(0, 1);
    return true;
  }

  [[gnu::noinline]] void accept(const S& goal, std::size_t depth) {
    line_.start = start_;
    line_.choices.assign(trail_.data(), trail_.data() + depth);
    if constexpr (HasObjective<P>) {
      if (optimizing_) return improve(widen(problem_.objective(goal)));
    }
    if (search_.options().distinct && !is_representative(goal)) return;
    meter_.poll();
    if (search_.request.job != Job::solve) {
      done_ = !search_.report_solution(line_, value_of(goal), found_);
    } else {
      search_.outcome.value = value_of(goal), search_.outcome.line = line_;
      found_ = 1, done_ = true;
    }
  }

  Amount value_of([[maybe_unused]] const S& goal) const {
    if constexpr (HasObjective<P>) {
      return widen(problem_.objective(goal));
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
             [&](const S&, const MoveOf<P>& move, const S&) { moves.push_back(move); });
      return same(moves, problem_.canonical_solution(moves));
    } else if constexpr (HasCanonical<P>) {
      return same<S>(goal, problem_.canonical(goal));
    } else {
      return true;
    }
  }

  bool beats_best(auto worth) const {
    return std::visit([&](auto best) { return Maximizes<P> ? widen(worth) > best : widen(worth) < best; },
                      *search_.outcome.value);
  }

  void improve(auto worth) {
    if (search_.outcome.value && !beats_best(worth)) return;
    search_.outcome.value = worth, search_.outcome.line = line_;
    found_ = 1;
    search_.report_improvement();
  }

  void note_bound([[maybe_unused]] const S& start) {
    if constexpr (HasObjective<P> && !HasStarts<P>) {
      if (bounding_) search_.outcome.bound = widen(problem_.bound(start));
    }
  }

  static auto lanes_type() {
    if constexpr (in_lanes)
      return std::type_identity<typename P::template Counter<P>>();
    else
      return std::type_identity<NoLanes>();
  }

  Search& search_;
  const RulesInstance<P, O>& instance_;
  const P& problem_;
  Share& share_;
  Meter meter_;
  CallStack stack_;
  Buffer<std::uint32_t> trail_;
  typename decltype(lanes_type())::type lanes_;
  Line line_;
  bool only_counting_, optimizing_, bounding_, done_ = false;
  std::size_t start_ = 0;
  std::uint64_t found_ = 0, weight_ = 1;
};

struct BacktrackKernel {
  static constexpr std::string_view name = "backtrack";
  template <class P>
  static constexpr bool suits = TreeProblem<P>;

  template <class P, class O>
  static void run(Search& search) {
    walk_tree(search, [&](Share& share) { return Backtracker<P, O>(search, share).walk(); });
  }
};

}  // namespace wend::detail
