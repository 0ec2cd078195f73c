// When a search gets its tables. It goes on with what it has until that has cost about as much as better tables would,
// and then begins again with those. So an easy instance never waits, and a hard one wastes little.

#include <algorithm>
#include <list>

#include "heuristic_tables.hpp"
#include "ladder.hpp"
#include "search/trial.hpp"

namespace wend::detail {
namespace {

class Climb {
 public:
  Climb(Search& search, void (*strategy)(Search&))
      : search_(search),
        strategy_(strategy),
        wanted_{search.outcome.heuristic, search.spec.heuristic},
        is_named_(!search.options().heuristic.empty() || search.request.eager_tables),
        stores_states_(!search.outcome.encoding.empty()) {}

  void run() {
    if (!is_named_) {
      use(search_.traits().plain_heuristic());
      if (finishes_within(first_allowance())) return;
    }
    const std::uint64_t room = Ladder::most_room(search_);
    if (climb(room, false)) return;
    // The tables have left too little memory for the states, where far smaller ones may not.
    obtained_.clear();
    use(search_.traits().plain_heuristic());
    climb(room / 16, true);
  }

 private:
  /// False if it ran out of memory beside tables that took much of it. The `is_last` try throws instead.
  bool climb(std::uint64_t room, bool is_last) {
    const std::uint64_t memory = search_.budget.memory_left();
    Ladder ladder(search_, room);
    if (is_last) ladder.clear_shelf_of_others();
    if (is_named_ && ladder.rungs().empty()) throw LimitReached{Limit::memory};
    for (std::size_t next = 0; next < ladder.rungs().size(); ++next) {
      next = best_rung_from(ladder, next);
      const Rung& rung = ladder.rungs()[next];
      if (next != 0 && !is_affordable(ladder, rung)) break;
      const std::uint64_t states = allowance(ladder, rung, next == 0);
      const std::uint64_t before = search_.budget.counts().generated;
      const bool finished = states != 0 && finishes_within(states);
      ladder.add_work_without(rung, search_.budget.counts().generated - before);
      if (finished) return true;
      if (!step_onto(ladder, rung)) break;
    }
    const bool are_large = search_.budget.memory_left() < memory / 4 * 3;
    const bool may_go_back = are_large && !is_last && !is_named_ && !has_run_out_ && search_.request.job != Job::list;
    if (may_go_back) return search_.budget.within_memory([&] { strategy_(search_); });
    strategy_(search_);
    return true;
  }

  /// The work must not depend on what is kept where a heuristic is named, nor the moves that are found ever. A walk
  /// that stores nothing finds the same path under any heuristic.
  bool heeds_cache() const { return !is_named_ && !stores_states_; }

  void use(const NamedHeuristic& heuristic) {
    search_.spec.heuristic = heuristic.choice;
    search_.outcome.heuristic = heuristic.name;
  }

  /// What may be generated before even a look for tables is worth while.
  std::uint64_t first_allowance() const {
    std::uint64_t ranks = 0;
    for (const TableSource& source : search_.instance.table_plan(least_table_room).sources) ranks += source.ranks / 8;
    return std::clamp<std::uint64_t>(ranks, 1000, stores_states_ ? 200'000 : 50'000);
  }

  std::size_t best_rung_from(const Ladder& ladder, std::size_t next) const {
    const std::vector<Rung>& rungs = ladder.rungs();
    if (!heeds_cache()) return next;
    for (std::size_t i = rungs.size(); i-- > next;)
      if (rungs[i].is_on_shelf()) return i;
    for (std::size_t i = next; i < rungs.size(); ++i)
      if (rungs[i].is_kept()) return i;
    return next;
  }

  bool is_affordable(const Ladder& ladder, const Rung& rung) const {
    constexpr double most_entries_a_second = 50e6;
    if (heeds_cache() && rung.is_kept()) return true;
    const auto timeout = search_.options().timeout;
    if (!is_named_ && timeout && static_cast<double>(rung.entries()) > timeout->count() * most_entries_a_second)
      return false;
    return ladder.has_room_to_build(rung);
  }

  /// The states to generate before this rung is worth its price.
  std::uint64_t allowance(const Ladder& ladder, const Rung& rung, bool is_first) const {
    if (is_first && !heeds_cache()) return 0;
    const std::uint64_t price = rung.plan.worth_after.value_or(is_first ? rung.ranks() / 8 : 2 * rung.ranks());
    if (!heeds_cache()) return stores_states_ ? price / 8 : price;
    if (rung.is_on_shelf()) return 0;
    const std::uint64_t due = rung.is_kept() ? std::min(price, rung.entries() / 64) : price;
    return due - std::min(due, ladder.add_work_without(rung, 0));
  }

  /// False if memory is short, and the search can do without.
  bool step_onto(Ladder& ladder, const Rung& rung) {
    const auto obtain = [&] { obtained_.push_back(ladder.obtain(rung)); };
    if (is_named_ && obtained_.empty())
      obtain();
    else if (!search_.budget.within_memory(obtain))
      return false;
    use(wanted_);
    search_.spec.heuristic.tables = &obtained_.back();
    return true;
  }

  bool finishes_within(std::uint64_t states) {
    const bool is_listing = search_.request.job == Job::list;
    // A search that has passed solutions on cannot begin again, so the trial only counts them.
    const Request counting{.job = Job::count};
    Outcome ignored;
    Search trial{search_.instance, counting, search_.budget, ignored, search_.spec, 1, search_.strategy};
    bool finished = false;
    // Better tables may need fewer states.
    has_run_out_ = !search_.budget.within_memory([&] {
      finished = detail::finishes_within(is_listing ? trial : search_, states, [&](Search& part) { strategy_(part); });
    });
    if (!finished) return false;
    if (is_listing) strategy_(search_);
    return true;
  }

  Search& search_;
  void (*strategy_)(Search&);
  NamedHeuristic wanted_;
  bool is_named_, stores_states_, has_run_out_ = false;
  std::list<HeuristicTables> obtained_;  // Each has its own address, by which a race sees that the guide has changed.
};

}  // namespace

void with_patterns(Search& search, void (*strategy)(Search&)) { Climb(search, strategy).run(); }

std::shared_ptr<const HeuristicTables> pattern_tables(Search& search) {
  Ladder ladder(search, std::min(least_table_room, Ladder::most_room(search)));
  if (ladder.rungs().empty()) throw LimitReached{Limit::memory};
  return std::make_shared<HeuristicTables>(ladder.obtain(ladder.rungs()[0]));
}

}  // namespace wend::detail
