#pragma once

#include <string>
#include <wend/strategy.hpp>

namespace wend::test {

/// A strategy that is one lambda.
template <class F, bool SearchesBackward = false>
struct Scripted {
  static constexpr About about{.name = "scripted", .searches_backward = SearchesBackward};
  F script;

  template <PathProblem Run>
  void operator()(Run& run) const {
    script(run);
  }
};
template <class F>
Scripted(F) -> Scripted<F>;

template <class F>
Scripted<F, true> scripted_both_ways(F script) {
  return {script};
}

template <class F>
std::string error_of(F call) {
  try {
    call();
  } catch (const wend::Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace wend::test
