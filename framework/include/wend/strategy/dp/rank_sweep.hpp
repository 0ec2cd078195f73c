#pragma once

// The fold in the order of ranks, for one player: each state hands its total on to its children, in one pass over a
// flat table. It is right while every move goes forward or ends the path, which the loop sees for itself.
//
// A move is little more than an addition and a comparison, so there is a tuned loop for each width of cell, with counts
// and without. It makes no call, and at anything unusual it leaves the rest of that state's moves to the plain one.

#include <algorithm>

#include "wend/strategy/dp/rank_table.hpp"
#include "wend/walk/fold/rank_cursor.hpp"
#include "wend/walk/fold/top_down.hpp"

namespace wend::detail {

enum class Folding : std::uint8_t { totals, best_paths, every_path };

template <class P, class O, class Ranking>
class RankSweep {
  using S = StateOf<P>;
  using Sum = SumOf<P>;
  using Marks = Totals<Sum>;

 public:
  RankSweep(RankTable<Sum>& table, const Ranking& ranker)
      : table_(table),
        instance_(RulesInstance<P, O>::of(table.fold.search.instance)),
        ranker_(ranker),
        cursor_(ranker, table.order),
        counter_(table.fold.search.budget),
        poller_(&table.fold.search.budget) {}

  /// As a `RankTable::Loop`.
  Word operator()(Word first, Word end) {
    Stop stop{first};
    if constexpr (is_tuned) {
      if (plain_states_ == 0) stop = sweep_tuned(first, end);
    }
    while (stop.place < end && table_.cells.totals.mark(stop.place - table_.base()) == Marks::unknown) ++stop.place;
    if (stop.place == end) return end;
    plain_states_ -= std::min<std::uint64_t>(plain_states_, 1);
    expand(stop.place, stop.moves_made);
    return stop.place + 1;
  }

 private:
  static constexpr bool is_tuned = !is_draft && std::is_same_v<O, Silent>;
  static constexpr bool is_weighted = HasCost<P> || HasObjective<P>;

  /// The first state that is not finished, and how many of its moves are.
  struct Stop {
    Word place;
    std::uint64_t moves_made = 0;
  };
  /// Takes the tuned loop out of the rules, where a flag would cost something at every move.
  struct Unusual {};
  /// How far the tuned loop has come.
  struct Work {
    std::size_t cell;
    std::uint64_t moves = 0, unexpanded = 0, moves_made = 0;
  };

  /// The plain way, for one state.
  [[gnu::flatten]] void expand(Word place, std::uint64_t moves_made) {
    const P& problem = instance_.problem();
    S& state = state_;
    ranker_.unrank(table_.order.rank_at(place), state);
    ++table_.stored;
    poller_.poll_if_due();
    // The tuned loop has asked these questions if it has made a move.
    if (moves_made == 0 && !goes_on_from(state, place)) return;
    if (!table_.is_replay) observe(instance_.observer(), state);
    std::uint64_t moves = 0;
    for_each_stored_child(problem, state, [&](const S& child, Sum loss, Word ways) {
      if (moves++ >= moves_made) hand_on(place, child, loss, ways);
    });
    count(1, moves - moves_made);
  }

  /// Offers stopping here, if that is allowed. False if no move can matter.
  bool goes_on_from(const S& state, Word place) {
    const Sum total = table_.cells.total(place - table_.base());
    if (is_goal(instance_.problem(), state)) {
      poller_.poll_if_due();
      table_.stop_at(place, as_loss<P>(worth_at_goal(instance_.problem(), state)));
      if (!PassesGoals<P>) return false;
    }
    return is_promising(state, total);
  }

  bool is_promising([[maybe_unused]] const S& state, [[maybe_unused]] Sum total) {
    if constexpr (Informed<P> || HasBound<P>) {
      const Fold<Sum>& fold = table_.fold;
      poller_.poll_if_due();
      if (fold.is_bounded) return fold.is_promising(total, least_loss(instance_.problem(), state, fold.spec.heuristic));
    }
    return true;
  }

