#pragma once

// The tables that a puzzle asks for, in a form that knows no puzzle.

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "wend/space/space.hpp"
#include "wend/store/heuristic_tables.hpp"

namespace wend::detail {

/// The bytes that a puzzle is first offered for its tables.
inline constexpr std::uint64_t least_table_room = 4 << 20;

/// A puzzle whose every rank is to be given its cost to a goal.
struct TableSource {
  std::string name;                                      ///< Empty if the table serves one instance only.
  std::function<std::unique_ptr<Space>(Budget&)> space;  ///< From the goals, against the moves, with ranks for keys.
  std::uint64_t ranks = 0;
  std::uint64_t hidden = 1;  ///< So many ranks in a row share an entry, which holds the least of their costs.
  bool real = false;         ///< Its weights are floating.
  bool unit_costs = false;
  bool pulls = false;  ///< Every rank is a state and every move has a reverse, so any rank may be expanded.
  double horizon = std::numeric_limits<double>::infinity();
  unsigned least_bits = 4;
  std::uint64_t number = 0;  ///< Tells it from the other tables of its instance.

  std::uint64_t entries() const { return ranks / hidden; }
};

struct TablePlan {
  std::vector<TableSource> sources;
  std::vector<TableEstimate> estimates;
  std::shared_ptr<const PatternLayout> layout;  ///< As in `HeuristicTables`.
  std::optional<std::uint64_t> worth_after;

  /// Returns its number.
  std::size_t add(TableSource source);
  void add(TableEstimate estimate);
  /// Takes a source for each group. `finder(table, mirrored)` gives the way to that table's entries.
  void add_patterns(std::shared_ptr<const PatternLayout> patterns, std::vector<TableSource> groups,
                    FunctionRef<decltype(TableLookUp::find)(std::size_t, bool)> finder);
};

}  // namespace wend::detail
