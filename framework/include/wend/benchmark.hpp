#pragma once

// A puzzle in a Google Benchmark suite, with a case for every strategy, encoding and heuristic that applies:
//
//   WEND_BENCHMARK("jugs", Jugs{3, 5, 4});
//   BENCHMARK_MAIN();
//
// Link with benchmark::benchmark as well as wend::wend.

#include <benchmark/benchmark.h>

#include <memory>
#include <string>

#include "wend/plugin/entry.hpp"
#include "wend/solve/lineup.hpp"

namespace wend {
namespace detail {

inline void time_request(benchmark::State& state, const Instance& instance, const Request& request) {
  Stats stats;
  std::list<Counter> counters;
  for ([[maybe_unused]] const auto iteration : state) {
    try {
      const Outcome outcome = run(instance, request);
      if (outcome.status == Status::limit)
        return state.SkipWithError((std::string("stopped at the limit on ") + name(outcome.limit)).c_str());
      stats = outcome.stats;
      counters = outcome.counters;
    } catch (const NotApplicable& refusal) {
      return state.SkipWithError(refusal.what());
    }
    state.SetIterationTime(stats.seconds - stats.setup_seconds);
  }
  state.counters["states/s"] = {static_cast<double>(stats.generated), benchmark::Counter::kIsIterationInvariantRate};
  for (const Counter& counter : counters) state.counters[counter.name] = static_cast<double>(counter.count);
  if (stats.stored != 0)
    state.counters["bytes/state"] = static_cast<double>(stats.peak_bytes) / static_cast<double>(stats.stored);
}

inline std::size_t register_cases(const std::string& name, const std::shared_ptr<const Instance>& instance,
                                  const Options& options) {
  const Lineup lineup = line_up(*instance, Job::solve, options);
  for (const Choice& choice : lineup.choices) {
    std::string title = name;
    for (const std::string& part : {choice.strategy, choice.encoding, choice.heuristic})
      if (!part.empty()) title += '/' + part;
    const auto body = [instance, request = request_to_time(choice, Job::solve, options)](benchmark::State& state) {
      time_request(state, *instance, request);
    };
    auto* const added = benchmark::RegisterBenchmark(title.c_str(), body);
    added->UseManualTime()->Unit(benchmark::kMicrosecond);
    // Each search checks its tables first, untimed, and that can take far longer than the search.
    if (uses_tables(instance->traits(), choice)) added->Iterations(10);
  }
  return lineup.choices.size();
}

}  // namespace detail

/// Registers NAME/STRATEGY/ENCODING/HEURISTIC for each way to solve `problem`, and returns how many there are.
/// The strategy, encoding and heuristic of `options` may be comma-separated lists; its limits hold for each case.
/// Building tables is not timed.
template <class P>
std::size_t register_benchmarks(const std::string& name, P problem, const Options& options = {}) {
  return detail::register_cases(
      name, std::shared_ptr<const detail::Instance>(detail::make_instance(std::move(problem))), options);
}

}  // namespace wend

#define WEND_DETAIL_PASTE_NOW(a, b) a##b
#define WEND_DETAIL_PASTE(a, b) WEND_DETAIL_PASTE_NOW(a, b)

/// `wend::register_benchmarks`, outside any function.
#define WEND_BENCHMARK(...)                                                            \
  [[maybe_unused]] static const std::size_t WEND_DETAIL_PASTE(wend_cases_, __LINE__) = \
      ::wend::register_benchmarks(__VA_ARGS__)
