#pragma once

// A value folded over children: the least total, the greatest, either by turns, or the number of paths to the best.
//
// One player's totals are kept as losses (see space/losses.hpp), so that every loop minimises. The states may be taken
// in three orders, which share what is here: top down (top_down.hpp), by rising rank (rank_sweep.hpp), or a move at a
// time from the starts (layers.hpp).

#include <cstdint>

#include "wend/search/strategy.hpp"
#include "wend/store/totals.hpp"
#include "wend/walk/fold/counts.hpp"

namespace wend::detail {

/// A cycle, met by a fold for one player.
class RepeatedState : public Unsuited {
 public:
  RepeatedState();
};

/// For each of some states a total and, when paths are counted, how many have it.
template <class Sum>
struct Cells {
  Cells(Search& search, bool with_counts)
      : totals(search.budget), counts(search.budget, search.options().modulus), is_counting(with_counts) {}

  void resize(std::size_t cells) {
    totals.resize(cells);
    if (is_counting) counts.resize(cells);
  }
  std::size_t bytes_a_cell() const { return totals.bytes_a_cell() + (is_counting ? counts.bytes_a_cell() : 0); }

  [[gnu::always_inline]] void prefetch(std::size_t cell) const {
    totals.prefetch(cell);
    if (is_counting) counts.prefetch(cell);
  }

  /// `dead_end` if the cell has none.
  Sum total(std::size_t cell) const {
    const Word mark = totals.mark(cell);
    const Sum held = totals.total_of(mark);
    return __builtin_expect_with_probability(Totals<Sum>::is_total(mark), 1, 0.5) ? held : dead_end<Sum>;
  }

  /// The fold itself: `best`, which belongs to the cell `to`, meets the paths that `from` in `source` stands for, at
  /// the total `offered`. It is for the caller to store `best`.
  [[gnu::always_inline]] void fold(Sum& best, std::size_t to, Sum offered, const Cells& source, std::size_t from,
                                   Word ways) {
    if (is_counting && !cheaper(best, offered)) {
      const bool is_better = cheaper(offered, best);
      counts.add(to, source.counts, from, ways, is_better ? Counts::Old::dropped : Counts::Old::kept);
    }
    best = std::min(best, offered);
  }

  /// The same for a cell that keeps its own best. True if that has fallen.
  [[gnu::always_inline]] bool offer(std::size_t to, Sum offered, const Cells& source, std::size_t from, Word ways) {
    const Sum held = total(to);
    Sum best = held;
    fold(best, to, offered, source, from, ways);
    totals.set(to, best);
    return offered < held;
  }

  Totals<Sum> totals;
  Counts counts;
  bool is_counting;
};

/// What the orders of one search share: its terms, and its answer so far.
template <class Sum>
class Fold {
 public:
  Fold(Search& whole, const SpaceSpec& keys)
      : search(whole),
        spec(keys),
        is_counting(whole.request.job == Job::count && (!whole.options().max_solutions || whole.traits().splits)),
        takes_every_path(counts_every_path(whole.request)),
        keeps_ties(whole.request.job != Job::solve),
        answer(whole, is_counting),
        one_path(whole, is_counting),
        has_negatives_(whole.traits().passes_goals) {
    answer.resize(1);
    one_path.resize(1);
    if (is_counting) one_path.counts.set(0, 1);
  }

  Search& search;
  SpaceSpec spec;
  bool is_counting;
  bool takes_every_path;    ///< Every loss counts as 0, so that all paths tie.
  bool keeps_ties;          ///< A path matters even if it can only equal the best.
  bool is_bounded = false;  ///< There is a `least_loss` to go by.
  Cells<Sum> answer;        ///< One cell, for the paths that have ended.
  Cells<Sum> one_path;      ///< One cell with a count of 1, from which a start or a goal takes its own.
  /// The best total known, perhaps from an earlier pass.
  Sum cutoff = dead_end<Sum>;

  /// Adds a loss. False if the total is then too great to hold, so that the path must be left out.
  [[gnu::always_inline]] bool extend(Sum& total, Sum loss) {
    if (takes_every_path) return true;
    if (loss < 0 && !has_negatives_) [[unlikely]]
      note_negative(loss);
    Sum sum = 0;
    bool fits = true;
    if constexpr (std::is_floating_point_v<Sum>)
      sum = total + loss;
    else
      fits = !__builtin_add_overflow(total, loss, &sum);
    if (!fits || !(sum < dead_end<Sum> && sum > -dead_end<Sum>)) [[unlikely]] {
      if (loss < 0) throw_overflow();
      has_overflowed_ = true;
      return false;
    }
    total = sum;
    return true;
  }

  /// Ends at a goal the paths that `from` in `source` stands for. True if they are the best so far.
  bool finish(Sum total, Sum goal_loss, const Cells<Sum>& source, std::size_t from, Word ways) {
    if (!extend(total, goal_loss)) return false;
    cutoff = std::min(cutoff, total);
    return answer.offer(0, total, source, from, ways);
  }

  /// Passes on a `least_loss`. One that is negative allows negative costs.
  Sum noted(Sum least) const {
    if (least < 0 && least != -dead_end<Sum> && !has_negatives_) [[unlikely]]
      search.note_negative_estimate();
    return least;
  }

  /// Whether a path that has lost `total`, and will lose at least `least` more, can still matter.
  bool is_promising(Sum total, Sum least) const {
    return noted(least) != dead_end<Sum> && may_rival(cutoff, total, least);
  }

  /// Whether moves that lose at least `least` after `total` can matter, where `best` is known.
  bool wants_moves(Sum best, Sum total, Sum least) const {
    return takes_every_path || search.request.extra == Extra::totals || may_rival(best, total, least);
  }

  /// A move from a state to itself can be left out, unless it gains or adds to a count. Throws if it cannot.
  void pass_over_loop(Sum loss) const {
    const bool only_one_matters = search.request.job == Job::solve;
    if (takes_every_path || loss < 0 || (loss == 0 && !only_one_matters && spec.symmetric)) throw RepeatedState();
  }

  /// A path that was left out for its size matters if there is no other, or if it might have come down again.
  void check_overflow() const {
    if (has_overflowed_ && (has_negatives_ || answer.total(0) == dead_end<Sum>)) throw_overflow();
  }
  bool has_overflowed() const { return has_overflowed_; }
  bool has_negatives() const { return has_negatives_; }

 private:
  bool may_rival(Sum best, Sum total, Sum least) const {
    if (least == -dead_end<Sum> || best == dead_end<Sum>) return true;
    if constexpr (std::is_floating_point_v<Sum>) {
      return keeps_ties ? !cheaper(best, total + least) : cheaper(total + least, best);
    } else {
      Sum hoped = 0;
      if (__builtin_add_overflow(total, least, &hoped)) return least < 0;
      return keeps_ties ? hoped <= best : hoped < best;
    }
  }

  [[gnu::noinline, gnu::cold]] void note_negative(Sum cost) {
    if (!search.allows_negative_costs()) throw_bad_cost(static_cast<double>(cost));
    has_negatives_ = true;
  }

  bool has_negatives_, has_overflowed_ = false;
};

}  // namespace wend::detail
