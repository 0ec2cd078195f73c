#pragma once

// The fold in the order of ranks, for one player: each state hands its total on to its children, in one pass over a
// flat table. It is right while every move goes forward or ends the path, which the loop sees for itself.
//
// Unless the moves are wanted, the table is a ring that spans only the longest move.

#include <algorithm>
#include <optional>

#include "wend/strategy/dp/rank_order.hpp"
#include "wend/walk/fold/top_down.hpp"
#include "wend/walk/rank_expander.hpp"

namespace wend::detail {

/// All of a sweep that knows no puzzle. States are known by their places in the order.
template <class Sum>
class RankTable {
 public:
  /// Thrown at a move, between these ranks, that goes back.
  struct GoesBack {
    Word from, to;
    std::vector<std::uint64_t> field_sizes;
  };
  /// Thrown when the table would not fit, or is mostly empty.
  struct TooSparse {};

  /// Throws `TooSparse`.
  RankTable(Fold<Sum>& shared, const RankOrder& chosen, std::uint64_t all_ranks, KeyRun roots, bool keeps_all);

  std::size_t cell_at(Word place) const { return place & mask_; }
  bool is_reached(Word place) const { return cells.totals.mark(cell_at(place)) != Totals<Sum>::unknown; }
  bool is_within_reach(Word from, Word to) const { return to - from - 1 < reach_; }

  /// The first place from this one that has been reached, or `ranks`.
  Word next_reached(Word place) {
    for (const Word end = std::min(place + 64, ranks); place < end; ++place)
      if (is_reached(place)) return place;
    return skip_gap(place);
  }
  void leave(Word place) {
    ++stored;
    if (!keeps_all_) cells.totals.set_mark(cell_at(place), Totals<Sum>::unknown);
  }

  /// For a move that is not within reach. False if it can be left out; else it now is.
  bool make_way(Word from, Word to, Sum loss);
  bool is_root(Word place) const { return std::binary_search(roots_.begin(), roots_.end(), place); }
  Word first_root() const { return roots_[0]; }

  Fold<Sum>& fold;
  const RankOrder order;
  const std::uint64_t ranks;
  Cells<Sum> cells;
  Buffer<std::uint64_t> field_sizes;
  std::uint64_t stored = 0;
  /// The end of the best path, if it is this sweep's: its last place in the table, and the rank of any goal beyond.
  std::optional<Word> last_place, last_rank;

 private:
  Word skip_gap(Word place);
  void reach_to(Word from, Word to);

  Buffer<Word> roots_;
  bool keeps_all_;
  Word mask_ = 0;
  Word reach_ = 0;  ///< No move has gone further. It is one less than a power of two.
  std::uint64_t skipped_ = 0;
};

extern template class RankTable<std::int64_t>;
extern template class RankTable<double>;

template <class P, class O, class Ranker>
class RankSweep {
  using S = StateOf<P>;
  using Sum = SumOf<P>;

 public:
  RankSweep(RankTable<Sum>& table, Ranker ranker)
      : table_(table),
        fold_(table.fold),
        instance_(RulesInstance<P, O>::of(fold_.search.instance)),
        expander_(instance_.problem(), std::move(ranker), fold_.spec.symmetric, fold_.search.budget) {}

  [[gnu::noinline, gnu::flatten]] void sweep() {
    RankTable<Sum>& table = table_;
    Fold<Sum>& fold = fold_;
    Cells<Sum>& cells = table.cells;
    CountingPoller counter(fold.search.budget);
    S state = instance_.start_states().front();
    for (Word place = table.first_root(); place < table.ranks; place = table.next_reached(place + 1)) {
      expander_.ranker.unrank(table.order.rank_at(place), state);
      const Sum here = cells.totals.total_of(cells.totals.mark(table.cell_at(place)));
      if (goes_on_from(state, place, here)) {
        observe(instance_.observer(), state);
        std::uint64_t moves = 0;
        expander_.for_each_rank(state, [&](const S& /*child*/, Word rank, Sum cost, Word ways) {
          ++moves;
          const Sum loss = as_loss<P>(cost);
          Sum total = here;
          if (!fold.extend(total, loss)) return;
          const Word to = table.order.place_of(rank);
          if (!table.is_within_reach(place, to) && !admit(place, rank, total, loss, ways)) [[unlikely]]
            return;
          if (cells.is_counting)
            cells.offer(table.cell_at(to), total, cells, table.cell_at(place), ways);
          else
            cells.totals.lower(table.cell_at(to), total);
        });
        counter.count(1, moves);
      }
      table.leave(place);
    }
    counter.poll();
  }

