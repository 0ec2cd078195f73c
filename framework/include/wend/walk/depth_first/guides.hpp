#pragma once

// The ways in which a depth-first search follows an estimate move by move. A guide has
//   Memo   what a node remembers        Step   what is worked out for a move before deciding to make it
// `begin` makes a step and `finish` gives its estimate; if the guide `reads_tables`, the whole batch's `begin` comes
// first. Only the least estimate that passes the bound goes through `widen`, which may find it to be a dead end.

#include <array>
#include <cstdint>
#include <type_traits>

#include "wend/space/estimator.hpp"

namespace wend::detail {

template <class P>
using EstimateOf = std::remove_cvref_t<decltype(std::declval<const P&>().heuristic(std::declval<const StateOf<P>&>()))>;
template <class P>
using ChangeOf = std::remove_cvref_t<decltype(std::declval<const P&>().heuristic_change(
    std::declval<const StateOf<P>&>(), std::declval<const MoveOf<P>&>()))>;

/// An unsigned change has wrapped round when it is a fall, which only an estimate that is no wider can undo.
template <class P>
concept FollowsChanges = HasHeuristicChange<P> && HasApply<P> && !HasCost<P> && !HasPropagate<P> &&
                         !std::is_same_v<EstimateOf<P>, bool> && !std::is_same_v<ChangeOf<P>, bool> &&
                         (std::is_signed_v<ChangeOf<P>> || sizeof(ChangeOf<P>) >= sizeof(EstimateOf<P>));

/// The puzzle's `heuristic_change`. Estimates are followed in their own type, wrapping as it does.
template <class P>
class ChangeGuide {
 public:
  using Memo = EstimateOf<P>;
  using Step = Memo;
  static constexpr bool reads_tables = false;

  explicit ChangeGuide(const P& problem) : problem_(&problem), highest_at_goal_(highest_among_goals(problem)) {}

  Memo root(const StateOf<P>& state) const { return problem_->heuristic(state); }

  Step begin(Memo memo, const StateOf<P>& state, const MoveOf<P>& move) const {
    const ChangeOf<P> change = problem_->heuristic_change(state, move);
    if (may_mean_dead_end(change)) [[unlikely]]
      return afresh(state, move);
    Step sum{};
    __builtin_add_overflow(+memo, +change, &sum);
    return sum;
  }

  static std::int64_t finish(Step step) {
    if constexpr (std::is_same_v<Step, int>)
      return step;
    else
      return widen_estimate<std::int64_t, int>(step);
  }
  static std::int64_t widen(std::int64_t estimate) {
    return std::is_same_v<Step, int> && estimate == dead_end<int> ? dead_end<std::int64_t> : estimate;
  }
  static void commit(Memo /*memo*/, Step step, Memo& child) { child = step; }
  bool may_be_goal(Step step) const { return step <= highest_at_goal_; }
  std::int64_t highest_at_goal() const { return widen(finish(highest_at_goal_)); }

 private:
  /// An author may give `dead_end` itself as the change.
  static bool may_mean_dead_end(ChangeOf<P> change) {
    using Change = ChangeOf<P>;
    if constexpr (sizeof(Change) >= sizeof(int)) {
      if (change == static_cast<Change>(dead_end<int>)) return true;
    }
    return std::is_signed_v<Change> && change == dead_end<Change>;
  }

  [[gnu::noinline, gnu::cold]] Step afresh(const StateOf<P>& state, const MoveOf<P>& move) const {
    StateOf<P> child{};
    apply_into(*problem_, state, move, child);
    return problem_->heuristic(child);
  }

  /// It is 0 unless the estimate is too high, and known only where the goals are few and listed.
  static Step highest_among_goals([[maybe_unused]] const P& problem) {
    if constexpr (HasGoals<P> && !HasNormalize<P> && !HasCanonical<P>) {
      constexpr int most_goals = 16;
      Step highest = 0;
      int goals = 0;
      for (const StateOf<P>& goal : problem.goals()) {
        if (++goals > most_goals) return dead_end<Step>;
        highest = std::max<Step>(highest, problem.heuristic(goal));
      }
      return highest;
    } else {
      return dead_end<Step>;
    }
  }

  const P* problem_;
  Step highest_at_goal_;
};

template <class P>
concept FollowsShifts = Tabled<P> && HasPlace<P> && HasShift<P> && !HasCost<P> && !HasPropagate<P>;

/// Additive pattern databases: a move changes one entry for the state and one for its mirror image.
template <class P>
class PatternGuide {
 public:
  struct Memo {
    std::uint32_t entry[2][PatternLayout::max_summed];
    std::uint8_t moves[2][PatternLayout::max_summed];  // Those entries' values, which may have left the cache.
    std::int16_t sum[2];
  };
  struct Step {
    std::uint32_t entry[2];
    std::int16_t sum[2];  // Without the table that changes.
    std::uint8_t table[2], moves[2];
  };

