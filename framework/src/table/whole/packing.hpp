#pragma once

// From values as they were worked out to a table in the fewest bits.

#include "table/table_file.hpp"
#include "wend/search/request.hpp"
#include "wend/store/cost_table.hpp"
#include "wend/store/key_table.hpp"

namespace wend::detail {

/// The header says what kind of table it is, and has the format of the keys. Its sizes are filled in.
/// Entries go by rank, unless so few ranks are states that keys take far less room.
TableImage pack_table(const TableHeader& header, const KeyTable& keys, FunctionRef<TableEntry(KeyTable::Id)> entry_of,
                      Budget& budget);

/// The same for whole costs by rank.
TableImage pack_table(const TableHeader& header, CostTable costs, Budget& budget);

}  // namespace wend::detail
