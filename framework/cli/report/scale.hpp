#pragma once

#include <string>
#include <utility>
#include <vector>

#include "chart.hpp"

namespace wend::cli {

/// Maps values between round ends to places on the page.
class Scale {
 public:
  Scale(Chart::Unit unit, double least, double most, double from, double to);

  double operator()(double value) const { return from_ + (to_ - from_) * (level(value) - low_) / (gaps_ * step_); }

  /// Each one's place and label.
  std::vector<std::pair<double, std::string>> ticks() const;

 private:
  double level(double value) const;
  std::string label(double at) const;

  Chart::Unit unit_;
  double from_, to_, low_ = 0, step_ = 1;
  int gaps_ = 1;
};

}  // namespace wend::cli