  /// A goal that is out of reach need not be stored.
  void hand_on(Word place, const S& child, Sum loss, Word ways) {
    const Word rank = ranker_.rank(child);
    if constexpr (!PassesGoals<P>) {
      if (table_.order.place_of(rank) - place - 1 >= table_.reach() && is_goal(instance_.problem(), child))
        return table_.stop_after(place, rank, loss, as_loss<P>(worth_at_goal(instance_.problem(), child)), ways);
    }
    table_.hand_on(place, rank, loss, ways);
  }

  void for_each_stored_child(const P& problem, const S& state, auto visit) {
    const auto make = [&](const auto& /*label*/, Sum cost, const auto& build) {
      if constexpr (MovesAndApplies<P> || HasNormalize<P> || HasCanonical<P>) poller_.poll_if_due();
      S child;
      if (!build(child)) return;
      reduce(problem, child, table_.fold.spec.symmetric);
      visit(child, as_loss<P>(cost), ways_of(build));
    };
    for_each_child<View::searched, Sign::any>(problem, state, make);
  }

  void count(std::uint64_t expanded, std::uint64_t moves) {
    if (!table_.is_replay) counter_.count(expanded, moves);
  }

  Stop sweep_tuned(Word first, Word end) {
    const Cells<Sum>& cells = table_.cells;
    using enum Folding;
    if constexpr (std::is_integral_v<Sum>) {
      using Narrow = typename Marks::NarrowView;
      if (table_.fold.takes_every_path && cells.counts.is_narrow()) return sweep<Narrow, every_path>(first, end);
      if (cells.totals.is_narrow())
        return cells.is_counting ? sweep<Narrow, best_paths>(first, end) : sweep<Narrow, totals>(first, end);
    }
    using Wide = typename Marks::WideView;
    if constexpr (is_weighted)
      return cells.is_counting ? sweep<Wide, best_paths>(first, end) : sweep<Wide, totals>(first, end);
    else
      return {first};
  }

  template <class Table, Folding How>
  [[gnu::noinline, gnu::flatten]] Stop sweep(Word first, Word last) {
    const Table cells(table_.cells.totals);
    const Word base = table_.base();
    const std::uint64_t most_moves = table_.is_replay ? no_limit : counter_.states_left();
    // Limits are heeded between rows, so those are long only while the rules are quick and no limit is near.
    const Word longest_row = is_quick_ && most_moves > 1 << 17 ? 512 : 1;
    const HookTimer timer(last - first);
    S state = state_;
    Work work{first - base};
    try {
      for (const std::size_t end = last - base; work.cell < end && work.moves < most_moves;) {
        const std::size_t cell = work.cell;
        if (cells.mark(cell) == Marks::unknown) {
          ++work.cell;
          continue;
        }
        poller_.poll_if_due();
        const Word length = std::min({end - cell, longest_row, 1 + cursor_.seek(base + cell, state).after});
        // Where it knows that no state is a goal, the compiler can take the most out of the loop.
        constexpr bool always_passes = StopsAnywhere<P> || (PassesGoals<P> && How != Folding::totals);
        if (always_passes || (PassesGoals<P> && is_goal(instance_.problem(), state)))
          sweep_row<How, PassesGoals<P>>(instance_.problem(), cells, state, cell + length, work);
        else
          sweep_row<How, always_passes>(instance_.problem(), cells, state, cell + length, work);
        if (work.cell == cell) break;
      }
    } catch (const Unusual&) {
      plain_states_ = work.moves < 4096 ? 1024 : 0;
    }
    if (work.cell == last - base) timer.judge(is_quick_);
    const std::uint64_t reached = work.cell - (first - base) - count_unknown(cells, first - base, work.cell);
    table_.stored += reached;
    count(reached - work.unexpanded, work.moves);
    return {base + work.cell, work.moves_made};
  }

  static std::size_t count_unknown(const auto cells, std::size_t first, std::size_t end) {
    std::size_t unknown = 0;
    for (std::size_t cell = first; cell < end; ++cell) unknown += cells.mark(cell) == Marks::unknown ? 1 : 0;
    return unknown;
  }

  [[noreturn, gnu::noinline, gnu::cold]] static void give_up(Work& work, std::size_t cell, std::uint64_t moves,
                                                             std::uint64_t moves_made) {
    work = {cell, work.moves + moves + moves_made, work.unexpanded, moves_made};
    throw Unusual();
  }

