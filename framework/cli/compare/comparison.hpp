#pragma once

// Every choice, measured on one instance.

#include "instances.hpp"
#include "measurement.hpp"
#include "output/text.hpp"
#include "standings.hpp"

namespace wend::cli {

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
