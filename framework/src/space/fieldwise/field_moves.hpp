#pragma once

// What each move does to each field, worked out once.

#include <cstdint>
#include <optional>
#include <vector>

#include "wend/runtime/error.hpp"
#include "wend/space/field_walk.hpp"

namespace wend::detail {

/// The values that one field, or several together, can reach. They are numbered in the order found.
struct Coordinate {
  explicit Coordinate(Budget& budget) : digits(&budget), next(&budget) {}

  Buffer<Word> digits;               ///< The rank of each value.
  Buffer<std::uint32_t> next;        ///< A row for each value: what each move makes of it.
  std::vector<std::uint32_t> marks;  ///< Its value in each root, and then in each goal that may be reached.
};

struct FieldMoves {
  std::size_t moves = 0, roots = 0;
  bool knows_goals = false;
  std::vector<Coordinate> fields;
};

/// The states of a walk refute the claim `fieldwise`.
class NotFieldwise : public Error {
 public:
  using Error::Error;
};

/// The most values of one field that are tabulated.
inline constexpr std::uint64_t most_field_values = 1 << 18;

/// About how many states it costs to tabulate fields of these sizes.
std::uint64_t price_of_tabulating(const std::vector<Word>& sizes);

/// Asks the rules only about states that can be reached. None if a field reaches too many values for the memory.
std::optional<FieldMoves> tabulate(FieldWalk& walk, Budget& budget);

/// Joins fields that reach few values together. Where they move in step, far fewer ranks are then left unused.
void join_small_fields(FieldMoves& tabulated, Budget& budget);

}  // namespace wend::detail
