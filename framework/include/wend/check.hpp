#pragma once

// `wend check` as a library call, for a puzzle's own tests:
//
//   const wend::CheckReport report = wend::check(Jugs{3, 5, 4});
//   if (!report.passed()) std::cerr << report.text();

#include "wend/inspect/probes.hpp"
#include "wend/inspect/report.hpp"
#include "wend/problem.hpp"
#include "wend/rules/observer.hpp"
#include "wend/strategy/kernels.hpp"

namespace wend {

/// Looks for mistakes in the rules, encodings and claims of `problem`. Calls its hooks from several threads.
///
/// Of `options` it heeds `max_states` (those held), `timeout`, `max_memory`, `threads`, `cancel` and `strategy`.
/// With neither of the first two it takes a few seconds at most, and covers a sample of a space that is too large for
/// that.
template <class P>
CheckReport check(const P& problem, const Options& options = {}) {
  if constexpr (detail::check_signatures<P>()) {
    Silent silent;
    detail::RulesInstance<P> instance(problem, silent);
    detail::add_parts(detail::AllKernels(), instance);
    detail::add_parts(detail::AllProbes(), instance);
    return detail::check_instance(instance, options);
  } else {
    return {};
  }
}

}  // namespace wend
