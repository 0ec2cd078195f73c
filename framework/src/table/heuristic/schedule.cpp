// When a search gets its tables. It goes on with what it has until that has cost about as much as better tables would,
// and then begins again with those. So an easy instance never waits, and a hard one wastes little.

#include "schedule.hpp"

#include <algorithm>
#include <list>

#include "search/trial.hpp"
#include "table_sets.hpp"
#include "walk/breadth_first.hpp"

namespace wend::detail {
namespace {

/// Whether the puzzle's own heuristic exceeds the tables anywhere on some short walks from the starts, which are the
/// same in every run.
bool own_is_ever_higher(const Search& search, const HeuristicTables& tables) {
  constexpr std::size_t most_steps = 256, walk_length = 32, most_generated = 1 << 14;
  SpaceSpec spec{.symmetric = false, .observed = false, .any_sign = true, .budget = &search.budget};
  spec.heuristic = {.with_own = true};
  const auto own = search.instance.space(spec);
  spec.heuristic = {.kind = HeuristicChoice::pdb, .tables = &tables};
  const auto tabled = search.instance.space(spec);
  Children children;
  Key parent;
  for (std::size_t step = 0, generated = 0; step < most_steps && generated < most_generated; ++step) {
    const bool restarts = step % walk_length == 0 || parent.empty();
    for (Space* const space : {own.get(), tabled.get()}) {
      if (restarts)
        space->roots(children);
      else
        space->expand({parent.data(), 1}, children);
    }
    parent.clear();
    if (children.keys.count == 0) continue;
    generated += children.keys.count;
    const std::size_t chosen = hash_word(step) % children.keys.count;
    // Estimates compare as their bits do. A negative one seems the higher, and the search must indeed see it.
    if (own->estimate(chosen) > tabled->estimate(chosen)) return true;
    // The rules need not hold beyond a goal.
    if (!children.goals.empty()) continue;
    parent = nth_key(children.keys, own->format, chosen);
  }
  return false;
}

class TableSchedule {
 public:
  TableSchedule(Search& search, void (*strategy)(Search&))
      : search_(search),
        strategy_(strategy),
        wanted_{search.outcome.heuristic, search.spec.heuristic},
        is_named_(!search.options().heuristic.empty() || search.request.eager_tables),
        stores_states_(!search.outcome.encoding.empty()) {}

  void run() {
    if (!is_named_) {
      use(search_.traits().plain_heuristic());
      if (finishes_as_it_is(first_allowance())) return;
    }
    const std::uint64_t room = TableSets::most_room(search_);
    if (run_with_room(room, false)) return;
    // The tables have left too little memory for the states, where far smaller ones may not.
    obtained_.clear();
    use(search_.traits().plain_heuristic());
    run_with_room(room / 16, true);
  }

 private:
  /// False if it ran out of memory beside tables that took much of it. The `is_last` try throws instead.
  bool run_with_room(std::uint64_t room, bool is_last) {
    const std::uint64_t memory = search_.budget.memory_left();
    TableSets sets(search_, room);
    if (is_last) sets.unload_others();
    if (is_named_ && sets.all().empty()) throw LimitReached{Limit::memory};
    for (std::size_t next = 0; next < sets.all().size(); ++next) {
      next = best_set_from(sets, next);
      const TableSet& set = sets.all()[next];
      if (next != 0 && !is_affordable(sets, set)) break;
      const std::uint64_t states = allowance(sets, set, next == 0);
      const std::uint64_t before = search_.budget.counts().generated;
      const bool finished = states != 0 && finishes_as_it_is(states);
      sets.add_work_without(set, search_.budget.counts().generated - before);
      if (finished) return true;
      if (!switch_to(sets, set)) break;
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

  std::size_t best_set_from(const TableSets& sets, std::size_t next) const {
    const std::vector<TableSet>& all = sets.all();
    if (!heeds_cache()) return next;
    for (std::size_t i = all.size(); i-- > next;)
      if (all[i].is_loaded()) return i;
    for (std::size_t i = next; i < all.size(); ++i)
      if (all[i].is_cached()) return i;
    return next;
  }

  bool is_affordable(const TableSets& sets, const TableSet& set) const {
    constexpr double most_entries_a_second = 50e6;
    if (heeds_cache() && set.is_cached()) return true;
    const auto timeout = search_.options().timeout;
    if (!is_named_ && timeout && static_cast<double>(set.entries()) > timeout->count() * most_entries_a_second)
      return false;
    return sets.has_room_to_build(set);
  }

  /// The states to generate before this set is worth its price.
  std::uint64_t allowance(const TableSets& sets, const TableSet& set, bool is_first) const {
    if (is_first && !heeds_cache()) return 0;
    const std::uint64_t price = set.plan.worth_after.value_or(is_first ? set.ranks() / 8 : 2 * set.ranks());
    if (!heeds_cache()) return stores_states_ ? price / 8 : price;
    if (set.is_loaded()) return 0;
    const std::uint64_t due = set.is_cached() ? std::min(price, set.entries() / 64) : price;
    return due - std::min(due, sets.add_work_without(set, 0));
  }

  /// False if memory is short, and the search can do without.
  bool switch_to(TableSets& sets, const TableSet& set) {
    NamedHeuristic chosen = wanted_;
    const auto obtain = [&] {
      obtained_.push_back(sets.obtain(set));
      const bool may_drop_own = wanted_.choice.with_own && search_.options().heuristic.empty();
      if (may_drop_own && !own_is_ever_higher(search_, obtained_.back())) chosen = {"pdb", {HeuristicChoice::pdb}};
    };
    if (is_named_ && obtained_.empty())
      obtain();
    else if (!search_.budget.within_memory(obtain))
      return false;
    use(chosen);
    search_.spec.heuristic.tables = &obtained_.back();
    return true;
  }

  bool finishes_as_it_is(std::uint64_t states) {
    const bool is_listing = search_.request.job == Job::list;
    // A search that has passed solutions on cannot begin again, so the trial only counts them.
    const Request counting{.job = Job::count};
    Outcome ignored;
    Search trial{search_.instance, counting, search_.budget, ignored, search_.spec, 1, search_.strategy};
    bool finished = false;
    // Better tables may need fewer states.
    has_run_out_ = !search_.budget.within_memory([&] {
      finished = finishes_within(is_listing ? trial : search_, states, [&](Search& part) { strategy_(part); });
    });
    if (!finished) return false;
    if (is_listing) strategy_(search_);
    return true;
  }

  Search& search_;
  void (*strategy_)(Search&);
  NamedHeuristic wanted_;
  bool is_named_, stores_states_, has_run_out_ = false;
  std::list<HeuristicTables> obtained_;  // Each has its own address, by which the portfolio sees a change.
};

}  // namespace

void run_with_tables(Search& search, void (*strategy)(Search&)) { TableSchedule(search, strategy).run(); }

std::shared_ptr<const HeuristicTables> smallest_tables(Search& search) {
  TableSets sets(search, std::min(least_table_room, TableSets::most_room(search)));
  if (sets.all().empty()) throw LimitReached{Limit::memory};
  return std::make_shared<HeuristicTables>(sets.obtain(sets.all()[0]));
}

}  // namespace wend::detail
