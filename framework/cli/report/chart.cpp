#include "chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "html.hpp"

namespace wend::cli {
namespace {

using Unit = Chart::Unit;

constexpr double width = 440, height = 270, left = 66, right = width - 22, top = 10, bottom = height - 42;
constexpr std::size_t colours = 8;

/// Maps values between round ends to places on the page.
class Scale {
 public:
  Scale(Unit unit, double least, double most, double from, double to) : unit_(unit), from_(from), to_(to) {
    constexpr double most_gaps = 5;
    if (unit == Unit::count) {
      const double rough = std::max(1.0, most / most_gaps), power = std::pow(10, std::floor(std::log10(rough)));
      step_ = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
    } else {
      low_ = std::floor(level(least));
      step_ = std::max(1.0, std::ceil((level(most) - low_) / most_gaps));
    }
    gaps_ = std::max(1, static_cast<int>(std::ceil((level(most) - low_) / step_)));
  }

  double operator()(double value) const { return from_ + (to_ - from_) * (level(value) - low_) / (gaps_ * step_); }

  std::vector<std::pair<double, std::string>> ticks() const {
    std::vector<std::pair<double, std::string>> all;
    for (int i = 0; i <= gaps_; ++i) all.emplace_back(from_ + (to_ - from_) * i / gaps_, label(low_ + i * step_));
    return all;
  }

 private:
  double level(double value) const {
    if (unit_ == Unit::count) return value;
    return unit_ == Unit::seconds ? std::log10(std::max(value, 1e-9)) : std::log2(std::max(value, 1.0));
  }

  std::string label(double at) const {
    const auto scaled = [](double number, double base, std::initializer_list<const char*> units) {
      const auto* unit = units.begin();
      for (; number >= base * 0.999 && unit + 1 != units.end(); ++unit) number /= base;
      return fmt::format("{:g}{}", number, *unit);
    };
    if (unit_ == Unit::count) return scaled(at, 1000, {"", "k", "M", "G"});
    return unit_ == Unit::seconds ? scaled(std::pow(10, at + 9), 1000, {" ns", " µs", " ms", " s"})
                                  : scaled(std::exp2(at), 1024, {" B", " kB", " MB", " GB", " TB"});
  }

  Unit unit_;
  double from_, to_, low_ = 0, step_ = 1;
  int gaps_ = 1;
};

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

std::string marks(Chart::Mark mark, std::span<const Chart::Point> points, const Scale& x, const Scale& y) {
  std::string svg;
  if (mark == Chart::Mark::stairs) {
    for (const Chart::Point& point : points) svg += fmt::format("H{:.1f}V{:.1f}", x(point.x), y(point.y));
    return fmt::format(R"(<path d="M{} {}{}H{}" fill="none" stroke-width="2"/>)", left, bottom, svg, right);
  }
  // A bar reaches from its own place to the next one's.
  const double pitch = points.size() > 1 ? x(points[1].x) - x(points[0].x) : 20;
  for (const Chart::Point& point : points) {
    const std::string title = "<title>" + html::escaped(point.label) + "</title>";
    if (mark == Chart::Mark::dots)
      svg += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="4.5" fill-opacity="{}">{}</circle>)", x(point.x),
                         y(point.y), point.hollow ? 0 : 0.7, title);
    else
      svg += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" stroke="none">{}</rect>)",
                         x(point.x) - std::min(0.4 * pitch, 12.0), std::min(y(point.y), bottom - 1),
                         std::min(0.8 * pitch, 24.0), std::max(bottom - y(point.y), 1.0), title);
  }
  return svg;
}

}  // namespace

std::string Chart::html() const {
  std::vector<double> xs, ys;
  for (const Series& one : series)
    for (const Point& point : one.points) xs.push_back(point.x), ys.push_back(point.y);
  if (xs.empty()) return {};
  std::sort(xs.begin(), xs.end()), std::sort(ys.begin(), ys.end());
  const Scale x(across.unit, xs.front(), xs.back(), mark == Mark::bars ? left + 12 : left, right);
  const Scale y(up.unit, ys.front(), ys.back(), bottom, top);

  std::string svg = frame(*this, x, y), legend;
  for (std::size_t i = 0; i < series.size(); ++i) {
    const std::string colour = fmt::format("style=\"color:var(--c{})\"", i % colours);
    svg += fmt::format("\n<g {} fill=\"currentColor\" stroke=\"currentColor\">{}</g>", colour,
                       marks(mark, series[i].points, x, y));
    if (!series[i].name.empty())
      legend += fmt::format("<span><i {}></i>{}</span>", colour, html::escaped(series[i].name));
  }
  return fmt::format(
      "<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{} against {}\">{}</svg><p class=legend>{}</p>", width,
      height, html::escaped(up.name), html::escaped(across.name), svg, legend);
}

}  // namespace wend::cli
