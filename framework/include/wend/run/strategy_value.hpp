#pragma once

// Turns a type that describes a strategy into all that the engine knows of it.

#include <concepts>
#include <type_traits>

#include "wend/run/run.hpp"
#include "wend/search/parameters.hpp"
#include "wend/search/strategy.hpp"

namespace wend::detail {

template <class T>
concept StrategyValue = requires {
  { T::about } -> std::convertible_to<About>;
};

/// It works below the calls of `Run`, as some of those that come with wend must.
template <class T>
concept TakesSearch = std::same_as<decltype(T::search), void(Search&)>;

/// What it says, or else what the constraint on its call operator allows.
template <class T>
constexpr Needs needs_of() {
  if constexpr (T::about.needs != Needs::path || TakesSearch<T>)
    return T::about.needs;
  else if constexpr (std::invocable<T&, Run<std::int64_t, Needs::path>&>)
    return Needs::path;
  else if constexpr (std::invocable<T&, Run<std::int64_t, Needs::heuristic>&>)
    return Needs::heuristic;
  else
    return Needs::game;
}

template <class T>
void declare_parameters([[maybe_unused]] T& strategy, [[maybe_unused]] Parameters& parameters) {
  if constexpr (requires { strategy.parameters(parameters); })
    strategy.parameters(parameters);
  else
    static_assert(!requires { &T::parameters; }, "wend: `parameters` must be `void parameters(wend::Parameters&)`");
}

template <class Sum, class Rules, class T>
void run_value(T& strategy, Search& search) {
  constexpr Needs needs = needs_of<T>();
  using Given = Run<Sum, needs == Needs::heuristic_if_any ? Needs::heuristic : needs, Rules>;
  constexpr bool is_callable = std::invocable<T&, Given&>;
  static_assert(is_callable, "wend: a strategy needs `template <class Run> void operator()(Run& run) const`");
  if constexpr (is_callable) {
    Given run(search);
    strategy(run);
    run.recorder().conclude();
  }
}

/// Gives it the parameters that the user gave.
template <class T>
void take_arguments(T& strategy, const Search& search) {
  Parameters parameters(T::about.name, search.arguments);
  declare_parameters(strategy, parameters);
}

/// Runs a new `T` on any puzzle.
template <class T>
void run_erased(Search& search) {
  T strategy{};
  take_arguments(strategy, search);
  if constexpr (needs_of<T>() == Needs::game)
    run_value<std::int64_t, ErasedRules>(strategy, search);
  else
    with_sum_type(search, [&]<class Sum>() { run_value<Sum, ErasedRules>(strategy, search); });
}

template <class T>
constexpr Strategy describe_strategy(void (*search)(Search&)) {
  static_assert(T::about.exact || T::about.role == Role::none || is_for_any_solution(T::about.role),
                "wend: only an exact strategy may claim a `role` other than `greedy`, `lazy_greedy` or `width`");
  constexpr About said = T::about;
  static_assert(
      TakesSearch<T> ||
          !(said.needs == Needs::tree || said.needs == Needs::chance || said.adds_parts || said.counts ||
            said.explores || said.serves_disk || said.limits_depth || said.values_each_move || said.ignores_costs),
      "wend: the members of `About` after `searches_backward`, `Needs::tree` and `Needs::chance` are wend's own");
  Strategy strategy{.about = said, .search = search};
  strategy.about.needs = needs_of<T>();
  if constexpr (requires(T& value, const Facts& facts) { value.obstacle(facts); }) {
    constexpr bool is_right = requires { strategy.own_obstacle = T::obstacle; };
    static_assert(is_right, "wend: `obstacle` must be `static const char* obstacle(const wend::Facts&)`");
    if constexpr (is_right) strategy.own_obstacle = T::obstacle;
  }
  if constexpr (TakesSearch<T> && requires { T::rank_use; }) strategy.own_rank_use = T::rank_use;
  return strategy;
}

/// For a built-in or a plugin.
template <StrategyValue T>
constexpr Strategy erased_strategy() {
  static_assert(std::default_initializable<T>,
                "wend: a strategy that is loaded by name needs a default for each member");
  Strategy strategy = describe_strategy<T>(nullptr);
  if constexpr (TakesSearch<T>)
    strategy.search = T::search;
  else
    strategy.search = run_erased<T>;
  strategy.declare = [](Parameters& parameters) {
    T usual{};
    declare_parameters(usual, parameters);
  };
  return strategy;
}

}  // namespace wend::detail
