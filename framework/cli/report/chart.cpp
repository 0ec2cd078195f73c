#include "chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "html.hpp"
#include "scale.hpp"

namespace wend::cli {
namespace {

constexpr double width = 440, height = 270, left = 66, right = width - 22, top = 10, bottom = height - 42;
constexpr std::size_t colours = 8;

std::string frame(const Chart& chart, const Scale& x, const Scale& y) {
  std::string svg;
  for (const auto& [at, label] : x.ticks())
    svg += fmt::format(R"(<line x1="{0:.1f}" x2="{0:.1f}" y1="{1}" y2="{2}"/>)"
                       R"(<text x="{0:.1f}" y="{3}" text-anchor="middle">{4}</text>)",
                       at, top, bottom, bottom + 17, label);
  for (const auto& [at, label] : y.ticks())
    svg += fmt::format(R"(<line y1="{0:.1f}" y2="{0:.1f}" x1="{1}" x2="{2}"/>)"
                       R"(<text y="{0:.1f}" dy="4" x="{3}" text-anchor="end">{4}</text>)",
                       at, left, right, left - 6, label);
  return svg + fmt::format(R"(<text x="{}" y="{}" text-anchor="middle">{}</text>)"
                           R"svg(<text transform="translate(11 {}) rotate(-90)" text-anchor="middle">{}</text>)svg",
                           (left + right) / 2, height - 6, html::escaped(chart.across.name), (top + bottom) / 2,
                           html::escaped(chart.up.name));
}

std::string title_of(const Chart::Point& point) { return "<title>" + html::escaped(point.label) + "</title>"; }

std::string dots(std::span<const Chart::Point> points, double radius, const Scale& x, const Scale& y) {
  std::string svg;
  for (const Chart::Point& point : points)
    svg += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill-opacity="{}">{}</circle>)", x(point.x),
                       y(point.y), radius, point.hollow ? 0 : 0.7, title_of(point));
  return svg;
}

std::string bars(std::span<const Chart::Point> points, const Scale& x, const Scale& y) {
  // A bar reaches from its own place to the next one's.
  const double pitch = points.size() > 1 ? x(points[1].x) - x(points[0].x) : 20;
  std::string svg;
  for (const Chart::Point& point : points)
    svg += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" stroke="none">{}</rect>)",
                       x(point.x) - std::min(0.4 * pitch, 12.0), std::min(y(point.y), bottom - 1),
                       std::min(0.8 * pitch, 24.0), std::max(bottom - y(point.y), 1.0), title_of(point));
  return svg;
}

std::string treads(std::span<const Chart::Point> points, const Scale& x, const Scale& y) {
  std::string path;
  for (const Chart::Point& point : points) path += fmt::format("H{:.1f}V{:.1f}", x(point.x), y(point.y));
  return path;
}

std::string marks(Chart::Mark mark, const Chart::Series& series, const Scale& x, const Scale& y) {
  const std::vector<Chart::Point>& points = series.points;
  if (mark == Chart::Mark::stairs)
    return fmt::format(R"(<path d="M{} {}{}H{}" fill="none" stroke-width="2"/>)", left, bottom, treads(points, x, y),
                       right);
  if (mark == Chart::Mark::bars) return bars(points, x, y);
  if (mark != Chart::Mark::traces) return dots(points, 4.5, x, y);
  if (points.empty()) return {};
  return fmt::format(R"(<path d="M{:.1f} {:.1f}{}" fill="none" stroke-width="2"{}/>)", x(points[0].x), y(points[0].y),
                     treads(points, x, y), series.is_companion ? R"( stroke-dasharray="4 3")" : "") +
         dots(points, 2, x, y);
}

/// Writes names beside points, each in the nearest place that no other has taken.
class Labeller {
 public:
  void avoid(double x, double y) { taken_.push_back({x - 4, x + 4, y}); }

  std::string label(const std::string& name, double x, double y) {
    const double length = std::min(6.6 * static_cast<double>(name.size()), right - left);
    const double begin = x + 7 + length > width ? std::max(0.0, x - 7 - length) : x + 7;
    const Box box = free_box({begin, begin + length, y});
    taken_.push_back(box);
    const double edge = begin > x ? box.begin : box.end;
    std::string svg = fmt::format(R"(<text class=name x="{:.1f}" y="{:.1f}" dy="4" text-anchor="{}">{}</text>)", edge,
                                  box.y, begin > x ? "start" : "end", html::escaped(name));
    if (std::abs(box.y - y) > line_height)
      svg += fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke-width="0.5"/>)", x, y, edge, box.y);
    return svg;
  }

 private:
  static constexpr double line_height = 12;

  struct Box {
    double begin, end, y;
  };

  Box free_box(const Box& wanted) const {
    for (int lines = 0; lines * line_height < height; ++lines) {
      for (const int direction : {-1, 1}) {
        const Box box{wanted.begin, wanted.end, wanted.y + direction * lines * line_height};
        const auto meets = [&](const Box& other) {
          return other.begin < box.end && box.begin < other.end && std::abs(other.y - box.y) < line_height - 1;
        };
        if (box.y >= top - 1 && box.y < bottom - 4 && std::ranges::none_of(taken_, meets)) return box;
      }
    }
    return wanted;
  }

  std::vector<Box> taken_;
};

}  // namespace

std::string Chart::html() const {
  std::vector<Point> all;
  for (const Series& one : series) all.insert(all.end(), one.points.begin(), one.points.end());
  if (all.empty()) return {};
  const auto [leftmost, rightmost] = std::ranges::minmax(all, {}, &Point::x);
  const auto [lowest, highest] = std::ranges::minmax(all, {}, &Point::y);
  const Scale x(across.unit, leftmost.x, rightmost.x, mark == Mark::bars ? left + 12 : left, right);
  const Scale y(up.unit, lowest.y, highest.y, bottom, top);
  Labeller labeller;
  for (const Point& point : all) labeller.avoid(x(point.x), y(point.y));

  std::string svg = frame(*this, x, y);
  std::string legend;
  std::size_t hues = 0;
  for (const Series& one : series) {
    if (!one.is_companion) ++hues;
    const std::string colour = fmt::format("style=\"color:var(--c{})\"", (hues - 1) % colours);
    std::string drawn = marks(mark, one, x, y);
    if (mark == Mark::labelled_dots) {
      for (const Point& point : one.points) drawn += labeller.label(one.name, x(point.x), y(point.y));
    } else if (!one.name.empty() && !one.is_companion) {
      legend += fmt::format("<span><i {}></i>{}</span>", colour, html::escaped(one.name));
    }
    svg += fmt::format("\n<g {} fill=\"currentColor\" stroke=\"currentColor\">{}</g>", colour, drawn);
  }
  return fmt::format(
      "<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{} against {}\">{}</svg><p class=legend>{}</p>", width,
      height, html::escaped(up.name), html::escaped(across.name), svg, legend);
}

}  // namespace wend::cli
