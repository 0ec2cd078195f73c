#pragma once

#include <memory>
#include <vector>

#include "wend/space/field_walk.hpp"
#include "wend/store/cost_table.hpp"

namespace wend::detail {

/// What each move makes of each digit of some look-ups.
struct LookUpRows {
  static constexpr std::uint32_t most_moves = 1 << 12, unreached = ~0U;

  std::uint32_t moves = 0;
  std::vector<Word> sizes;
  /// For each field, a row for each digit. Fields on which the moves act alike share theirs, to spare the cache.
  std::vector<const std::uint32_t*> next;
  std::vector<Buffer<std::uint32_t>> distinct;
  /// For each move, the first of a run of moves. Whatever the digits, one more move leads from where that one ends to
  /// where this one does, as from a quarter turn to a half turn.
  std::vector<std::uint32_t> leaders;
  std::uint64_t bytes = 0;
};

/// Those that are `kept` if they agree with the walk, or else new ones, which are then kept. They are charged to
/// nobody. Null if memory is short. Throws `NotFieldwise` if the digits do not follow the moves.
std::shared_ptr<const LookUpRows> rows_for(FieldWalk& walk, KeptRows& kept, Budget& budget);

}  // namespace wend::detail
