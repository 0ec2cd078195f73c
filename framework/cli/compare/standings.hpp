#pragma once

// The rows of a comparison, in order of merit.

#include <optional>
#include <vector>

#include "wend/engine/lineup.hpp"

namespace wend::cli {

using detail::Choice;
using detail::Omission;

/// What one choice achieved on one instance, or in total.
struct Row {
  Choice choice;
  std::size_t attempted = 1, answered = 0;
  std::size_t defaults = 0;  ///< On how many instances it is what runs when nothing is named.
  double seconds = 0;        ///< Without set-up.
  /// How far either side of `seconds` the repeats fell; none if there were no repeats.
  std::optional<double> spread{};
  double setup_seconds = 0;
  std::uint64_t expanded = 0, stored = 0, table_bytes = 0, resident_bytes = 0;

  // Set by `rank`.
  std::optional<double> ratio{};  ///< Only for a row that answered as many as the best.
  bool ties = false;              ///< With the best, within the noise. The best ties with itself.

  bool is_default() const { return 2 * defaults > attempted; }
  std::optional<double> bytes_a_state() const;
};

/// Half the range of these times; of five or more, the two extremes are left out.
std::optional<double> spread_of(std::vector<double> times);

/// Whether `a` answered more than `b`, or as many in less time.
bool outranks(const Row& a, const Row& b);

/// Sets the ratio of `row` to `best`, and whether they tie.
void rank(Row& row, const Row& best);

/// Adds one instance's row to the total for its choice.
void add_to_totals(std::vector<Row>& totals, const Row& row);

/// How the default fares, and on a last line the flags to use; `rows` are ranked and in order.
std::string advice(const std::vector<Row>& rows);

}  // namespace wend::cli
