#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

namespace wend::detail {

struct CostTable;

/// Keeps the tables of a heuristic from one search to the next. All the searches that share one must be of one
/// puzzle, and none may run within another.
struct LoadedTables {
  std::mutex building;  ///< Held while a table is loaded or built, so that no other search does the same.
  std::mutex mutex;     ///< Guards the rest, and is held only briefly.
  std::map<std::uint64_t, std::shared_ptr<const CostTable>> tables;
  std::map<std::uint64_t, std::uint64_t> work_without;  ///< The states generated for want of each table.
};

}  // namespace wend::detail
