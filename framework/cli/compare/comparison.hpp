#pragma once

// Every choice measured on one instance, as rows in order of merit.

#include <optional>
#include <vector>

#include "instances.hpp"
#include "measurement.hpp"
#include "output/text.hpp"
#include "wend/solve/lineup.hpp"

namespace wend::cli {

using detail::Choice;
using detail::Omission;

/// What one choice achieved on one instance, or in total.
struct Row {
  Choice choice;
  std::size_t attempted = 1, answered = 0;
  std::size_t defaults = 0;  ///< On how many instances it is what runs when nothing is named.
  double seconds = 0;        ///< What it is ranked by, without set-up: on one thread the processor's time.
  double wall_seconds = 0, cpu_seconds = 0;
  /// How far either side of `seconds` the repeats fell; none if there were no repeats.
  std::optional<double> spread{};
  double setup_seconds = 0;
  std::uint64_t expanded = 0, stored = 0, table_bytes = 0, resident_bytes = 0;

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

/// Whether their solutions are worth setting side by side: some strategy is inexact, or some cost is not the best.
bool differ_in_quality(const std::vector<Row>& rows);

/// Whether `a` has solutions to more instances than `b`, or as many that lie nearer the best known.
bool solves_better(const Row& a, const Row& b);

/// Half the range of these times; of five or more, the two extremes are left out.
std::optional<double> spread_of(std::vector<double> times);

/// Whether `a` answered more than `b`, or as many in less time.
bool outranks(const Row& a, const Row& b);

/// Sets the ratio of `row` to `best`, and whether they tie.
void rank(Row& row, const Row& best);

/// Adds one instance's row to the total for its choice.
void add_to_totals(std::vector<Row>& totals, const Row& row);

/// How the default fares, and on a last line the flags to use, which are exact if any such run finished;
/// `rows` are ranked and in order.
std::string advice(const std::vector<Row>& rows);

struct MeasuredRun {
  Row row;
  Measurement measured;  ///< The first, or the first that went wrong.
  std::string answer;    ///< The value, "no solution", or what stopped it.
  std::size_t repeats = 1;

  bool failed() const { return measured.fate == Fate::crashed || measured.fate == Fate::threw; }
  /// "solved", "unsolvable", "limit", "crashed" or "error".
  const char* status() const;
};

struct Comparison {
  std::size_t index = 0;
  std::string instance;
  std::string after;  ///< The moves after which it began.
  Allowance allowance{};
  std::vector<MeasuredRun> runs;  ///< Fastest first.
  std::size_t best = 0;           ///< The run to quote: the fastest proof, or else the best solution.
  std::vector<Omission> omissions;
  std::string proof;  ///< The puzzle's own reason why there is no solution.
  /// One line for each different answer, saying who gave it; empty when all agree.
  std::vector<std::string> disagreement;

  std::vector<Row> rows() const;
  /// The instance, and any moves.
  std::string title() const;
};

/// On one thread runs are ranked by the processor's time, which other programs disturb far less.
bool ranks_by_cpu(const Options& options);

/// After Ctrl-C it holds the runs made so far.
Comparison compare_choices(const Task& task, Job job);

/// Gives each run that has a solution its cost divided by the best one's, and notes which run is best.
void rate_solutions(Comparison& comparison, Job job, const detail::Traits& traits);

/// One line for each different answer, saying who gave it; empty when all agree. Exact strategies must give one
/// answer. Any other is held only to this, that its solution does not beat one that is proven best.
std::vector<std::string> find_disagreement(const Comparison& comparison, Job job, const detail::Traits& traits);

// A comparison as a table, as text, as JSON and as CSV.

Table table_of(const Comparison& comparison);
/// `totals` are ranked and in order.
Table table_of(const std::vector<Row>& totals);

/// What the table cannot hold: the limits, the puzzle's proof, and why runs failed.
std::vector<std::string> remarks_on(const Comparison& comparison);

std::string disagreement_text(const Comparison& comparison);
std::string omissions_text(const std::vector<Omission>& omissions);

/// A line for each run.
std::string as_json(const Task& task, Job job, const Comparison& comparison);
std::string as_csv(const Task& task, Job job, const Comparison& comparison);
std::string csv_heading();

}  // namespace wend::cli
