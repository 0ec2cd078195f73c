#pragma once

// Turns a type that is written against `Run` into all that the engine knows of a strategy.

#include <concepts>
#include <type_traits>

#include "wend/engine/parameters.hpp"
#include "wend/engine/registry.hpp"
#include "wend/engine/run.hpp"

namespace wend::detail {

template <class T>
concept StrategyValue = requires {
  { T::about } -> std::convertible_to<About>;
};

/// What it says, or else what the constraint on its call operator allows.
template <class T>
constexpr Needs needs_of() {
  if constexpr (T::about.needs != Needs::path)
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
    run.proceedings().conclude();
  }
}

/// Runs a new `T`, with the parameters that the user gave, on any puzzle.
template <class T>
void run_erased(Search& search) {
  T strategy{};
  Parameters parameters(T::about.name, search.arguments);
  declare_parameters(strategy, parameters);
  if constexpr (needs_of<T>() == Needs::game)
    run_value<std::int64_t, ErasedRules>(strategy, search);
  else
    with_sum_type(search, [&]<class Sum>() { run_value<Sum, ErasedRules>(strategy, search); });
}

template <class T>
constexpr Strategy describe_strategy(void (*search)(Search&)) {
  constexpr Needs needs = needs_of<T>();
  Strategy strategy{.about = T::about, .obstacle = needs_one_path, .search = search};
  strategy.about.needs = needs;
  if (needs == Needs::game) strategy.obstacle = needs_game;
  if (needs == Needs::total) strategy.obstacle = needs_total;
  if (needs == Needs::heuristic) strategy.obstacle = T::about.exact ? needs_heuristic : needs_heuristic_or_guess;
  if (T::about.encodings != Suits::tables)
    strategy.rank_use = [](const Instance&, const Request&) { return RankUse(); };
  strategy.takes_any_sign = needs == Needs::total;
  strategy.uses_encoding = T::about.encodings != Suits::any;
  strategy.uses_heuristic = needs != Needs::path && needs != Needs::game;
  return strategy;
}

/// For a built-in or a plugin.
template <StrategyValue T>
constexpr Strategy erased_strategy() {
  static_assert(std::default_initializable<T>,
                "wend: a strategy that is loaded by name needs a default for each member");
  Strategy strategy = describe_strategy<T>(run_erased<T>);
  strategy.declare = [](Parameters& parameters) {
    T usual{};
    declare_parameters(usual, parameters);
  };
  return strategy;
}

}  // namespace wend::detail
