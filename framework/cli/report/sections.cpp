// The sections that draw rows.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "html.hpp"
#include "plots.hpp"
#include "report.hpp"

namespace wend::cli {
namespace {

bool is_drawn(const Summary& summary, const Row& row) {
  return row.seconds > 0 && std::ranges::count(summary.shown(), row.choice, &Row::choice) != 0;
}

std::string chart_section(std::string_view heading, const Chart& chart, std::string_view note) {
  const std::string drawn = chart.html();
  return drawn.empty() ? "" : html::section(heading, note.empty() ? drawn : drawn + html::note(note));
}

Chart::Series trace_of(const Summary& summary, const Run& run, std::string Run::Progress::* figure, const char* name) {
  Chart::Series series = series_for(summary, run.row.choice);
  for (const Run::Progress& point : run.progress) {
    const std::string& digits = point.*figure;
    if (digits.empty()) continue;
    series.points.push_back({point.seconds, std::strtod(digits.c_str(), nullptr),
                             fmt::format("{} {} after {}", name, digits, in_time(point.seconds))});
  }
  return series;
}

/// Where the row's dots lie in each plot, as page.js reads it.
std::string shares_text(const Summary& summary, const Choice& choice, const std::vector<Chart>& plots) {
  std::vector<std::string> lists;
  for (std::size_t i = 0; i < plots.size(); ++i)
    lists.push_back(fmt::format("{:.3g}", fmt::join(plots[i].shares(figures_of(summary, choice, measures[i])), " ")));
  return fmt::format("{}", fmt::join(lists, "|"));
}

std::string row_menu(const Summary& summary, const char* label, const Choice& chosen, const std::vector<Chart>& plots) {
  std::string options;
  for (const Row& row : summary.rows()) {
    const Chart::Series series = series_for(summary, row.choice);
    const std::string shares =
        plots.empty() ? "" : fmt::format(R"( data-shares="{}")", shares_text(summary, row.choice, plots));
    options += fmt::format("<option style=\"color:#{}\"{}{}>{}</option>\n", series.colour,
                           row.choice == chosen ? " selected" : "", shares, html::escaped(series.name));
  }
  return fmt::format("<label>{} <select>{}</select></label>", label, options);
}

}  // namespace

std::string cactus_section(const Summary& summary) {
  return chart_section("Solved within a given time", cactus_plot(summary, measures[0]), "");
}

std::string scatter_section(const Summary& summary) {
  const Rows& rows = summary.shown().size() > 1 ? summary.shown() : summary.rows();
  if (rows.size() < 2 || rows[0].answered == 0) return {};
  std::vector<Chart> plots;
  std::string drawn;
  for (const Measure& measure : std::span(measures).first(2))
    drawn +=
        "<div>" + plots.emplace_back(scatter_plot(summary, rows[0].choice, rows[1].choice, measure)).html() + "</div>";
  return html::section(
      "One row against another",
      fmt::format("<div class=scatter><nav>{}{}</nav>{}</div>{}", row_menu(summary, "Across", rows[0].choice, plots),
                  row_menu(summary, "Up", rows[1].choice, {}), html::side_by_side(drawn),
                  html::note("A dot is an instance. Above the diagonal, the row across did better. A hollow dot on an "
                             "edge was not solved.")));
}

std::string quality_against_time(const Summary& summary, const Rows& rows) {
  if (!differ_in_quality(rows)) return {};
  Chart chart{Chart::Mark::labelled_dots, axis_for(summary, measures[0]), {"cost ÷ best known", Chart::Unit::real}};
  for (const Row& row : rows) {
    if (row.rated == 0 || !is_drawn(summary, row)) continue;
    Chart::Series& series = chart.series.emplace_back(series_for(summary, row.choice));
    const std::string label = fmt::format("{}: {:.4g} in {}", series.name, *row.cost_ratio(), in_time(row.seconds));
    const bool is_proven = row.choice.exact && row.answered == row.attempted;
    series.points.push_back({row.seconds, *row.cost_ratio(), label, !is_proven});
  }
  return chart_section("Quality against time", chart, "A hollow dot is inexact, or did not finish.");
}

std::string time_against_memory(const Summary& summary, const Rows& rows) {
  Chart chart{Chart::Mark::dots, axis_for(summary, measures[0]), {"peak memory", Chart::Unit::bytes}};
  bool any_unfinished = false;
  for (const Row& row : rows) {
    if (!is_drawn(summary, row)) continue;
    Chart::Series& series = chart.series.emplace_back(series_for(summary, row.choice));
    const bool unfinished = row.answered < row.attempted;
    any_unfinished = any_unfinished || unfinished;
    const std::string label =
        fmt::format("{}: {}, {}", series.name, in_time(row.seconds), in_bytes(nearest_count(row.resident_bytes)));
    series.points.push_back({row.seconds, row.resident_bytes, label, unfinished});
  }
  return chart_section("Time against memory", chart, any_unfinished ? "A hollow dot did not always finish." : "");
}

std::string progress_against_time(const Summary& summary, const Comparison& comparison) {
  Chart chart{Chart::Mark::traces, axis_for(summary, measures[0]), {"value", Chart::Unit::real}};
  for (const Run& run : comparison.runs) {
    if (run.progress.empty() || !is_drawn(summary, run.row)) continue;
    chart.series.push_back(trace_of(summary, run, &Run::Progress::value, "best solution"));
    chart.series.push_back(trace_of(summary, run, &Run::Progress::bound, "bound"));
    chart.series.back().is_companion = true;
  }
  return chart_section("Best solution and bound against time", chart,
                       "A dashed line is a proven bound. Where the two meet, the solution is optimal.");
}

}  // namespace wend::cli
