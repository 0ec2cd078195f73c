#pragma once

// All that a strategy of your own needs. It is a value, which says what it is and is called with a run:
//
//   struct Mine {
//     static constexpr wend::About about{.name = "mine"};
//     template <wend::Informed Run>
//     void operator()(Run& run) const { ... }
//   };
//   WEND_STRATEGY(Mine);
//
// `wend::solve(puzzle, Mine{})`, from <wend/search.hpp>, compiles it with the rules. As a plugin it serves any puzzle.

#include "wend/plugin/interface.hpp"
#include "wend/rules/concepts.hpp"
#include "wend/run/strategy_value.hpp"

/// Makes this file a plugin for the strategy `Type`. A plugin holds one.
#define WEND_STRATEGY(Type)                                                                                    \
  extern "C" [[gnu::visibility("default")]] const ::wend::detail::StrategyEntry wend_strategy;                 \
  static constexpr ::wend::detail::Strategy wend_strategy_described = ::wend::detail::erased_strategy<Type>(); \
  constinit const ::wend::detail::StrategyEntry wend_strategy {                                                \
    ::wend::detail::interface_version, &wend_strategy_described                                                \
  }
