#pragma once

#include <cstddef>
#include <functional>
#include <utility>

namespace wend::problems::pddl {

/// Lets long work be stopped: `poll` is called every so many steps, and may throw.
class Pacer {
 public:
  explicit Pacer(std::function<void()> poll = {}) : poll_(std::move(poll)) {}

  void step(std::size_t count = 1) {
    steps_ += count;
    if (steps_ < steps_between_polls) return;
    steps_ = 0;
    if (poll_) poll_();
  }

 private:
  static constexpr std::size_t steps_between_polls = 4096;

  std::function<void()> poll_;
  std::size_t steps_ = 0;
};

}  // namespace wend::problems::pddl
