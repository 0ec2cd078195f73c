#pragma once

// Expected values in the order of ranks, where every move goes forward, stays put or ends the play. One pass marks the
// states that are reached, with a bit each. A second goes back over them, and keeps only the values within a move.

#include <bit>
#include <cmath>
#include <optional>

#include "wend/search/search.hpp"
#include "wend/space/rules_instance.hpp"
#include "wend/walk/fold/rank_cursor.hpp"

namespace wend::detail {

/// What a sweep is given, and gives back.
struct ChanceTask {
  /// Thrown at a move that can only stay put, and may be worth making.
  struct MayBeEndless {};
  struct Wanted {
    Word rank;
    bool is_start;
    double value = NAN;  ///< It stays so where no policy is sure to reach a goal.
  };

  Search& search;
  RankOrder& order;
  Buffer<Wanted>& wanted;  ///< By falling place.
  bool is_done = false;
};

template <class P, class Ranking>
class ChanceSweep {
  using S = StateOf<P>;

 public:
  ChanceSweep(ChanceTask& task, const Ranking& ranker)
      : task_(task),
        budget_(task.search.budget),
        problem_(RulesInstance<P>::of(task.search.instance).problem()),
        state_(RulesInstance<P>::of(task.search.instance).start_states().front()),
        ranker_(ranker),
        cursor_(ranker, task.order),
        counter_(budget_),
        marks_(&budget_, ranker.size() / 64 + 1),
        values_(&budget_) {}

  void run() {
    for (const ChanceTask::Wanted& wanted : task_.wanted)
      if (wanted.is_start) mark(task_.order.place_of(wanted.rank));
    mark_reached();
    counter_.poll();
    values_.resize_exactly(std::bit_ceil(reach_ + 1));
    Word end = ranker_.size();
    for (ChanceTask::Wanted& wanted : task_.wanted) {
      const Word place = task_.order.place_of(wanted.rank);
      value_back(place, std::exchange(end, place));
      ranker_.unrank(wanted.rank, state_);
      wanted.value = is_marked(place) ? values_[place & (values_.size() - 1)] : value_if_over(state_).value_or(NAN);
    }
    task_.is_done = true;
  }

 private:
  void mark(Word place) { marks_[place / 64] |= Word{1} << place % 64; }
  bool is_marked(Word place) const { return (marks_[place / 64] >> place % 64 & 1) != 0; }

  bool is_last(const S& state) const {
    if constexpr (Game<P> || PassesGoals<P>)
      return false;
    else
      return is_goal(problem_, state);
  }

  /// NaN if play cannot end here.
  double value_of_ending(const S& state, [[maybe_unused]] bool has_moves) const {
    if constexpr (Game<P>)
      return has_moves ? NAN : static_cast<double>(outcome_of(problem_, state));
    else
      return is_goal(problem_, state) ? static_cast<double>(worth_at_goal(problem_, state)) : NAN;
  }

  /// None if the state has moves.
  [[gnu::noinline]] std::optional<double> value_if_over(S state) const {
    bool has_moves = false;
    if (!is_last(state))
      for_each_child<View::legal, Sign::any>(problem_, state, [&](const auto&... /*move*/) { has_moves = true; });
    return has_moves ? std::nullopt : std::optional(value_of_ending(state, false));
  }

  /// For a child that lies behind its parent.
  [[gnu::noinline]] double value_behind(Word place, S child) const {
    const Word rank = ranker_.rank(child);
    if (const std::optional<double> value = value_if_over(child)) return *value;
    throw RankOrder::GoesBack{task_.order.rank_at(place), rank};
  }

  [[noreturn, gnu::noinline, gnu::cold]] void refuse(S child) const {
    ranker_.rank(child);
    throw_lost_path();
  }

  /// Calls `visit(child, ahead, weight, link)`. `ahead` is above the rank of any state if the child lies behind.
  void for_each_outcome(const S& state, Word place, auto visit) const {
    const auto measure = [&](const auto& /*label*/, SumOf<P> weight, const auto& build) {
      S child;
      build(child);
      reduce(problem_, child, task_.search.spec.symmetric);
      const Word ahead = cursor_.measure(state, place, child, [&]() { refuse(child); });
      if constexpr (IsLinked<decltype(build)>)
        visit(child, ahead, static_cast<double>(weight), build.link);
      else
        visit(child, ahead, static_cast<double>(weight), Link());
    };
    if (!is_last(state)) for_each_child<View::legal, Sign::any>(problem_, state, measure);
  }

