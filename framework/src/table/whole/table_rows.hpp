#pragma once

// An entry as the first two words of a row of a stored table.

#include <array>
#include <bit>

#include "wend/encoding/keys.hpp"
#include "wend/search/request.hpp"

namespace wend::detail {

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

}  // namespace wend::detail
