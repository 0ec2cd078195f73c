#pragma once

// A comparison as a table, as text, as JSON and as CSV.

#include "comparison.hpp"
#include "table.hpp"

namespace wend::cli {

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
