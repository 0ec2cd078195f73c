#pragma once

#include <fmt/format.h>

#include <random>
#include <string>

namespace wend::bench {

/// Numbers that are the same with every standard library.
class Dice {
 public:
  int between(int low, int high) { return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1)); }

  std::string row(int count, int low, int high, const char* gap) {
    std::string text;
    for (int i = 0; i < count; ++i) text += fmt::format("{}{}", i == 0 ? "" : gap, between(low, high));
    return text;
  }
  std::string rows(int height, int width, int low, int high, const char* gap) {
    std::string text;
    for (int i = 0; i < height; ++i) text += row(width, low, high, gap) + '\n';
    return text;
  }

 private:
  std::mt19937 engine_{1};
};

}  // namespace wend::bench
