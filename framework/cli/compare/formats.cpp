#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "comparison.hpp"
#include "output/result.hpp"

namespace wend::cli {
namespace {

std::string whole_text(double count) { return fmt::format("{:.0f}", count); }

std::string counters_for_csv(const Row& row) {
  std::vector<std::string> parts;
  for (const auto& [name, count] : row.counters) parts.push_back(name + '=' + whole_text(count));
  return fmt::format("{}", fmt::join(parts, " "));
}

}  // namespace

Table table_of(const Comparison& comparison, bool all_rows) {
  const Rows rows =
      all_rows || !comparison.disagreement.empty() ? comparison.rows() : best_encodings(comparison.rows());
  return table_of(rows, "value", comparison.setting.times_by_cpu()).without({"generated"});
}

std::vector<std::string> remarks_on(const Comparison& comparison) {
  std::vector<std::string> remarks;
  if (!comparison.subject.proof.empty())
    remarks.push_back("The puzzle answers this without a search, as " + comparison.subject.proof +
                      ". Each run searched all the same.");
  const auto was_stopped = [](const Run& run) {
    return run.limit == name(Limit::time) || run.limit == name(Limit::memory);
  };
  if (std::ranges::any_of(comparison.runs, was_stopped))
    remarks.push_back(fmt::format("Each run was allowed {}; {} and --max-memory change that.",
                                  comparison.setting.limits_text(),
                                  comparison.setting.cpu_timeout ? "--cpu-timeout" : "--timeout"));
  for (const Run& run : comparison.runs) {
    if (run.tables.empty()) continue;
    const Choice& choice = run.row.choice;
    const std::string remark =
        fmt::format("The tables of {}: {}.", choice.heuristic.empty() ? choice.strategy : choice.heuristic,
                    tables_text(run.tables));
    if (std::ranges::count(remarks, remark) == 0) remarks.push_back(remark);
  }
  for (const Run& run : comparison.runs)
    if (!run.error.empty()) remarks.push_back(run.row.choice.label() + ": " + run.error);
  return remarks;
}

std::string disagreement_text(const Comparison& comparison) {
  std::string text =
      fmt::format("exact strategies disagree on {}; `wend check` looks for the cause", comparison.subject.place.text());
  for (const std::string& line : comparison.disagreement) text += "\n  " + line;
  return text;
}

std::string omissions_text(const std::vector<Omission>& omissions) {
  std::string text = omissions.empty() ? "" : "\nDoes not apply:\n";
  for (const Omission& omission : omissions) text += fmt::format("  {}: {}\n", omission.names, omission.reason);
  return text;
}

std::string as_json(const Comparison& comparison) {
  std::string lines;
  for (const Run& run : comparison.runs)
    lines += line_of(run, comparison.subject.place, !comparison.disagreement.empty());
  return lines;
}

std::string csv_heading() {
  return "puzzle,instance,input,strategy,encoding,heuristic,default,status,limit,value,optimal,search_seconds,"
         "spread_seconds,setup_seconds,ratio,ties,repeats,expanded,generated,stored,peak_bytes,resident_bytes,"
         "bytes_a_state,disagreement,error,exact,cost_ratio,bound,gap,wall_seconds,cpu_seconds,after,file,tables,"
         "counters\n";
}

std::string as_csv(const Comparison& comparison) {
  const auto flag = [](bool value) { return value ? "true" : "false"; };
  const Subject& subject = comparison.subject;
  std::string lines;
  for (const Run& run : comparison.runs) {
    const Row& row = run.row;
    lines += csv_line({comparison.setting.puzzle,
                       std::to_string(subject.place.number),
                       subject.input,
                       row.choice.strategy,
                       row.choice.encoding,
                       row.choice.heuristic,
                       flag(row.is_default()),
                       run.status,
                       run.limit,
                       run.value,
                       flag(run.is_optimal()),
                       real_or_empty(row.seconds),
                       real_or_empty(row.spread),
                       real_or_empty(row.setup_seconds),
                       real_or_empty(row.ratio),
                       flag(row.ties),
                       std::to_string(run.repeats),
                       whole_text(row.expanded),
                       whole_text(row.generated),
                       whole_text(row.stored),
                       whole_text(row.table_bytes),
                       whole_text(row.resident_bytes),
                       real_or_empty(row.bytes_a_state()),
                       flag(!comparison.disagreement.empty()),
                       run.error,
                       flag(row.choice.exact),
                       real_or_empty(row.cost_ratio()),
                       run.bound,
                       real_or_empty(run.gap),
                       real_or_empty(row.wall_seconds),
                       real_or_empty(row.cpu_seconds),
                       subject.after,
                       subject.place.file,
                       tables_text(run.tables),
                       counters_for_csv(row)});
  }
  return lines;
}

}  // namespace wend::cli
