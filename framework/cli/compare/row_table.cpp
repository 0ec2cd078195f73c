// Rows as a table.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "standings.hpp"

namespace wend::cli {
namespace {

using Cell = Table::Cell;

Cell count_cell(double count, bool is_known) { return is_known ? Cell{grouped(nearest_count(count)), count} : Cell{}; }
Cell time_cell(double seconds) { return seconds > 0 ? Cell{in_time(seconds), seconds} : Cell{}; }
Cell memory_cell(double bytes) { return bytes > 0 ? Cell{in_bytes(nearest_count(bytes)), bytes} : Cell{}; }

Cell ratio_cell(const Row& row, bool is_tie) {
  if (!row.ratio) return {};
  const double ratio = *row.ratio;
  if (is_tie) return {"tie", ratio};
  return {ratio < 100 ? fmt::format("{:.{}f}x", ratio, ratio < 10 ? 2 : 1) : grouped(nearest_count(ratio)) + 'x',
          ratio};
}

Cell quality_cell(const Row& row) {
  const std::optional<double> ratio = row.cost_ratio();
  return ratio ? Cell{fmt::format("{:.3f}", *ratio), ratio} : Cell{};
}

Cell spread_cell(const Row& row) {
  if (!row.spread || row.seconds == 0) return {};
  const double percent = 100 * *row.spread / row.seconds;
  return {fmt::format("±{:.0f}%", percent), percent};
}

Cell counters_cell(const Row& row) {
  std::vector<std::string> parts;
  for (const auto& [name, count] : row.counters) parts.push_back(name + ' ' + grouped(nearest_count(count)));
  return {fmt::format("{}", fmt::join(parts, ", "))};
}

}  // namespace

Table table_of(const Rows& rows, const char* result, bool times_by_cpu) {
  Table table{{{"strategy", false},
               {"encoding", false},
               {"heuristic", false},
               {result},
               {"optimal", false},
               {"÷ best"},
               {"time"},
               {times_by_cpu ? "wall" : "cpu"},
               {"spread"},
               {"ratio"},
               {"set-up"},
               {"expanded"},
               {"generated"},
               {"stored"},
               {"memory"},
               {"B/state"},
               {"", false},
               {"counters", false}}};
  const bool has_tie = std::ranges::count_if(rows, &Row::ties) > 1;
  const bool shows_quality = differ_in_quality(rows);
  for (const Row& row : rows) {
    const std::optional<double> bytes = row.bytes_a_state();
    const bool has_counts = row.seconds > 0;
    table.rows.push_back({{row.choice.strategy},
                          {row.choice.encoding},
                          {row.choice.heuristic},
                          row.result,
                          row.optimal ? Cell{*row.optimal ? "yes" : "no"} : Cell{},
                          shows_quality ? quality_cell(row) : Cell{},
                          time_cell(row.seconds),
                          time_cell(times_by_cpu ? row.wall_seconds : row.cpu_seconds),
                          spread_cell(row),
                          ratio_cell(row, has_tie && row.ties),
                          time_cell(row.setup_seconds),
                          count_cell(row.expanded, has_counts),
                          count_cell(row.generated, has_counts),
                          count_cell(row.stored, has_counts),
                          memory_cell(row.resident_bytes),
                          bytes ? Cell{fmt::format("{:.{}f}", *bytes, *bytes < 100 ? 1 : 0), *bytes} : Cell{},
                          {row.is_default() ? "default" : ""},
                          counters_cell(row)});
  }
  table.drop_empty_columns();
  return table;
}

}  // namespace wend::cli
