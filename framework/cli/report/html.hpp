#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "output/text.hpp"

namespace wend::cli {

/// It is drawn as inline SVG.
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

namespace html {

/// Safe between tags and inside a quoted attribute.
std::string escaped(std::string_view text);

/// A table that sorts by any column.
std::string table(const Table& table);

/// A paragraph in small print.
std::string note(std::string_view text);

/// A card with a heading; `body` is already HTML.
std::string section(std::string_view heading, std::string_view body);

/// The whole document, with its style and its script.
std::string page(std::string_view title, std::string_view body);

}  // namespace html
}  // namespace wend::cli
