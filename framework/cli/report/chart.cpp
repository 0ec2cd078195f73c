#include "chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "html.hpp"

namespace wend::cli {
namespace {

constexpr double width = 440, height = 270, left = 66, right = width - 22, top = 10, bottom = height - 42;

constexpr double most_gaps = 5;

/// The least of 1, 2 and 5 times a power of ten that is at least `rough`.
double round_step(double rough) {
  const double power = std::pow(10, std::floor(std::log10(rough)));
  for (const double factor : {1, 2, 5})
    if (rough <= factor * power) return factor * power;
  return 10 * power;
}

std::string with_unit(double number, double base, std::initializer_list<const char*> units) {
  const auto* unit = units.begin();
  for (; std::abs(number) >= base * 0.999 && unit + 1 != units.end(); ++unit) number /= base;
  return fmt::format("{:g}{}", number, *unit);
}

/// Maps values between round ends to places on the page.
class Scale {
 public:
  Scale(Chart::Unit unit, double least, double most, double from, double to) : unit_(unit), from_(from), to_(to) {
    if (unit == Chart::Unit::count) {
      step_ = round_step(std::max(1.0, most / most_gaps));
    } else if (unit == Chart::Unit::real) {
      const double size = std::max(std::abs(least), std::abs(most));
      const double range = most > least ? std::max(most - least, size / 1e4) : (size > 0 ? size / 2 : 1);
      step_ = round_step(range / most_gaps);
      low_ = std::floor(least / step_ + 1e-9) * step_;
    } else {
      low_ = std::floor(level(least));
      step_ = std::max(1.0, std::ceil((level(most) - low_) / most_gaps));
    }
    gaps_ = std::max(1, static_cast<int>(std::ceil((level(most) - low_) / step_)));
  }

  double operator()(double value) const {
    if (std::isinf(value)) return to_;
    return from_ + (to_ - from_) * (level(value) - low_) / (gaps_ * step_);
  }

  /// Each one's place and label.
  std::vector<std::pair<double, std::string>> ticks() const {
    std::vector<std::pair<double, std::string>> all;
    for (int i = 0; i <= gaps_; ++i) all.emplace_back(from_ + (to_ - from_) * i / gaps_, label(low_ + i * step_));
    return all;
  }

 private:
  double level(double value) const {
    if (unit_ == Chart::Unit::seconds) return std::log10(std::max(value, 1e-9));
    if (unit_ == Chart::Unit::magnitude) return std::log10(std::max(value, 1.0));
    return unit_ == Chart::Unit::bytes ? std::log2(std::max(value, 1.0)) : value;
  }

  std::string label(double at) const {
    if (unit_ == Chart::Unit::seconds) return with_unit(std::pow(10, at + 9), 1000, {" ns", " µs", " ms", " s"});
    if (unit_ == Chart::Unit::bytes) return with_unit(std::exp2(at), 1024, {" B", " kB", " MB", " GB", " TB"});
    if (unit_ == Chart::Unit::magnitude) return with_unit(std::pow(10, at), 1000, {"", "k", "M", "G", "T"});
    if (unit_ == Chart::Unit::real && step_ < 1000) return fmt::format("{:g}", std::abs(at) < step_ / 2 ? 0 : at);
    return with_unit(at, 1000, {"", "k", "M", "G"});
  }

  Chart::Unit unit_;
  double from_, to_, low_ = 0, step_ = 1;
  int gaps_ = 1;
};

std::string row_style(const Chart::Axis& axis) {
  return axis.colour.empty() ? "" : fmt::format(R"( class=row style="color:#{}")", axis.colour);
}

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
  if (chart.mark == Chart::Mark::pairs)
    svg += fmt::format(R"(<line class=diagonal x1="{}" y1="{}" x2="{}" y2="{}"/>)", left, bottom, right, top);
  return svg + fmt::format(R"(<text x="{}" y="{}" text-anchor="middle"{}>{}</text>)"
                           R"svg(<text transform="translate(11 {}) rotate(-90)" text-anchor="middle"{}>{}</text>)svg",
                           (left + right) / 2, height - 6, row_style(chart.across), html::escaped(chart.across.name),
                           (top + bottom) / 2, row_style(chart.up), html::escaped(chart.up.name));
}

std::string title_of(const Chart::Point& point) { return "<title>" + html::escaped(point.label) + "</title>"; }

std::string dots(std::span<const Chart::Point> points, double radius, const Scale& x, const Scale& y) {
  std::string svg;
  for (const Chart::Point& point : points) {
    const std::string place = std::isnan(point.x + point.y)
                                  ? "visibility=hidden"
                                  : fmt::format(R"(cx="{:.1f}" cy="{:.1f}")", x(point.x), y(point.y));
    svg += fmt::format(R"(<circle {} r="{}" fill-opacity="{}">{}</circle>)", place, radius, point.hollow ? 0 : 0.7,
                       title_of(point));
  }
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
  if (mark != Chart::Mark::traces) return dots(points, mark == Chart::Mark::pairs ? 3.5 : 4.5, x, y);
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
    const double begin = x + 7 + length > width ? std::max(left + 2, x - 7 - length) : x + 7;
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
  if (mark == Mark::pairs) all = {{least, least}, {most, most}};
  const auto [leftmost, rightmost] = std::ranges::minmax(all, {}, &Point::x);
  const auto [lowest, highest] = std::ranges::minmax(all, {}, &Point::y);
  const Scale x(across.unit, leftmost.x, rightmost.x, mark == Mark::bars ? left + 12 : left, right);
  const Scale y(up.unit, lowest.y, highest.y, bottom, top);
  Labeller labeller;
  for (const Point& point : all) labeller.avoid(x(point.x), y(point.y));

  std::string svg = frame(*this, x, y);
  std::string legend;
  for (const Series& one : series) {
    const std::string colour = fmt::format("style=\"color:#{}\"", one.colour);
    std::string drawn = marks(mark, one, x, y);
    if (mark == Mark::labelled_dots) {
      for (const Point& point : one.points) drawn += labeller.label(one.name, x(point.x), y(point.y));
    } else if (!one.name.empty() && !one.is_companion) {
      legend += fmt::format("<span><i {}></i>{}</span>", colour, html::escaped(one.name));
    }
    svg += fmt::format("\n<g {} fill=\"currentColor\" stroke=\"currentColor\">{}</g>", colour, drawn);
  }
  return fmt::format("<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{}\">{}</svg><p class=legend>{}{}</p>",
                     width, height, html::escaped(title.empty() ? up.name + " against " + across.name : title), svg,
                     legend, html::escaped(title));
}

std::vector<double> Chart::shares(const std::vector<double>& figures) const {
  const Scale scale(across.unit, least, most, 0, 1);
  std::vector<double> all;
  for (const double figure : figures) all.push_back(scale(figure));
  return all;
}

}  // namespace wend::cli
