#pragma once

#include <cstdint>

#include "wend/strategy/backtrack/tree_walk.hpp"

namespace wend::detail {

/// Counts the goals below a state, one state at a time.
template <class P, class O>
class PlainCounter {
  using Walk = TreeWalk<P, O>;
  using Node = typename Walk::Node;

 public:
  PlainCounter(const P& problem, Budget& /*budget*/) : problem_(problem) {}

  /// `root` must not be a goal.
  std::uint64_t count_below(Node root, Walk& walk) {
    walk_ = &walk;
    found_ = 0;
    descend(root);
    return found_;
  }

 private:
  [[gnu::noinline]] void descend(Node state) {
    if (walk_->stack.is_low()) [[unlikely]]
      return descend_on_new_stack(state);
    walk_->expand(
        state, [](const auto& /*label*/) { return true; },
        [this](Node child, std::uint32_t /*choice*/) {
          if (is_goal(problem_, child))
            ++found_;
          else
            descend(child);
        });
  }

  [[gnu::noinline, gnu::cold]] void descend_on_new_stack(Node state) {
    walk_->stack.extend([&] { descend(state); });
  }

  const P& problem_;
  Walk* walk_ = nullptr;
  std::uint64_t found_ = 0;
};

}  // namespace wend::detail
