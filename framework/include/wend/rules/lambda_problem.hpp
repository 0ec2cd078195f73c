#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

namespace wend {
namespace detail {

template <class C>
struct WithCost {
  using Cost = C;
};
template <>
struct WithCost<void> {};

template <class S, class Cost, class Successors, class IsGoal>
struct LambdaProblem : WithCost<Cost> {
  using State = S;
  State first;
  Successors next;
  IsGoal test;

  State start() const { return first; }
  void successors(const State& state, auto emit) const { next(state, emit); }
  bool is_goal(const State& state) const { return test(state); }
};

}  // namespace detail

/// A one-off puzzle from three lambdas: `start()`, `successors(state, emit)` and `is_goal(state)`.
/// The start may also be a plain value. With `make_problem<Cost>`, `emit` takes a cost.
template <class Cost = void, class Start, class Successors, class IsGoal>
auto make_problem(Start start, Successors successors, IsGoal is_goal) {
  if constexpr (std::invocable<Start&>)
    return make_problem<Cost>(start(), std::move(successors), std::move(is_goal));
  else
    return detail::LambdaProblem<Start, Cost, Successors, IsGoal>{
        {}, std::move(start), std::move(successors), std::move(is_goal)};
}

}  // namespace wend
