#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "wend/runtime/buffer.hpp"

namespace wend::detail {

/// The moves that lead to the states of a layer, as a tree. What leads to none of them is forgotten now and then.
class PathTree {
 public:
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  struct Step {
    std::uint32_t parent;  ///< `none` for a start.
    std::uint32_t choice;  ///< Which of the parent's children, or of the starts.
  };

  explicit PathTree(Budget& budget) : budget_(budget), steps_(&budget) {}

  /// Makes room for the steps of a new layer, which the caller writes.
  Step* add_layer(std::size_t count) {
    if (steps_.size() + count >= none) throw LimitReached{Limit::memory};
    first_ = steps_.size();
    steps_.resize(first_ + count);
    return steps_.data() + first_;
  }

  /// The number of the step to the layer's first state; the others follow.
  std::uint32_t first() const { return static_cast<std::uint32_t>(first_); }

  std::vector<std::uint32_t> choices_to(Step last) const {
    std::vector<std::uint32_t> choices{last.choice};
    for (std::uint32_t at = last.parent; at != none; at = steps_[at].parent) choices.push_back(steps_[at].choice);
    std::ranges::reverse(choices);
    return choices;
  }

  /// Changes the numbers of the steps.
  void compact() {
    if (steps_.size() < compact_at_) return;
    Buffer<std::uint32_t> numbers(&budget_, steps_.size());
    std::fill(numbers.begin() + first_, numbers.end(), 1);
    for (std::size_t at = steps_.size(); at-- > 0;)
      if (numbers[at] != 0 && steps_[at].parent != none) numbers[steps_[at].parent] = 1;
    std::uint32_t kept = 0;
    for (std::size_t at = 0; at < steps_.size(); ++at) {
      if (numbers[at] == 0) continue;
      const Step step = steps_[at];
      steps_[kept] = {step.parent == none ? none : numbers[step.parent], step.choice};
      numbers[at] = kept++;
    }
    first_ -= steps_.size() - kept;
    steps_.resize(kept);
    compact_at_ = 3 * std::size_t{kept} + slack;
  }

 private:
  static constexpr std::size_t slack = 1 << 14;

  Budget& budget_;
  Buffer<Step> steps_;
  std::size_t first_ = 0, compact_at_ = slack;
};

}  // namespace wend::detail
