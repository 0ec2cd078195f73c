#pragma once

// Best play with chance, from the values of the states alone.

#include <optional>

#include "walk/best_play.hpp"

namespace wend::detail {

/// What is known of a state of a puzzle with chance.
struct ExpectedValue {
  std::optional<double> value{};  ///< None if no policy is sure to reach a goal.
  bool is_proven = true;
  /// Where play can circle at no cost, a best move may lead nowhere. Some best move then has an outcome with a lower
  /// distance, and making those moves ends the play.
  std::optional<std::uint32_t> distance{};

  /// The entry's distance is twice one more than this one, and is odd if the value is not proven.
  TableEntry entry() const;
  static ExpectedValue of(const TableEntry& entry);
};

/// Whether a move is as good as the best, so far as can be told. `size` is the magnitude of its terms.
inline bool ties_with_best(double value, double best, double size) {
  return std::fabs(value - best) <= 4 * tolerance * (size + std::fabs(best));
}

/// Fills in the search's outcome: the value, the first move of a best policy, and what each move is worth if the
/// request asks.
void answer_with_policy(Search& search, EntryFinder find);

}  // namespace wend::detail
