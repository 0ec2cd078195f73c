#include "trial.hpp"

#include <algorithm>

#include "message.hpp"

namespace wend::cli {
namespace {

using detail::Outcome;

double without_setup(const Stats& stats) { return stats.seconds - stats.setup_seconds; }

/// A single short search mostly measures page faults and cold caches, so it is repeated for a few milliseconds.
double steady_seconds(const detail::Instance& instance, const detail::Request& request, const Outcome& first) {
  constexpr double long_enough = 0.003;
  std::vector<double> times{without_setup(first.stats)};
  for (double spent = times[0]; first.status != Status::limit && spent < long_enough && times.size() < 200;) {
    const Outcome again = run(instance, request);
    if (again.status == Status::limit) break;
    times.push_back(without_setup(again.stats));
    spent += again.stats.seconds;
  }
  if (times.size() > 1) times.erase(times.begin());
  return median(times);
}

auto carried(Outcome& outcome, bool& has_line, detail::Line& line, double& seconds, auto carry) {
  return carry(outcome.status, outcome.limit, outcome.strategy, outcome.encoding, outcome.heuristic, outcome.value,
               outcome.count, outcome.optimal, outcome.bound, outcome.layers, outcome.stats, has_line, line.start,
               line.choices, line.view, seconds);
}

}  // namespace

double median(std::vector<double> numbers) {
  std::sort(numbers.begin(), numbers.end());
  return (numbers[(numbers.size() - 1) / 2] + numbers[numbers.size() / 2]) / 2;
}

Trial run_trial(const detail::Instance& instance, const detail::Request& request, const Allowance& allowance) {
  const Ending ending = isolate(allowance, [&] {
    Outcome outcome = run(instance, request);
    double seconds = steady_seconds(instance, request, outcome);
    bool has_line = outcome.line.has_value();
    detail::Line line = outcome.line.value_or(detail::Line());
    if (has_line) instance.transcribe(line, false);
    return carried(outcome, has_line, line, seconds, [](const auto&... parts) { return pack(parts...); });
  });

  Trial trial{ending.fate, "", {}, ending.seconds, ending.seconds, ending.resident_bytes};
  Outcome& outcome = trial.outcome;
  if (ending.fate == Fate::returned) {
    bool has_line = false;
    detail::Line line;
    std::string_view message = ending.text;
    carried(outcome, has_line, line, trial.search_seconds, [&](auto&... parts) { unpack(message, parts...); });
    if (has_line) outcome.line = std::move(line);
  } else {
    trial.cause = ending.text;
    outcome.strategy = request.options.strategy, outcome.encoding = request.options.encoding;
    outcome.heuristic = request.options.heuristic;
    outcome.stats.seconds = ending.seconds;
    if (ending.fate == Fate::hung) outcome.limit = Limit::interrupt;
    if (ending.fate == Fate::outgrew) outcome.limit = Limit::memory;
  }
  if (outcome.limit == Limit::interrupt && !detail::interrupted()) outcome.limit = Limit::time;
  return trial;
}

}  // namespace wend::cli
