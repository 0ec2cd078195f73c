#include "quality_charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "../figures.hpp"
#include "../result.hpp"
#include "chart.hpp"
#include "html.hpp"

namespace wend::cli {
namespace {

/// One row for each strategy, since a point for every encoding could not be labelled.
std::vector<const Row*> each_at_its_best(const std::vector<Row>& rows) {
  std::vector<const Row*> chosen;
  for (const Row& row : rows) {
    if (row.rated == 0) continue;
    const auto kin =
        std::ranges::find_if(chosen, [&](const Row* other) { return other->choice.strategy == row.choice.strategy; });
    if (kin == chosen.end())
      chosen.push_back(&row);
    else if (solves_better(row, **kin))
      *kin = &row;
  }
  return chosen;
}

Chart::Series trace_of(const detail::Instance& instance, const Run& run,
                       std::optional<detail::Amount> Milestone::* figure, const char* name) {
  Chart::Series series{.name = run.row.choice.label()};
  for (const Milestone& milestone : run.trial.milestones) {
    const std::optional<detail::Amount>& amount = milestone.*figure;
    if (!amount || !std::isfinite(as_real(*amount))) continue;
    const std::string text = amount_text(instance, *amount);
    series.points.push_back({milestone.seconds, std::strtod(text.c_str(), nullptr),
                             fmt::format("{} {} after {}", name, text, in_time(milestone.seconds))});
  }
  return series;
}

}  // namespace

std::string quality_against_time(const std::vector<Row>& rows) {
  if (!differ_in_quality(rows)) return {};
  Chart chart{
      Chart::Mark::labelled_dots, {"search time", Chart::Unit::seconds}, {"cost ÷ best known", Chart::Unit::real}};
  for (const Row* const row : each_at_its_best(rows)) {
    const std::string label =
        fmt::format("{}: {:.4g} in {}", row->choice.label(), *row->cost_ratio(), in_time(row->seconds));
    const bool is_proven = row->choice.exact && row->answered == row->attempted;
    chart.series.push_back({row->choice.strategy, {{row->seconds, *row->cost_ratio(), label, !is_proven}}});
  }
  const std::string drawn = chart.html();
  if (drawn.empty()) return {};
  return html::section("Quality against time",
                       drawn + html::note("Each strategy at its best. A hollow dot is inexact, or did not finish."));
}

std::string progress_against_time(const detail::Instance& instance, const Comparison& comparison) {
  Chart chart{Chart::Mark::traces, {"search time", Chart::Unit::seconds}, {"value", Chart::Unit::real}};
  std::vector<const Run*> shown;
  for (const Run& run : comparison.runs) {
    if (!run.row.choice.improves || run.trial.milestones.empty()) continue;
    const auto kin = std::ranges::find_if(
        shown, [&](const Run* other) { return other->row.choice.strategy == run.row.choice.strategy; });
    if (kin == shown.end())
      shown.push_back(&run);
    else if (solves_better(run.row, (*kin)->row))
      *kin = &run;
  }
  for (const Run* const run : shown) {
    chart.series.push_back(trace_of(instance, *run, &Milestone::value, "best solution"));
    Chart::Series bound = trace_of(instance, *run, &Milestone::bound, "bound");
    bound.is_companion = true;
    chart.series.push_back(std::move(bound));
  }
  const std::string drawn = chart.html();
  if (drawn.empty()) return {};
  return html::section(
      "Best solution and bound against time",
      drawn + html::note("A dashed line is a proven bound. Where the two meet, the solution is optimal."));
}

}  // namespace wend::cli
