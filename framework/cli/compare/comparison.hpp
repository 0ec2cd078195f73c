#pragma once

// The runs of one instance, set against each other.

#include <string>
#include <vector>

#include "record.hpp"

namespace wend::cli {

using detail::Omission;

struct Comparison {
  Setting setting;
  Subject subject;
  std::vector<Run> runs{};
  std::vector<Omission> omissions{};

  /// Puts the runs in order, fastest first, rates their solutions and sets the two members below. There must be one.
  void settle();

  std::size_t best = 0;  ///< The run to quote: the fastest proof, or else the best solution.
  /// One line for each different answer, saying who gave it; empty when all agree. All proofs must give one
  /// answer, and no solution may beat that or any bound.
  std::vector<std::string> disagreement{};

  Rows rows() const;
};

// A comparison as a table, as text, as JSON and as CSV.

/// Unless all are wanted or they disagree, it has only the best encodings.
Table table_of(const Comparison& comparison, bool all_rows);

/// What the table cannot hold: the limits, the puzzle's proof, the heuristics' tables, and why runs failed.
std::vector<std::string> remarks_on(const Comparison& comparison);

std::string disagreement_text(const Comparison& comparison);
std::string omissions_text(const std::vector<Omission>& omissions);

/// A line for each run.
std::string as_json(const Comparison& comparison);
std::string as_csv(const Comparison& comparison);
std::string csv_heading();

}  // namespace wend::cli
