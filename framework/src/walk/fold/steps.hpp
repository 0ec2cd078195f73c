#pragma once

#include <bit>
#include <vector>

#include "wend/search/search.hpp"

namespace wend::detail {

/// Of the starts that `Space::roots` gave, those from which paths are counted, by their numbers. One that is listed
/// twice is one start. Two that are only symmetric are two, unless the count is of distinct paths.
std::vector<std::size_t> distinct_roots(const Search& search, SpaceSpec spec, const Children& roots);

/// Which of a batch's children are goals, asked in rising order.
class GoalCursor {
 public:
  explicit GoalCursor(const Children& children) : next_(children.goals.begin()), end_(children.goals.end()) {}

  bool is_goal(std::size_t child) {
    while (next_ != end_ && *next_ < child) ++next_;
    return next_ != end_ && *next_ == child;
  }

 private:
  const std::uint32_t *next_, *end_;
};

/// A space whose weights are read as losses, as a fold keeps them.
template <class Sum>
class Losses {
 public:
  Losses(const Search& search, Space& stepped)
      : space(stepped), outcome_(search.outcome), sign_(search.traits().maximizes ? -1 : 1) {}

  /// Also turns a loss back into a total.
  Sum of(Sum total) const { return sign_ * total + 0; }
  Sum of_move(const Children& children, std::size_t child) const {
    return of(children.weights.empty() ? 1 : std::bit_cast<Sum>(children.weights[child]));
  }
  Sum of_goal(std::size_t child) const { return of(std::bit_cast<Sum>(space.goal_worth(child))); }
  Sum at_least(std::size_t child) const { return std::bit_cast<Sum>(space.least_loss(child)); }

  /// Records that no solution loses less, unless more is known.
  void prove(Sum least) const {
    if (!outcome_.bound || of(std::get<Sum>(*outcome_.bound)) < least) outcome_.bound = of(least);
  }

  Space& space;

 private:
  Outcome& outcome_;
  Sum sign_;
};

/// For going over states again, once the search has counted and shown them.
inline SpaceSpec unobserved(SpaceSpec spec) {
  spec.observed = false;
  return spec;
}

}  // namespace wend::detail