  /// From `state`, which has been reached, up to `end` or to a state that it leaves to others.
  template <Folding How, bool PassesGoalsHere, class Table>
  [[gnu::noinline, gnu::flatten]] void sweep_row(const P& problem, const Table cells, S first, std::size_t end,
                                                 Work& work) {
    // These are locals so that they stay in registers while cells are written.
    const RankCursor<S, Ranking> cursor = cursor_;
    const Counts::View counts(table_.cells.counts);
    const Word reach = table_.reach();
    const bool ignores_losses = table_.fold.takes_every_path;
    const Sum least_loss = PassesGoals<P> || table_.fold.has_negatives() ? Table::least_loss : 0;
    std::size_t cell = work.cell;
    std::uint64_t moves = 0;

    const auto hand_on_all = [&](const S& state, Word here) {
      [[maybe_unused]] const Word count = How == Folding::every_path ? counts.narrow(cell) : 0;
      std::uint64_t made = 0;
      const auto fail = [&]() { give_up(work, cell, moves, made); };
      const auto hand_on_one = [&](const S& child, Sum given_loss, Word ways) {
        const Word ahead = cursor.measure(state, table_.base() + cell, child, fail);
        if (ahead - 1 >= reach) fail();
        const std::size_t to = cell + ahead;
        if constexpr (How == Folding::every_path) {
          if (!counts.add_narrow(to, count, ways, true)) fail();
          cells.set_mark(to, here);
        } else {
          const Sum loss = How == Folding::best_paths && ignores_losses ? 0 : given_loss;
          Word mark = 0;
          if (!Table::extend(here, loss, least_loss, mark)) fail();
          if (How == Folding::best_paths && !Table::is_cheaper(cells.mark(to), mark)) {
            if (!counts.add(to, cell, ways, !Table::is_cheaper(mark, cells.mark(to)))) fail();
          }
          cells.lower(to, mark);
        }
        ++made;
      };
      for_each_stored_child(problem, state, hand_on_one);
      moves += made;
    };

    const auto expand_next = [&](const S& state, bool is_apart) {
      const Word here = cells.mark(cell);
      if (!Table::is_moderate(here)) return here == Marks::unknown && !is_apart && ++cell != end;
      const Sum total = Table::total_of(here);
      if (is_goal(problem, state) && (!PassesGoalsHere || may_stop_at(state, total))) return false;
      if (is_promising(state, total))
        hand_on_all(state, here);
      else
        ++work.unexpanded;
      return ++cell != end;
    };

    const auto skip_unknown = [&]() -> Word {
      if (cells.mark(cell) != Marks::unknown) [[likely]]
        return 0;
      const std::size_t from = cell;
      while (cells.mark(cell) == Marks::unknown && cell + 1 != end) ++cell;
      return cell - from;
    };

    cursor.template along_row<1>(first, expand_next, skip_unknown);
    work.cell = cell;
    work.moves += moves;
  }

  /// False if the goal is no better than the best so far.
  bool may_stop_at(const S& goal, Sum total) const {
    const Fold<Sum>& fold = table_.fold;
    return fold.wants_moves(fold.answer.total(0), total, as_loss<P>(worth_at_goal(instance_.problem(), goal)));
  }

  RankTable<Sum>& table_;
  const RulesInstance<P, O>& instance_;
  const Ranking& ranker_;
  RankCursor<S, Ranking> cursor_;
  CountingPoller counter_;
  Poller poller_;
  std::uint64_t plain_states_ = 0;  ///< Where unusual moves are common, giving up costs more than the tuned loop saves.
  bool is_quick_ = false;
  S state_ = instance_.start_states().front();
};

/// The type of the part below. It runs the table.
template <class Sum>
using RankSweepLoop = void(RankTable<Sum>&);

struct RankSweepKernel {
  template <class P>
  static constexpr bool suits = PathProblem<P> && Foldable<P> && has_ranks<P>;

  template <class P, class O>
  static void run(RankTable<SumOf<P>>& table) {
    const auto& instance = RulesInstance<P, O>::of(table.fold.search.instance);
    const auto run_with = [&]<class R>(const R& ranker) { table.run(RankSweep<P, O, R>(table, ranker)); };
    with_ordered_ranker(instance.problem(), table.fold.spec.encoding, instance.start_states().front(), table.order,
                        run_with);
  }
};

}  // namespace wend::detail
