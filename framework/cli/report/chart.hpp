#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace wend::cli {

struct Chart {
  /// Counts are on a linear scale from 0, reals on one that fits them, and the others on a logarithmic one.
  enum class Unit : std::uint8_t { count, real, magnitude, seconds, bytes };
  /// Stairs rise from 0 and cross the chart; a trace runs from its first point to its last. Pairs are dots with a
  /// diagonal, on two axes of one scale. There an infinite figure lies on the edge, and a NaN is not shown.
  enum class Mark : std::uint8_t { dots, labelled_dots, bars, stairs, traces, pairs };
  struct Axis {
    std::string name;
    Unit unit;
    std::string colour{};  ///< Only if the name is a row's.
  };
  struct Point {
    double x, y;
    std::string label{};  ///< Shown on pointing at it.
    bool hollow = false;
  };
  struct Series {
    std::string name;               ///< For the legend or the labels, if not empty.
    std::string colour = "7A8494";  ///< Red, green and blue, in hexadecimal.
    std::vector<Point> points{};
    bool is_companion = false;  ///< Dashed, and not in the legend.
  };

  Mark mark;
  Axis across, up;
  std::vector<Series> series{};
  /// For pairs: what the axes must cover, and the unit's name.
  double least = 0, most = 0;
  std::string title{};

  /// As inline SVG. Empty if there is no point.
  std::string html() const;
  /// How far along either axis of pairs each figure lies in that, from 0 to 1.
  std::vector<double> shares(const std::vector<double>& figures) const;

  /// Stairs or pairs, for pgfplots.
  std::string latex() const;
};

}  // namespace wend::cli
