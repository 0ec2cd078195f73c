#pragma once

// The charts of a summary. A row has one name and one colour in all of them.

#include <array>
#include <string>

#include "chart.hpp"
#include "compare/summary.hpp"

namespace wend::cli {

struct Measure {
  const char* name;
  double Row::* figure;
};
inline constexpr std::array measures{Measure{"time", &Row::seconds}, Measure{"expanded", &Row::expanded},
                                     Measure{"generated", &Row::generated}};

/// With the row's name and colour, and no points yet.
Chart::Series series_for(const Summary& summary, const Choice& choice);

Chart::Axis axis_for(const Summary& summary, const Measure& measure);

/// How many instances each row that is shown solved within each amount.
Chart cactus_plot(const Summary& summary, const Measure& measure);

/// For each instance; infinite if it was not solved, and NaN if it was not run.
std::vector<double> figures_of(const Summary& summary, const Choice& choice, const Measure& measure);

/// A dot for each instance, on axes that would hold any other rows too.
Chart scatter_plot(const Summary& summary, const Choice& across, const Choice& up, const Measure& measure);

}  // namespace wend::cli
