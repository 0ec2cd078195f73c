#pragma once

#include <memory>
#include <optional>
#include <string>

#include "table/table_file.hpp"
#include "wend/runtime/cache.hpp"
#include "wend/search/search.hpp"
#include "wend/space/table_plan.hpp"

namespace wend::detail {

/// Where one table of a heuristic is kept: among the request's loaded tables, and in its folder.
class CachedTable {
 public:
  CachedTable(const Search& search, const TableSource& source);

  Word key() const { return key_; }
  std::shared_ptr<const CostTable> from_memory() const;
  /// Once that is so, the cache does not drop it while this lives.
  bool is_on_disk() const;
  /// From memory, the disk or the source, whichever first has it. It is then kept in each place.
  std::shared_ptr<const CostTable> obtain(Search& search, const TableSource& source) const;

 private:
  /// Empty if it is not to be filed.
  std::string path() const;
  std::shared_ptr<const CostTable> load(const TableSource& source, Budget& budget) const;
  void save(const CostTable& table, Budget& budget) const;

  std::shared_ptr<LoadedTables> loaded_;
  TableIdentity identity_;
  Word key_ = 0;
  std::string name_;
  bool is_in_cache_ = false;                   // And not in a folder that the caller chose.
  mutable std::optional<std::string> folder_;  // Found when it is needed, since most tables come from memory.
  mutable HeldFile file_;
};

}  // namespace wend::detail
