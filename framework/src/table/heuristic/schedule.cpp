// When a search gets its tables. A heuristic that is named has them before the search begins, and keeps them. The
// default goes on with what it has until that has cost about as much as better tables would, and then begins again with
// those. So an easy instance never waits, and a hard one wastes little.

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
        stores_states_(!search.outcome.encoding.empty()) {}

  void run() {
    use(search_.traits().plain_heuristic());
    if (finishes_as_it_is(first_allowance())) return;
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
    TableSets sets(search_, least_table_room, room);
    if (is_last) sets.unload_others();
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
    const bool may_go_back = are_large && !is_last && !has_run_out_ && search_.request.job != Job::list;
    if (may_go_back) return search_.budget.within_memory([&] { strategy_(search_); });
    strategy_(search_);
    return true;
  }

  /// The moves that are found must not depend on what is kept. A walk that stores nothing finds the same path under
  /// any heuristic.
  bool heeds_cache() const { return !stores_states_; }

  void use(const NamedHeuristic& heuristic) {
    search_.spec.heuristic = heuristic.choice;
    search_.outcome.heuristic = heuristic.name;
    search_.outcome.tables.clear();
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
    const auto timeout = search_.options().time_limit();
    if (timeout && static_cast<double>(set.entries()) > timeout->count() * most_entries_a_second) return false;
    return sets.has_room_to_build(set);
  }

  /// The states to generate before this set is worth its price.
  std::uint64_t allowance(const TableSets& sets, const TableSet& set, bool is_first) const {
    if (is_first && !heeds_cache()) return 0;
    const std::uint64_t price = set.plan.worth_after.value_or(is_first ? set.ranks() / 8 : 2 * set.ranks());
    if (!heeds_cache()) return price / 8;
    if (set.is_loaded()) return 0;
    const std::uint64_t due = set.is_cached() ? std::min(price, set.entries() / 64) : price;
    return due - std::min(due, sets.add_work_without(set, 0));
  }

  /// False if memory is short, and the search can do without.
  bool switch_to(TableSets& sets, const TableSet& set) {
    NamedHeuristic chosen = wanted_;
    const auto obtain = [&] {
      obtained_.push_back(sets.obtain(set));
      if (wanted_.choice.with_own && !own_is_ever_higher(search_, obtained_.back()))
        chosen = {"pdb", {HeuristicChoice::pdb}};
    };
    if (!search_.budget.within_memory(obtain)) return false;
    use(chosen);
    search_.spec.heuristic.tables = &obtained_.back();
    search_.outcome.add_tables(obtained_.back());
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
  bool stores_states_, has_run_out_ = false;
  std::list<HeuristicTables> obtained_;  // Each has its own address, by which the portfolio sees a change.
};

}  // namespace

void run_with_tables(Search& search, void (*strategy)(Search&)) {
  if (search.options().heuristic.empty()) return TableSchedule(search, strategy).run();
  const auto tables = fixed_tables(search, {search.outcome.heuristic, search.spec.heuristic});
  search.spec.heuristic.tables = tables.get();
  search.outcome.add_tables(*tables);
  strategy(search);
}

std::shared_ptr<const HeuristicTables> fixed_tables(Search& search, const NamedHeuristic& heuristic) {
  struct Held {
    Held(Search& given, std::uint64_t room) : sets(given, room, room) {}

    TableSets sets;
    HeuristicTables tables{};
  };
  constexpr std::uint64_t most_unasked = 1 << 30;
  const std::uint64_t asked = heuristic.choice.room;
  for (std::uint64_t room = asked != 0 ? asked : least_table_room;; room *= 16) {
    const auto held = std::make_shared<Held>(search, room);
    if (!held->sets.all().empty()) {
      held->tables = held->sets.obtain(held->sets.all()[0]);
      return {held, &held->tables};
    }
    if (asked != 0 || room >= most_unasked)
      throw NotApplicable("the heuristic '" + heuristic.name + "' has no table that fits in " + std::to_string(room) +
                          " bytes");
  }
}

}  // namespace wend::detail
