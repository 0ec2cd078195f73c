#pragma once

// Rows of figures, in order of merit.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "output/text.hpp"
#include "wend/solve/lineup.hpp"

namespace wend::cli {

using detail::Choice;

/// What one choice achieved on one instance, or over several.
struct Row {
  Choice choice;
  Table::Cell result{};           ///< The value or what stopped it; or how many instances it solved.
  std::optional<bool> optimal{};  ///< Whether that value is proven.
  std::size_t attempted = 1, answered = 0;
  std::size_t defaults = 0;  ///< On how many instances it is what runs when nothing is named.

  double seconds = 0;  ///< What it is ranked by, without set-up.
  double wall_seconds = 0, cpu_seconds = 0;
  /// How far either side of `seconds` the repeats fell; none if there were no repeats.
  std::optional<double> spread{};
  double setup_seconds = 0;
  double expanded = 0, generated = 0, stored = 0, table_bytes = 0, resident_bytes = 0;
  std::map<std::string, double> counters{};

  std::size_t rated = 0;   ///< On how many instances it has a solution that can be set against the best known.
  double cost_ratios = 0;  ///< The sum over those.

  // Set by `rank`.
  std::optional<double> ratio{};  ///< Only for a row that answered as many as the best.
  bool ties = false;              ///< With the best, within the noise. The best ties with itself.

  bool is_default() const { return 2 * defaults > attempted; }
  bool is_proof() const { return choice.exact && answered != 0; }
  std::optional<double> bytes_a_state() const;
  /// Its cost divided by the best known; over several instances, the mean.
  std::optional<double> cost_ratio() const;
};

using Rows = std::vector<Row>;

/// Whether their solutions are worth setting side by side: some strategy is inexact, or some cost is not the best.
bool differ_in_quality(const Rows& rows);

/// Whether `a` has solutions to more instances than `b`, or as many that lie nearer the best known.
bool solves_better(const Row& a, const Row& b);

/// Half the range of these times; of five or more, the two extremes are left out.
std::optional<double> spread_of(std::vector<double> times);

/// Whether `a` answered more than `b`, or as many in less time.
bool outranks(const Row& a, const Row& b);

/// Sets the ratio of `row` to `best`, and whether they tie.
void rank(Row& row, const Row& best);

// These take rows that are ranked and in order.

/// Of each strategy and heuristic, the row with the best encoding.
Rows best_encodings(const Rows& rows);
/// The best row that has an encoding, and those that differ from it in that alone, ranked among themselves.
Rows encodings_of_best(const Rows& rows);

/// How the default fares, and on a last line the flags to use, which are exact if any such run finished.
std::string advice(const Rows& rows);

/// With a column for each figure that some row has. `result` heads the rows' results.
Table table_of(const Rows& rows, const char* result, bool times_by_cpu);

}  // namespace wend::cli
