#include <fmt/format.h>

#include <algorithm>

#include "comparison.hpp"
#include "output/result.hpp"
#include "output/text.hpp"

namespace wend::cli {
namespace {

using Cell = Table::Cell;

Cell count_cell(std::uint64_t count) { return {grouped(count), static_cast<double>(count)}; }
Cell time_cell(double seconds) { return seconds > 0 ? Cell{in_time(seconds), seconds} : Cell{}; }

Cell ratio_cell(const Row& row, bool is_tie) {
  if (!row.ratio) return {};
  const double ratio = *row.ratio;
  if (is_tie) return {"tie", ratio};
  return {ratio < 100 ? fmt::format("{:.{}f}x", ratio, ratio < 10 ? 2 : 1) : grouped(std::uint64_t(ratio)) + 'x',
          ratio};
}

Cell quality_cell(const Row& row) {
  const std::optional<double> ratio = row.cost_ratio();
  return ratio ? Cell{fmt::format("{:.3f}", *ratio), ratio} : Cell{};
}

/// `results` are each row's cells for the two columns that differ between an instance and the totals.
Table tabulate(const std::vector<Row>& rows, const char* result, const std::vector<std::pair<Cell, Cell>>& results) {
  Table table{{{"strategy", false},
               {"encoding", false},
               {"heuristic", false},
               {result},
               {"optimal", false},
               {"÷ best"},
               {"time"},
               {"cpu"},
               {"spread"},
               {"ratio"},
               {"set-up"},
               {"expanded"},
               {"stored"},
               {"memory"},
               {"B/state"},
               {"", false}}};
  const bool has_tie = std::count_if(rows.begin(), rows.end(), [](const Row& row) { return row.ties; }) > 1;
  const bool shows_quality = differ_in_quality(rows);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row& row = rows[i];
    const double percent = row.spread && row.seconds > 0 ? 100 * *row.spread / row.seconds : 0;
    const std::optional<double> bytes = row.bytes_a_state();
    table.rows.push_back({{row.choice.strategy},
                          {row.choice.encoding},
                          {row.choice.heuristic},
                          results[i].first,
                          results[i].second,
                          shows_quality ? quality_cell(row) : Cell{},
                          time_cell(row.wall_seconds),
                          time_cell(row.cpu_seconds),
                          row.spread ? Cell{fmt::format("±{:.0f}%", percent), percent} : Cell{},
                          ratio_cell(row, has_tie && row.ties),
                          time_cell(row.setup_seconds),
                          count_cell(row.expanded),
                          count_cell(row.stored),
                          {in_bytes(row.resident_bytes), static_cast<double>(row.resident_bytes)},
                          bytes ? Cell{fmt::format("{:.{}f}", *bytes, *bytes < 100 ? 1 : 0), *bytes} : Cell{},
                          {row.is_default() ? "default" : ""}});
  }
  table.drop_empty_columns();
  return table;
}

std::string real_or_empty(std::optional<double> number) { return number ? fmt::format("{:.6g}", *number) : ""; }

}  // namespace

Table table_of(const Comparison& comparison) {
  std::vector<std::pair<Cell, Cell>> results;
  for (const MeasuredRun& run : comparison.runs) {
    const detail::Outcome& outcome = run.measured.outcome;
    const bool has_value = outcome.value || !outcome.count.empty();
    results.emplace_back(
        Cell{run.answer, has_value ? std::optional(std::strtod(run.answer.c_str(), nullptr)) : std::nullopt},
        Cell{!has_value        ? ""
             : outcome.optimal ? "yes"
                               : "no"});
  }
  return tabulate(comparison.rows(), "value", results);
}

Table table_of(const std::vector<Row>& totals) {
  std::vector<std::pair<Cell, Cell>> results;
  for (const Row& row : totals)
    results.emplace_back(Cell{fmt::format("{}/{}", row.answered, row.attempted), static_cast<double>(row.answered)},
                         Cell{});
  return tabulate(totals, "solved", results);
}

std::vector<std::string> remarks_on(const Comparison& comparison) {
  std::vector<std::string> remarks;
  if (!comparison.proof.empty())
    remarks.push_back("The puzzle answers this without a search, as " + comparison.proof +
                      ". Each run searched all the same.");
  const auto was_stopped = [](const MeasuredRun& run) {
    return run.measured.outcome.limit == Limit::time || run.measured.outcome.limit == Limit::memory;
  };
  if (std::any_of(comparison.runs.begin(), comparison.runs.end(), was_stopped))
    remarks.push_back(fmt::format("Each run was allowed {} and {}; --timeout and --max-memory change that.",
                                  in_time(comparison.allowance.seconds), in_bytes(comparison.allowance.bytes)));
  if (!can_isolate())
    remarks.emplace_back(
        "The puzzle left a thread running, so the runs shared one process, and what each left behind.");
  for (const MeasuredRun& run : comparison.runs)
    if (!run.measured.cause.empty()) remarks.push_back(run.row.choice.label() + ": " + run.measured.cause);
  return remarks;
}

