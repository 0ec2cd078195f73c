#include "scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace wend::cli {
namespace {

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

}  // namespace

Scale::Scale(Chart::Unit unit, double least, double most, double from, double to) : unit_(unit), from_(from), to_(to) {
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

std::vector<std::pair<double, std::string>> Scale::ticks() const {
  std::vector<std::pair<double, std::string>> all;
  for (int i = 0; i <= gaps_; ++i) all.emplace_back(from_ + (to_ - from_) * i / gaps_, label(low_ + i * step_));
  return all;
}

double Scale::level(double value) const {
  if (unit_ == Chart::Unit::seconds) return std::log10(std::max(value, 1e-9));
  return unit_ == Chart::Unit::bytes ? std::log2(std::max(value, 1.0)) : value;
}

std::string Scale::label(double at) const {
  if (unit_ == Chart::Unit::seconds) return with_unit(std::pow(10, at + 9), 1000, {" ns", " µs", " ms", " s"});
  if (unit_ == Chart::Unit::bytes) return with_unit(std::exp2(at), 1024, {" B", " kB", " MB", " GB", " TB"});
  if (unit_ == Chart::Unit::real && step_ < 1000) return fmt::format("{:g}", std::abs(at) < step_ / 2 ? 0 : at);
  return with_unit(at, 1000, {"", "k", "M", "G"});
}

}  // namespace wend::cli
