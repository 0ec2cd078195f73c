#include "table_sets.hpp"

#include <algorithm>

#include "table/cost_layers.hpp"
#include "table/table_progress.hpp"
#include "wend/table/loaded_tables.hpp"

namespace wend::detail {

std::uint64_t TableSet::entries() const {
  std::uint64_t total = 0;
  for (const TableSource& source : plan.sources) total += std::min(source.entries(), std::uint64_t{1} << 48);
  return total;
}

std::uint64_t TableSet::ranks() const {
  std::uint64_t total = 0;
  for (const TableSource& source : plan.sources) total += std::min(source.ranks, std::uint64_t{1} << 48);
  return total;
}

bool TableSet::is_loaded() const {
  return std::ranges::all_of(cached, [](const CachedTable& table) { return table.from_memory() != nullptr; });
}

bool TableSet::is_cached() const {
  return std::ranges::all_of(cached,
                             [](const CachedTable& table) { return table.from_memory() || table.is_on_disk(); });
}

std::uint64_t TableSets::most_room(const Search& search) {
  // What is available varies from run to run, and the tables that are chosen should not.
  constexpr std::uint64_t unasked = 1 << 30;
  const std::uint64_t share = search.budget.memory_left() / 5 * 3;
  return search.options().max_memory ? share : std::min(share, unasked);
}

TableSets::TableSets(Search& search, std::uint64_t least, std::uint64_t most)
    : search_(search), memory_(search.budget) {
  const Budget::Setup setup(search.budget);
  for (std::uint64_t room = std::min(least, most);; room = room > most / 16 ? most : 16 * room) {
    TableSet set{search.instance.table_plan(room), {}};
    if (set.entries() > (all_.empty() ? 0 : all_.back().entries())) {
      for (TableSource& source : set.plan.sources) {
        source.number += hash_word(room);
        set.cached.emplace_back(search, source);
      }
      all_.push_back(std::move(set));
    }
    if (room == most) return;
  }
}

std::uint64_t TableSets::bytes_wanted(const TableSet& set) const {
  std::uint64_t tables = 0, most = 0;
  for (std::size_t i = 0; i < set.cached.size(); ++i) {
    if (held_.contains(set.cached[i].key())) continue;
    tables += bytes_to_hold(set.plan.sources[i]);
    most = std::max(most, tables + bytes_to_build(set.plan.sources[i]));
  }
  return most;
}

HeuristicTables TableSets::obtain(const TableSet& set) {
  const Budget::Setup setup(search_.budget);
  if (!set.is_cached() && !has_room_to_build(set)) throw LimitReached{Limit::memory, bytes_wanted(set)};
  unload_others();
  HeuristicTables made{{}, set.plan.estimates, set.plan.layout};
  for (std::size_t i = 0; i < set.cached.size(); ++i) {
    const Word key = set.cached[i].key();
    if (!held_.contains(key)) {
      const TableProgress progress(search_,
                                   "table " + std::to_string(i + 1) + " of " + std::to_string(set.cached.size()));
      auto table = set.cached[i].obtain(search_, set.plan.sources[i]);
      memory_.add(table->bytes());
      held_[key] = std::move(table);
    }
    made.tables.push_back(held_[key]);
    made.names.push_back(set.plan.sources[i].name);
  }
  return made;
}

std::uint64_t TableSets::add_work_without(const TableSet& set, std::uint64_t states) const {
  LoadedTables* const loaded = search_.request.loaded_tables.get();
  if (loaded == nullptr) return 0;
  const std::lock_guard lock(loaded->mutex);
  return loaded->work_without[set.cached.back().key()] += states;
}

void TableSets::unload_others() const {
  LoadedTables* const loaded = search_.request.loaded_tables.get();
  if (loaded == nullptr) return;
  const std::lock_guard lock(loaded->mutex);
  std::erase_if(loaded->tables, [&](const auto& entry) {
    return std::ranges::none_of(
        all_, [&](const TableSet& set) { return std::ranges::count(set.cached, entry.first, &CachedTable::key) != 0; });
  });
}

}  // namespace wend::detail
