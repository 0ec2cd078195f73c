#pragma once

// From values as they were worked out to a table in the fewest bits.

#include <array>
#include <bit>

#include "table/table_file.hpp"
#include "wend/encoding/keys.hpp"
#include "wend/search/request.hpp"
#include "wend/store/cost_table.hpp"
#include "wend/store/key_table.hpp"

namespace wend::detail {

// An entry as the first two words of a row of a stored table.

/// In place of a distance.
inline constexpr Word row_without_distance = ~Word{0}, row_without_value = ~Word{1};

inline std::array<Word, 2> row_of(const TableEntry& entry) {
  if (!entry.value) return {0, row_without_value};
  return {std::visit([](auto number) { return std::bit_cast<Word>(number); }, *entry.value),
          entry.distance.value_or(row_without_distance)};
}

inline TableEntry entry_of_row(std::span<const Word> row, bool real) {
  if (row[1] == row_without_value) return {};
  TableEntry entry{real ? Amount(std::bit_cast<double>(row[0])) : Amount(std::bit_cast<std::int64_t>(row[0]))};
  if (row[1] != row_without_distance) entry.distance = row[1];
  return entry;
}

/// The header says what kind of table it is, and has the format of the keys. Its sizes are filled in.
/// Entries go by rank, unless so few ranks are states that keys take far less room.
TableImage pack_table(const TableHeader& header, const KeyTable& keys, FunctionRef<TableEntry(KeyTable::Id)> entry_of,
                      Budget& budget);

/// The same for whole costs by rank.
TableImage pack_table(const TableHeader& header, CostTable costs, Budget& budget);

}  // namespace wend::detail
