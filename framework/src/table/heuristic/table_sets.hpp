#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "table_cache.hpp"

namespace wend::detail {

/// The tables that a puzzle asks for when it is given some room.
struct TableSet {
  TablePlan plan;
  std::vector<CachedTable> cached;  ///< One for each of the plan's sources.

  std::uint64_t entries() const;
  std::uint64_t ranks() const;
  bool is_loaded() const;
  bool is_cached() const;  ///< Loaded, or on disk.
};

/// The sets of tables that a puzzle offers, from the smallest to the largest that memory allows.
class TableSets {
 public:
  /// The room for the default's tables under the search's limit on memory.
  static std::uint64_t most_room(const Search& search);

  /// For each room from the `least` to the `most`, sixteen times the last.
  TableSets(Search& search, std::uint64_t least, std::uint64_t most);

  const std::vector<TableSet>& all() const { return all_; }

  bool has_room_to_build(const TableSet& set) const { return bytes_wanted(set) <= search_.budget.memory_left(); }
  /// Loads or builds a set. Its tables stay charged to the budget while this lives.
  HeuristicTables obtain(const TableSet& set);

  /// The states that the searches which share their loaded tables have generated for want of this set.
  std::uint64_t add_work_without(const TableSet& set, std::uint64_t states) const;

  /// Lets go of the tables that earlier searches left, and that are in none of these sets.
  void unload_others() const;

 private:
  std::uint64_t bytes_wanted(const TableSet& set) const;

  Search& search_;
  std::vector<TableSet> all_;
  std::map<Word, std::shared_ptr<const CostTable>> held_;
  Charge memory_;
};

}  // namespace wend::detail
