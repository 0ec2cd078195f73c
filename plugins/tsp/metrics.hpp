#pragma once

// Distances between points. TSPLIB's constants and its ways of rounding are part of its definitions.

#include <array>
#include <cmath>
#include <numbers>

#include "instance.hpp"

namespace wend::plugins {

struct TspPoint {
  double x, y;

  static TspPoint read(const Reader& in, const Word& x, const Word& y) {
    constexpr double farthest = 1e14;
    return {in.number(x, "a coordinate", -farthest, farthest), in.number(y, "a coordinate", -farthest, farthest)};
  }
};

struct TspMetric {
  std::string_view name;
  double (*distance)(TspPoint, TspPoint);

  static double squared(TspPoint a, TspPoint b) { return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y); }
  static double nearest(double length) { return std::floor(length + 0.5); }

  static double euclidean(TspPoint a, TspPoint b) { return nearest(std::sqrt(squared(a, b))); }
  static double ceiling(TspPoint a, TspPoint b) { return std::ceil(std::sqrt(squared(a, b))); }
  static double pseudo_euclidean(TspPoint a, TspPoint b) { return std::ceil(std::sqrt(squared(a, b) / 10)); }
  static double manhattan(TspPoint a, TspPoint b) { return nearest(std::abs(a.x - b.x) + std::abs(a.y - b.y)); }
  static double maximum(TspPoint a, TspPoint b) { return nearest(std::max(std::abs(a.x - b.x), std::abs(a.y - b.y))); }

  /// Kilometres between latitudes and longitudes, each written as degrees, a point and minutes.
  static double geographical(TspPoint a, TspPoint b) {
    constexpr double earth_radius = 6378.388;
    const auto radians = [](double angle) {
      return 3.141592 * (std::trunc(angle) + 5 * (angle - std::trunc(angle)) / 3) / 180;
    };
    const double across = std::cos(radians(a.y) - radians(b.y));
    const double difference = std::cos(radians(a.x) - radians(b.x));
    const double sum = std::cos(radians(a.x) + radians(b.x));
    const double cosine = ((1 + across) * difference - (1 - across) * sum) / 2;
    return std::floor(earth_radius * std::acos(std::clamp(cosine, -1.0, 1.0)) + 1);
  }

  static double straight(TspPoint a, TspPoint b) { return std::sqrt(squared(a, b)); }

  /// Kilometres between latitudes and longitudes in decimal degrees, by the haversine formula.
  static double great_circle(TspPoint a, TspPoint b) {
    constexpr double earth_radius = 6371, radian = std::numbers::pi / 180;
    const auto haversine = [](double degrees) { return std::pow(std::sin(degrees * radian / 2), 2); };
    const double sum = haversine(a.x - b.x) + std::cos(a.x * radian) * std::cos(b.x * radian) * haversine(a.y - b.y);
    return 2 * earth_radius * std::asin(std::sqrt(std::clamp(sum, 0.0, 1.0)));
  }

  void fill(TspDraft& draft, const std::vector<TspPoint>& points, int places = 0) const {
    for (std::size_t from = 0; from < points.size(); ++from) {
      for (std::size_t to = 0; to < points.size(); ++to) {
        if (from != to) draft.set_distance(from, to, distance(points[from], points[to]), places);
      }
    }
  }
};

inline constexpr std::array<TspMetric, 6> tsp_metrics{{{"euc_2d", TspMetric::euclidean},
                                                       {"ceil_2d", TspMetric::ceiling},
                                                       {"geo", TspMetric::geographical},
                                                       {"att", TspMetric::pseudo_euclidean},
                                                       {"man_2d", TspMetric::manhattan},
                                                       {"max_2d", TspMetric::maximum}}};

/// True distances, to the 13 digits that the coordinates leave sure, unless an option says to round them.
inline void fill_plain_distances(Reader& in, TspDraft& draft, const std::vector<TspPoint>& points, bool in_degrees) {
  double largest = in_degrees ? 1000 : 0;
  for (const TspPoint& point : points) largest = std::max({largest, std::abs(point.x), std::abs(point.y)});
  const int places = largest == 0 ? 0 : std::max(12 - static_cast<int>(std::floor(std::log10(largest))), 0);
  if (places > Decimal::most_places) in.fail(in.place(), "these coordinates are too small; multiply them");
  const bool is_rounded = choice_of(in, "distance", {"exact", "rounded"}) == "rounded";
  // Data that was stored with no option has rounded distances in the plane.
  if (!in_degrees) in.record_option("distance", is_rounded ? std::nullopt : std::optional<std::string>("exact"));
  TspMetric{"", in_degrees ? TspMetric::great_circle : TspMetric::straight}.fill(draft, points,
                                                                                 is_rounded ? 0 : places);
}

}  // namespace wend::plugins
