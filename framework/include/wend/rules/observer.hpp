#pragma once

#include <concepts>
#include <type_traits>

#include "wend/rules/events.hpp"
#include "wend/runtime/budget.hpp"

namespace wend {

/// Watches nothing, at no cost.
struct Silent {
  void operator()(const auto& /*state*/) const {}
};

/// Called with each state as it is expanded, always from one thread. It may return `false` to stop the search.
template <class O, class P>
concept Observer = std::invocable<O&, const typename P::State&>;

/// Called with each step of the search, which is then the textbook's. It too may return `false`.
template <class O, class P>
concept EventObserver = !Observer<O, P> && std::invocable<O&, const TraceEvent<P>&>;

namespace detail {

template <class O, class S>
void observe(O& observer, const S& state) {
  if constexpr (std::is_void_v<std::invoke_result_t<O&, const S&>>)
    observer(state);
  else if (!observer(state))
    throw LimitReached{Limit::observer};
}

}  // namespace detail
}  // namespace wend
