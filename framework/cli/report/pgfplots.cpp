#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "chart.hpp"
#include "output/latex.hpp"

namespace wend::cli {
namespace {

std::string defined_colour(const std::string& colour) {
  return fmt::format("\\definecolor{{wend{0}}}{{HTML}}{{{0}}}\n", colour);
}

std::string axis_label(const Chart::Axis& axis, bool with_unit) {
  const std::string name = latex::escaped(axis.name) + (with_unit && axis.unit == Chart::Unit::seconds ? " (s)" : "");
  return axis.colour.empty() ? name : fmt::format("\\textcolor{{wend{}}}{{{}}}", axis.colour, name);
}

std::string plot_command(const std::string& style, const std::vector<Chart::Point>& points) {
  std::string text = fmt::format("\\addplot[{}] coordinates {{\n", style);
  for (const Chart::Point& point : points) text += fmt::format("  ({:.6g},{:.6g})\n", point.x, point.y);
  return text + "};\n";
}

std::string stairs_axis(const Chart& chart) {
  // So that the lines can be told apart in black and white.
  constexpr std::array patterns{"solid", "densely dashed", "densely dotted", "dashdotted"};
  double end = 0;
  for (const Chart::Series& series : chart.series)
    if (!series.points.empty()) end = std::max(end, 1.5 * series.points.back().x);
  std::string text = fmt::format(
      "\\begin{{semilogxaxis}}[xlabel={{{}}}, ylabel={{{}}}, ymin=0, xmax={:.6g},\n"
      "  legend pos=outer north east, legend cell align=left]\n",
      axis_label(chart.across, true), axis_label(chart.up, true), end);
  std::size_t drawn = 0;
  for (const Chart::Series& series : chart.series) {
    std::vector<Chart::Point> points = series.points;
    if (!points.empty()) points.insert(points.begin(), {points[0].x, 0});
    points.push_back({end, static_cast<double>(series.points.size())});
    text += plot_command(
        fmt::format("const plot, thick, {}, wend{}", patterns[drawn++ % patterns.size()], series.colour), points);
    text += fmt::format("\\addlegendentry{{{}}}\n", latex::escaped(series.name));
  }
  return text + "\\end{semilogxaxis}\n";
}

std::string pairs_axis(const Chart& chart) {
  const double low = chart.least / 1.5;
  const double high = chart.most;
  std::string text = fmt::format(
      "\\begin{{loglogaxis}}[title={{{0}}}, xlabel={{{1}}}, ylabel={{{2}}},\n"
      "  xmin={3:.6g}, ymin={3:.6g}, xmax={4:.6g}, ymax={4:.6g}, width=7cm, height=7cm]\n",
      axis_label({chart.title, chart.across.unit}, true), axis_label(chart.across, false), axis_label(chart.up, false),
      low, 1.3 * high);
  text += plot_command("gray", {{low, low}, {high, high}});
  // The unsolved lie on this.
  text += plot_command("gray, dashed", {{low, high}, {high, high}, {high, low}});
  for (const bool hollow : {false, true}) {
    std::vector<Chart::Point> points;
    for (const Chart::Point& point : chart.series[0].points)
      if (point.hollow == hollow && !std::isnan(point.x + point.y))
        points.push_back({std::min(point.x, high), std::min(point.y, high)});
    if (!points.empty())
      text += plot_command(fmt::format("only marks, mark={}, mark size=1.5pt", hollow ? "o" : "*"), points);
  }
  return text + "\\end{loglogaxis}\n";
}

}  // namespace

std::string Chart::latex() const {
  std::string text = "\\begin{tikzpicture}\n";
  if (mark == Mark::pairs) {
    text += defined_colour(across.colour) + defined_colour(up.colour) + pairs_axis(*this);
  } else {
    for (const Series& one : series) text += defined_colour(one.colour);
    text += stairs_axis(*this);
  }
  return text + "\\end{tikzpicture}\n";
}

}  // namespace wend::cli
