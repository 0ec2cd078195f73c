#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "table_cache.hpp"

namespace wend::detail {

/// The tables that a puzzle asks for when it is given some room.
struct Rung {
  TablePlan plan;
  std::vector<CachedTable> cached;  ///< One for each of the plan's sources.

  std::uint64_t entries() const;
  std::uint64_t ranks() const;
  bool is_on_shelf() const;
  bool is_kept() const;  ///< On the shelf or on disk.
};

/// The sets of tables that a puzzle offers, from the smallest to the largest that memory allows.
class Ladder {
 public:
  /// The room for tables under the search's limit on memory.
  static std::uint64_t most_room(const Search& search);

  Ladder(Search& search, std::uint64_t room);

  const std::vector<Rung>& rungs() const { return rungs_; }

  bool has_room_to_build(const Rung& rung) const { return bytes_wanted(rung) <= search_.budget.memory_left(); }
  /// Loads or builds a rung. Its tables stay charged to the budget while the ladder lives.
  HeuristicTables obtain(const Rung& rung);

  /// The states that the searches which share a shelf have generated for want of this rung.
  std::uint64_t add_work_without(const Rung& rung, std::uint64_t states) const;

  /// Lets go of the tables that earlier searches left, and that are on none of these rungs.
  void clear_shelf_of_others() const;

 private:
  std::uint64_t bytes_wanted(const Rung& rung) const;

  Search& search_;
  std::vector<Rung> rungs_;
  std::map<Word, std::shared_ptr<const CostTable>> held_;
  Charge memory_;
};

}  // namespace wend::detail