  [[gnu::noinline, gnu::flatten]] void mark_reached() {
    const Word ranks = ranker_.size();
    S state = state_;
    Word reach = 0, stored = 0;
    for (Word place = 0; place < ranks;) {
      const Word rest = marks_[place / 64] >> place % 64;
      place += rest != 0 ? static_cast<Word>(std::countr_zero(rest)) : 64 - place % 64;
      if (rest == 0) continue;
      const Word end = place + 1 + cursor_.seek(place, state).after;
      cursor_.template along_row<1>(state, [&](const S& parent, bool /*is_apart*/) {
        if (!is_marked(place)) return false;
        std::uint64_t moves = 0;
        for_each_outcome(parent, place, [&](const S& child, Word ahead, double /*weight*/, Link /*link*/) {
          ++moves;
          if (ahead >= ranks - place) [[unlikely]]
            return void(value_behind(place, child));
          reach = std::max(reach, ahead);
          mark(place + ahead);
        });
        ++stored;
        counter_.count(1, moves);
        return ++place != end;
      });
    }
    reach_ = reach;
    budget_.set_stored(stored);
  }

  /// Values the marked places before `end`, down to `first`.
  [[gnu::noinline, gnu::flatten]] void value_back(Word first, Word end) {
    S state = state_;
    Poller poller(&budget_);
    while (end > first) {
      const Word rest = marks_[(end - 1) / 64] << (63 - (end - 1) % 64);
      end -= rest != 0 ? static_cast<Word>(std::countl_zero(rest)) : (end - 1) % 64 + 1;
      if (rest == 0 || end <= first) continue;
      const Word row = std::max(first, end - 1 - cursor_.seek(end - 1, state).before);
      cursor_.template along_row<-1>(state, [&](const S& parent, bool /*is_apart*/) {
        if (!is_marked(end - 1)) return false;
        poller.poll_if_due();
        --end;
        values_[end & (values_.size() - 1)] = value_of(parent, end);
        return end != row;
      });
    }
  }

  /// A move that may stay put is made until it does not.
  double value_of(const S& state, Word place) const {
    double sign = WantsMost<P> ? 1 : -1, most = -INFINITY, sum = 0, leaving = 0;
    bool has_moves = false, has_value = false;
    const auto offer = [&](double gain) {
      most = gain > most ? gain : most;
      has_value |= !std::isnan(gain);
    };
    const auto end_move = [&]() {
      if (leaving > 0) [[likely]]
        offer(sum * (sign / leaving));
      else if (Game<P> || sign * sum > 0)
        throw ChanceTask::MayBeEndless();
    };
    const auto add = [&](const S& child, Word ahead, double weight, Link link) {
      if (link.index == 0) {
        if (has_moves) end_move();
        if constexpr (Game<P>) sign = problem_.maximizing(state) ? 1 : -1;
        has_moves = true;
        sum = leaving = 0;
      }
      if (ahead == 0) return void(sum += link.probability * weight);
      leaving += link.probability;
      const bool is_ahead = ahead < values_.size();
      sum += link.probability *
             (weight + (is_ahead ? values_[(place + ahead) & (values_.size() - 1)] : value_behind(place, child)));
    };
    for_each_outcome(state, place, add);
    if (has_moves) end_move();
    if (const double ending = value_of_ending(state, has_moves); !std::isnan(ending)) offer(sign * ending);
    return has_value ? sign * most : NAN;
  }

  ChanceTask& task_;
  Budget& budget_;
  const P& problem_;
  S state_;
  const Ranking& ranker_;
  RankCursor<S, Ranking> cursor_;
  CountingPoller counter_;
  Buffer<Word> marks_;
  Buffer<double> values_;  ///< A ring.
  Word reach_ = 0;
};

/// It leaves the task undone unless the rules have chance, and only then is the sweep compiled.
struct ChanceSweepKernel {
  template <class P>
  static constexpr bool suits = has_ranks<P> && !TreeProblem<P> && !MovesAndApplies<P> && !is_draft;

  template <class P, class O>
  static void run(ChanceTask& task) {
    if constexpr (std::is_same_v<O, Silent>) {
      [[maybe_unused]] const auto named = &look_for_chance<P>;
      if (sweep<P> != nullptr) sweep<P>(task);
    }
  }

 private:
  template <class P>
  static inline void (*sweep)(ChanceTask&) = nullptr;

  /// As with `declare_emitted`, it runs as the program loads if any code names it.
  template <class P>
  [[gnu::constructor(101), gnu::used]] static void declare_sweep() {
    sweep<P> = [](ChanceTask& task) {
      const auto& instance = RulesInstance<P>::of(task.search.instance);
      const auto run_with = [&]<class R>(const R& ranker) { ChanceSweep<P, R>(task, ranker).run(); };
      with_ordered_ranker(instance.problem(), task.search.spec.encoding, instance.start_states().front(), task.order,
                          run_with);
    };
  }

  template <class P>
  static void look_for_chance(const P& problem, const StateOf<P>& state) {
    for_each_child<View::legal, Sign::any>(problem, state, []<class Build>(const auto&, auto, const Build&) {
      if constexpr (std::is_same_v<Build, OutcomeChild<StateOf<P>>>) {
        [[maybe_unused]] const auto named = &declare_sweep<P>;
      }
    });
  }
};

}  // namespace wend::detail