  /// Adds the ranks of the best path, the last first. No parent is kept, so each is looked for among earlier states.
  [[gnu::noinline, gnu::flatten]] void trace(Buffer<Word>& path) {
    const RankTable<Sum>& table = table_;
    S state = instance_.start_states().front();
    if (table.last_rank) path.push_back(*table.last_rank);
    for (Word place = *table.last_place;;) {
      const Word wanted = table.order.rank_at(place);
      const Sum there = table.cells.total(place);
      path.push_back(wanted);
      if (there == 0 && table.is_root(place)) return;
      bool is_parent = false;
      while (!is_parent) {
        if (place-- == table.first_root()) throw_lost_path();
        if (!table.is_reached(place)) continue;
        expander_.poller.poll_if_due();
        expander_.ranker.unrank(table.order.rank_at(place), state);
        if (!PassesGoals<P> && is_goal(expander_.problem, state)) continue;
        expander_.for_each_rank(state, [&](const S& /*child*/, Word rank, Sum cost, Word /*ways*/) {
          if (rank != wanted) [[likely]]
            return;
          Sum total = table.cells.total(place);
          is_parent |= fold_.extend(total, as_loss<P>(cost)) && !cheaper(there, total);
        });
      }
    }
  }

 private:
  /// Offers stopping here, if that is allowed. False if no move can matter.
  bool goes_on_from(const S& state, Word place, Sum total) {
    if (is_goal(expander_.problem, state)) {
      expander_.poller.poll_if_due();
      stop_at(state, place, std::nullopt, total, 1);
      if (!PassesGoals<P>) return false;
    }
    if constexpr (Informed<P> || HasBound<P>) {
      expander_.poller.poll_if_due();
      if (fold_.is_bounded)
        return fold_.is_promising(total, least_loss(expander_.problem, state, fold_.spec.heuristic));
    }
    return true;
  }

  void stop_at(const S& goal, Word place, std::optional<Word> beyond, Sum total, Word ways) {
    const Sum loss = as_loss<P>(worth_at_goal(expander_.problem, goal));
    if (!fold_.finish(total, loss, table_.cells, table_.cell_at(place), ways)) return;
    table_.last_place = place;
    table_.last_rank = beyond;
  }

  /// For a move that is not within reach. True if its child is to be stored.
  [[gnu::noinline]] bool admit(Word place, Word rank, Sum total, Sum loss, Word ways) {
    if constexpr (!PassesGoals<P>) {
      S child = instance_.start_states().front();
      expander_.ranker.unrank(rank, child);
      if (is_goal(expander_.problem, child)) {
        stop_at(child, place, rank, total, ways);
        return false;
      }
    }
    return table_.make_way(place, table_.order.place_of(rank), loss);
  }

  RankTable<Sum>& table_;
  Fold<Sum>& fold_;
  const RulesInstance<P, O>& instance_;
  RankExpander<P, Ranker> expander_;
};

template <class F>
void list_sizes(const F& field, Buffer<std::uint64_t>& sizes) {
  if constexpr (requires { F::knows_first; })
    field.each_forward([&](const auto& inner, auto /*is_first*/) { list_sizes(inner, sizes); });
  else
    sizes.push_back(field.size());
}

/// The type of the part below. Given a `path`, it adds the ranks of the best one, if this sweep finds it.
template <class Sum>
using RankSweepLoop = void(RankTable<Sum>&, Buffer<Word>* path);

struct RankSweepKernel {
  template <class P>
  static constexpr bool suits = PathProblem<P> && Foldable<P> && has_ranks<P>;

  template <class P, class O>
  static void run(RankTable<SumOf<P>>& table, Buffer<Word>* path) {
    const auto& instance = RulesInstance<P, O>::of(table.fold.search.instance);
    if constexpr (HasFields<P>) {
      if (table.fold.spec.encoding == Encoding::ranked) list_sizes(instance.problem().fields(), table.field_sizes);
    }
    if (table.field_sizes.empty()) table.field_sizes.push_back(table.ranks);
    with_ranker(instance.problem(), table.fold.spec.encoding, instance.start_states().front(), [&]<class R>(R ranker) {
      RankSweep<P, O, R> loop(table, std::move(ranker));
      loop.sweep();
      if (path != nullptr && table.last_place) loop.trace(*path);
    });
  }
};

}  // namespace wend::detail
