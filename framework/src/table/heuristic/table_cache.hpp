#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "table/table_file.hpp"
#include "wend/runtime/cache.hpp"
#include "wend/search/search.hpp"
#include "wend/space/table_plan.hpp"

namespace wend::detail {

/// What the rules of a request are known by. The instance and the encoding are left for the caller.
TableIdentity identity_of_rules(const Request& request);

/// Where one table of a heuristic is kept: on the request's shelf, and in its folder.
class CachedTable {
 public:
  CachedTable(const Search& search, const TableSource& source);

  Word key() const { return key_; }
  std::shared_ptr<const CostTable> from_shelf() const;
  /// Once that is so, the cache does not drop it while this lives.
  bool is_on_disk() const;
  /// From the shelf, the disk or the source, whichever first has it. It is then kept in each place.
  std::shared_ptr<const CostTable> obtain(Search& search, const TableSource& source) const;

 private:
  /// Empty if it is not to be filed.
  std::string path() const;
  std::shared_ptr<const CostTable> load(const TableSource& source, Budget& budget) const;
  void save(const CostTable& table, Budget& budget) const;

  std::shared_ptr<LoadedTables> shelf_;
  TableIdentity identity_;
  Word key_ = 0;
  std::string name_;
  bool is_in_cache_ = false;                   // And not in a folder that the caller chose.
  mutable std::optional<std::string> folder_;  // Found when it is needed, since most tables come from the shelf.
  mutable HeldFile file_;
};

}  // namespace wend::detail