  static constexpr bool reads_tables = true;
  static std::int64_t widen(std::int64_t estimate) { return estimate; }
  static bool may_be_goal(const Step& step) { return step.sum[0] + step.moves[0] == 0; }
  static std::int64_t highest_at_goal() { return 0; }

  PatternGuide(const P& problem, const HeuristicTables& tables) : problem_(&problem), layout_(tables.layout.get()) {
    for (std::size_t table = 0; table < tables.tables.size(); ++table) {
      entries_[table] = reinterpret_cast<const std::uint8_t*>(tables.tables[table]->codes.data());
      last_entry_[table] = static_cast<std::uint32_t>(tables.tables[table]->entries - 1);
    }
    // Without a symmetry the second look-up repeats the first, which costs less than a branch.
    const Patterns& patterns = layout_->patterns;
    const bool mirrored = layout_->mirrored();
    for (std::size_t piece = 0; piece < layout_->digits.size(); ++piece)
      digits_[piece] = {layout_->digits[piece],
                        layout_->digit(mirrored ? patterns.mirror_pieces[piece] : static_cast<int>(piece))};
    for (std::size_t place = 0; place < static_cast<std::size_t>(patterns.places); ++place)
      mirror_[place] = static_cast<std::uint8_t>(mirrored ? patterns.mirror_places[place] : static_cast<int>(place));
  }

  static bool fits(const HeuristicTables& tables) {
    if (!tables.layout) return false;
    const PatternLayout& layout = *tables.layout;
    return layout.additive && layout.patterns.groups.size() <= PatternLayout::max_summed &&
           layout.digits.size() < 256 && layout.patterns.places <= 256;
  }

  Memo root(const StateOf<P>& state) const {
    Memo memo{};
    for (std::size_t side = 0; side < 2; ++side) {
      for (std::size_t table = 0; table < layout_->patterns.groups.size(); ++table) {
        memo.entry[side][table] = pattern_entry(*problem_, state, *layout_, table, side == 1 && layout_->mirrored());
        memo.moves[side][table] = moves_at(table, memo.entry[side][table]);
        memo.sum[side] = static_cast<std::int16_t>(memo.sum[side] + memo.moves[side][table]);
      }
    }
    return memo;
  }

  Step begin(const Memo& memo, const StateOf<P>& state, const MoveOf<P>& move) const {
    const Shift shift = problem_->shift(state, move);
    const auto& digits = digits_[std::min<std::uint32_t>(static_cast<std::uint32_t>(shift.piece), 255)];
    const int distance[2] = {shift.to - shift.from, mirror_[shift.to & 255] - mirror_[shift.from & 255]};
    Step step{};
    for (std::size_t side = 0; side < 2; ++side) {
      const std::uint32_t before = memo.entry[side][digits[side].table];
      step.entry[side] = std::min(before + static_cast<std::uint32_t>(distance[side]) * digits[side].stride,
                                  last_entry_[digits[side].table]);
      step.table[side] = static_cast<std::uint8_t>(digits[side].table);
      step.sum[side] = static_cast<std::int16_t>(memo.sum[side] - memo.moves[side][digits[side].table]);
      __builtin_prefetch(entries_[digits[side].table] + step.entry[side]);
    }
    return step;
  }

  std::int64_t finish(Step& step) const {
    const std::uint8_t direct = moves_at(step.table[0], step.entry[0]);
    const std::uint8_t mirrored = moves_at(step.table[1], step.entry[1]);
    step.moves[0] = direct;
    step.moves[1] = mirrored;
    return std::max(step.sum[0] + direct, step.sum[1] + mirrored);
  }

  static void commit(const Memo& memo, const Step& step, Memo& child) {
    child = memo;
    for (std::size_t side = 0; side < 2; ++side) {
      child.entry[side][step.table[side]] = step.entry[side];
      child.moves[side][step.table[side]] = step.moves[side];
      child.sum[side] = static_cast<std::int16_t>(step.sum[side] + step.moves[side]);
    }
  }

 private:
  /// What was not reached wraps round to 255, which is the tables' horizon.
  std::uint8_t moves_at(std::size_t table, std::uint32_t entry) const {
    return static_cast<std::uint8_t>(entries_[table][entry] - 1);
  }

  const P* problem_;
  const PatternLayout* layout_;
  std::array<const std::uint8_t*, PatternLayout::max_summed> entries_{};
  std::array<std::uint32_t, PatternLayout::max_summed> last_entry_{};
  std::array<std::array<PatternLayout::Digit, 2>, 256> digits_{};
  std::array<std::uint8_t, 256> mirror_{};
};

}  // namespace wend::detail
