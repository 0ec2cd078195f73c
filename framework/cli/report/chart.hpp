#pragma once

// Charts as inline SVG.

#include <cstdint>
#include <string>
#include <vector>

namespace wend::cli {

struct Chart {
  /// Counts are on a linear scale, and the others on a logarithmic one.
  enum class Unit : std::uint8_t { count, seconds, bytes };
  enum class Mark : std::uint8_t { dots, bars, stairs };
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
    std::string name;  ///< For the legend, if not empty.
    std::vector<Point> points{};
  };

  Mark mark;
  Axis across, up;
  std::vector<Series> series{};

  /// Empty if there is no point.
  std::string html() const;
};

}  // namespace wend::cli
