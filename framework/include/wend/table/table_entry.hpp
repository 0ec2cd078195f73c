#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "wend/rules/sums.hpp"

namespace wend::detail {

/// What a table says of one state.
struct TableEntry {
  std::optional<Amount> value{};            ///< None if no goal can be reached.
  std::optional<std::uint64_t> distance{};  ///< The moves to the end of a game under best play; none if it is endless.
};

/// What one of the moves at the start is worth. The entry counts the move itself.
struct MoveValue {
  std::string word;
  TableEntry entry;
  bool optimal = true;
};

}  // namespace wend::detail
