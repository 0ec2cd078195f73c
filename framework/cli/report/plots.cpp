#include "plots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wend::cli {
namespace {

/// All can be seen on a light page and on a dark one. Past the list, hues lie the golden angle apart.
std::string nth_colour(std::size_t n) {
  constexpr std::array first{"2B7BDB", "E0750C", "1A9A61", "CF3F86", "8A63D8", "A08800", "0EA0B5", "D8402F"};
  if (n < first.size()) return first[n];
  const double hue = static_cast<double>(n) * std::numbers::pi * (3 - std::sqrt(5));
  const auto channel = [&](int third) {
    return static_cast<int>(120 + 25 * static_cast<double>(n % 3) +
                            70 * std::cos(hue - 2 * std::numbers::pi * third / 3));
  };
  return fmt::format("{:02X}{:02X}{:02X}", channel(0), channel(1), channel(2));
}

/// The rows that are shown come first.
std::size_t place_in_palette(const Summary& summary, const Choice& choice) {
  const auto shown = std::ranges::find(summary.shown(), choice, &Row::choice);
  const auto place = shown - summary.shown().begin();
  if (shown != summary.shown().end()) return static_cast<std::size_t>(place);
  return static_cast<std::size_t>(place +
                                  (std::ranges::find(summary.rows(), choice, &Row::choice) - summary.rows().begin()));
}

/// A logarithmic axis has no zero.
double positive_figure(const Row& row, const Measure& measure) {
  return std::max(row.*measure.figure, measure.figure == &Row::seconds ? 1e-9 : 1);
}

}  // namespace

Chart::Series series_for(const Summary& summary, const Choice& choice) {
  return {summary.name_of(choice), nth_colour(place_in_palette(summary, choice))};
}

Chart::Axis axis_for(const Summary& summary, const Measure& measure) {
  if (measure.figure == &Row::seconds) return {summary.setting().clock_name(), Chart::Unit::seconds};
  return {std::string("states ") + measure.name, Chart::Unit::magnitude};
}

std::vector<double> figures_of(const Summary& summary, const Choice& choice, const Measure& measure) {
  std::vector<double> figures;
  for (const Summary::Instance& instance : summary.instances()) {
    const Row* const row = instance.row_of(choice);
    figures.push_back(row == nullptr ? NAN : row->answered == 0 ? INFINITY : positive_figure(*row, measure));
  }
  return figures;
}

Chart cactus_plot(const Summary& summary, const Measure& measure) {
  Chart chart{Chart::Mark::stairs, axis_for(summary, measure), {"instances solved", Chart::Unit::count}};
  for (const Row& row : summary.shown()) {
    std::vector<double> figures = figures_of(summary, row.choice, measure);
    std::erase_if(figures, [](double figure) { return !std::isfinite(figure); });
    std::ranges::sort(figures);
    auto& points = chart.series.emplace_back(series_for(summary, row.choice)).points;
    for (const double figure : figures) points.push_back({figure, static_cast<double>(points.size() + 1)});
  }
  return chart;
}

Chart scatter_plot(const Summary& summary, const Choice& across, const Choice& up, const Measure& measure) {
  const Chart::Axis common = axis_for(summary, measure);
  const auto axis_of = [&](const Choice& choice) {
    const Chart::Series row = series_for(summary, choice);
    return Chart::Axis{row.name, common.unit, row.colour};
  };
  Chart chart{Chart::Mark::pairs, axis_of(across), axis_of(up), {{""}}, INFINITY, 0, common.name};
  const std::vector<double> xs = figures_of(summary, across, measure);
  const std::vector<double> ys = figures_of(summary, up, measure);
  for (std::size_t i = 0; i < xs.size(); ++i) {
    const Summary::Instance& instance = summary.instances()[i];
    chart.series[0].points.push_back({xs[i], ys[i], instance.subject.place.text(), std::isinf(xs[i] + ys[i])});
    for (const Row& row : instance.rows) {
      if (row.answered == 0) continue;
      chart.least = std::min(chart.least, positive_figure(row, measure));
      // So that the edge is for the unsolved alone.
      chart.most = std::max(chart.most, 2 * positive_figure(row, measure));
    }
  }
  return chart;
}

}  // namespace wend::cli
