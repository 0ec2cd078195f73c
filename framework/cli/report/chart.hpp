#pragma once

// Charts as inline SVG.

#include <cstdint>
#include <string>
#include <vector>

namespace wend::cli {

struct Chart {
  /// Counts are on a linear scale from 0, reals on one that fits them, and the others on a logarithmic one.
  enum class Unit : std::uint8_t { count, real, seconds, bytes };
  /// Stairs rise from 0 and cross the chart; a trace runs from its first point to its last.
  enum class Mark : std::uint8_t { dots, labelled_dots, bars, stairs, traces };
  struct Axis {
    std::string name;
    Unit unit;
  };
  struct Point {
    double x, y;
    std::string label{};  ///< Shown on pointing at it.
    bool hollow = false;
  };
  struct Series {
    std::string name;  ///< For the legend or the labels, if not empty.
    std::vector<Point> points{};
    bool is_companion = false;  ///< Dashed, in the colour of the series before it.
  };

  Mark mark;
  Axis across, up;
  std::vector<Series> series{};

  /// Empty if there is no point.
  std::string html() const;
};

}  // namespace wend::cli
