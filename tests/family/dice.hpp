#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>

namespace family {

/// Random choices that are the same under every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  int between(int low, int high) {
    return low + static_cast<int>(engine_() % static_cast<std::uint64_t>(high - low + 1));
  }
  int below(std::size_t count) { return between(0, static_cast<int>(count) - 1); }
  bool one_in(int chances) { return between(1, chances) == 1; }

  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace family
