#include "ladder.hpp"

#include <algorithm>

#include "table/cost_layers.hpp"
#include "table/table_progress.hpp"
#include "wend/table/loaded_tables.hpp"

namespace wend::detail {

std::uint64_t Rung::entries() const {
  std::uint64_t total = 0;
  for (const TableSource& source : plan.sources) total += std::min(source.entries(), std::uint64_t{1} << 48);
  return total;
}

std::uint64_t Rung::ranks() const {
  std::uint64_t total = 0;
  for (const TableSource& source : plan.sources) total += std::min(source.ranks, std::uint64_t{1} << 48);
  return total;
}

bool Rung::is_on_shelf() const {
  return std::ranges::all_of(cached, [](const CachedTable& table) { return table.from_shelf() != nullptr; });
}

bool Rung::is_kept() const {
  return std::ranges::all_of(cached, [](const CachedTable& table) { return table.from_shelf() || table.is_on_disk(); });
}

std::uint64_t Ladder::most_room(const Search& search) {
  // What is available varies from run to run, and the tables that are chosen should not.
  constexpr std::uint64_t unasked = 1 << 30;
  const std::uint64_t share = search.budget.memory_left() / 5 * 3;
  return search.options().max_memory ? share : std::min(share, unasked);
}

Ladder::Ladder(Search& search, std::uint64_t room) : search_(search), memory_(search.budget) {
  const Budget::Setup setup(search.budget);
  for (std::uint64_t step = least_table_room;; step = step > room / 16 ? room : 16 * step) {
    Rung rung{search.instance.table_plan(std::min(step, room)), {}};
    if (rung.entries() > (rungs_.empty() ? 0 : rungs_.back().entries())) {
      for (TableSource& source : rung.plan.sources) {
        source.number += hash_word(std::min(step, room));
        rung.cached.emplace_back(search, source);
      }
      rungs_.push_back(std::move(rung));
    }
    if (step >= room) return;
  }
}

std::uint64_t Ladder::bytes_wanted(const Rung& rung) const {
  std::uint64_t tables = 0, most = 0;
  for (std::size_t i = 0; i < rung.cached.size(); ++i) {
    if (held_.contains(rung.cached[i].key())) continue;
    tables += bytes_to_hold(rung.plan.sources[i]);
    most = std::max(most, tables + bytes_to_build(rung.plan.sources[i]));
  }
  return most;
}

HeuristicTables Ladder::obtain(const Rung& rung) {
  const Budget::Setup setup(search_.budget);
  if (!rung.is_kept() && !has_room_to_build(rung)) throw LimitReached{Limit::memory, bytes_wanted(rung)};
  clear_shelf_of_others();
  HeuristicTables made{{}, rung.plan.estimates, rung.plan.layout};
  for (std::size_t i = 0; i < rung.cached.size(); ++i) {
    const Word key = rung.cached[i].key();
    if (!held_.contains(key)) {
      const TableProgress progress(search_,
                                   "table " + std::to_string(i + 1) + " of " + std::to_string(rung.cached.size()));
      auto table = rung.cached[i].obtain(search_, rung.plan.sources[i]);
      memory_.add(table->bytes());
      held_[key] = std::move(table);
    }
    made.tables.push_back(held_[key]);
  }
  return made;
}

std::uint64_t Ladder::add_work_without(const Rung& rung, std::uint64_t states) const {
  LoadedTables* const shelf = search_.request.loaded_tables.get();
  if (shelf == nullptr) return 0;
  const std::lock_guard lock(shelf->mutex);
  return shelf->work_without[rung.cached.back().key()] += states;
}

void Ladder::clear_shelf_of_others() const {
  LoadedTables* const shelf = search_.request.loaded_tables.get();
  if (shelf == nullptr) return;
  const std::lock_guard lock(shelf->mutex);
  std::erase_if(shelf->tables, [&](const auto& shelved) {
    return std::ranges::none_of(rungs_, [&](const Rung& rung) {
      return std::ranges::count(rung.cached, shelved.first, &CachedTable::key) != 0;
    });
  });
}

}  // namespace wend::detail
