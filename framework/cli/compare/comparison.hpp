#pragma once

// Every choice, measured on one instance.

#include "../instances.hpp"
#include "standings.hpp"
#include "trial.hpp"

namespace wend::cli {

struct Run {
  Row row;
  Trial trial;         ///< The first, or the first that went wrong.
  std::string answer;  ///< The value, "no solution", or what stopped it.
  std::size_t repeats = 1;

  bool failed() const { return trial.fate == Fate::crashed || trial.fate == Fate::threw; }
  /// "solved", "unsolvable", "limit", "crashed" or "error".
  const char* status() const;
};

struct Comparison {
  std::size_t index = 0;
  std::string instance;
  std::string after;  ///< The moves after which it began.
  Allowance allowance{};
  std::vector<Run> runs;  ///< Fastest first.
  std::size_t best = 0;   ///< The run to quote: the fastest proof, or else the best solution.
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

}  // namespace wend::cli