std::string disagreement_text(const Comparison& comparison) {
  std::string text =
      fmt::format("exact strategies disagree on instance {}; `wend check` looks for the cause", comparison.index + 1);
  for (const std::string& line : comparison.disagreement) text += "\n  " + line;
  return text;
}

std::string omissions_text(const std::vector<Omission>& omissions) {
  std::string text = omissions.empty() ? "" : "\nDoes not apply:\n";
  for (const Omission& omission : omissions) text += fmt::format("  {}: {}\n", omission.names, omission.reason);
  return text;
}

std::string as_json(const Task& task, Job job, const Comparison& comparison) {
  std::string lines;
  for (const MeasuredRun& run : comparison.runs) {
    const Row& row = run.row;
    json::Object object;
    if (run.failed()) {
      object = json_about(task);
      object.text("strategy", row.choice.strategy);
      object.text_or_null("encoding", row.choice.encoding);
      if (!row.choice.heuristic.empty()) object.text("heuristic", row.choice.heuristic);
      object.text("status", run.status()).raw("value", "null").flag("optimal", false);
    } else {
      object = result_json(task, job, run.measured.outcome);
    }
    if (!run.measured.cause.empty()) object.text("error", run.measured.cause);
    object.whole("instance", comparison.index + 1).flag("default", row.is_default());
    object.flag("exact", row.choice.exact);
    object.real("cost_ratio", row.cost_ratio());
    object.real("search_seconds", row.seconds);
    object.real("wall_seconds", row.wall_seconds);
    object.real("cpu_seconds", row.cpu_seconds);
    object.real("spread_seconds", row.spread);
    object.real("ratio", row.ratio);
    object.flag("ties", row.ties).whole("repeats", run.repeats).whole("resident_bytes", row.resident_bytes);
    object.real("bytes_a_state", row.bytes_a_state());
    lines += object.flag("disagreement", !comparison.disagreement.empty()).line();
  }
  return lines;
}

std::string csv_heading() {
  return "puzzle,instance,input,strategy,encoding,heuristic,default,status,limit,value,optimal,search_seconds,"
         "spread_seconds,setup_seconds,ratio,ties,repeats,expanded,generated,stored,peak_bytes,resident_bytes,"
         "bytes_a_state,disagreement,error,exact,cost_ratio,bound,gap,wall_seconds,cpu_seconds,after\n";
}

std::string as_csv(const Task& task, Job job, const Comparison& comparison) {
  using std::to_string;
  const auto flag = [](bool value) { return value ? "true" : "false"; };
  std::string lines;
  for (const MeasuredRun& run : comparison.runs) {
    const Row& row = run.row;
    const detail::Outcome& outcome = run.measured.outcome;
    lines += csv_line({task.plugin->name,
                       to_string(comparison.index + 1),
                       comparison.instance,
                       row.choice.strategy,
                       row.choice.encoding,
                       row.choice.heuristic,
                       flag(row.is_default()),
                       run.status(),
                       row.answered != 0 || run.failed() ? "" : name(outcome.limit),
                       value_text(task.instance, job, outcome),
                       flag(outcome.optimal),
                       real_or_empty(row.seconds),
                       real_or_empty(row.spread),
                       real_or_empty(row.setup_seconds),
                       real_or_empty(row.ratio),
                       flag(row.ties),
                       to_string(run.repeats),
                       to_string(row.expanded),
                       to_string(outcome.stats.generated),
                       to_string(row.stored),
                       to_string(row.table_bytes),
                       to_string(row.resident_bytes),
                       real_or_empty(row.bytes_a_state()),
                       flag(!comparison.disagreement.empty()),
                       run.measured.cause,
                       flag(row.choice.exact),
                       real_or_empty(row.cost_ratio()),
                       bound_text(task.instance, outcome),
                       real_or_empty(gap_of(outcome)),
                       real_or_empty(row.wall_seconds),
                       real_or_empty(row.cpu_seconds),
                       comparison.after});
  }
  return lines;
}

}  // namespace wend::cli
