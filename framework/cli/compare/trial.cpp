#include "trial.hpp"

#include <algorithm>

#include "message.hpp"

namespace wend::cli {
namespace {

using detail::Outcome;

Timing without_setup(const Stats& stats) {
  const double wall = stats.seconds - stats.setup_seconds;
  // The processor's time is known only for the whole, so set-up takes the same share of it.
  return {wall, stats.setup_seconds > 0 ? stats.cpu_seconds * wall / stats.seconds : stats.cpu_seconds};
}

/// A single short search mostly measures page faults and cold caches, so it is repeated for a few milliseconds.
Timing steady_timing(const detail::Instance& instance, const detail::Request& request, const Outcome& first) {
  constexpr double long_enough = 0.003;
  std::vector<Timing> times{without_setup(first.stats)};
  for (double spent = times[0].cpu; first.status != Status::limit && spent < long_enough && times.size() < 200;) {
    const Outcome again = run(instance, request);
    if (again.status == Status::limit) break;
    times.push_back(without_setup(again.stats));
    spent += std::max(again.stats.cpu_seconds, again.stats.seconds / 8);
  }
  if (times.size() > 1) times.erase(times.begin());
  return median(times);
}

/// Keeps no more than a chart can show: of those that come within 2% of one time, the last.
void add_milestone(std::vector<Milestone>& milestones, const Outcome& so_far) {
  const Milestone latest{without_setup(so_far.stats).wall, so_far.value, so_far.bound};
  if (milestones.size() >= 2 && latest.seconds < 1.02 * milestones[milestones.size() - 2].seconds)
    milestones.pop_back();
  milestones.push_back(latest);
}

Trial measured(const detail::Instance& instance, const detail::Request& request) {
  Trial trial;
  struct : detail::Listener {
    void improvement(const Outcome& so_far) override { add_milestone(milestones, so_far); }
    std::vector<Milestone> milestones;
  } listener;
  detail::Request watched = request;
  watched.listener = &listener;
  trial.outcome = run(instance, watched);
  trial.milestones = std::move(listener.milestones);
  Outcome last = trial.outcome;
  if (last.optimal) last.bound = last.value;
  if (last.value || last.bound) add_milestone(trial.milestones, last);
  trial.timing = steady_timing(instance, request, trial.outcome);
  if (trial.outcome.line) instance.transcribe(*trial.outcome.line, false);
  return trial;
}

auto carried(Trial& trial, bool& has_line, detail::Line& line, auto carry) {
  Outcome& outcome = trial.outcome;
  return carry(outcome.status, outcome.limit, outcome.strategy, outcome.encoding, outcome.heuristic, outcome.value,
               outcome.count, outcome.optimal, outcome.bound, outcome.layers, outcome.stats, has_line, line.start,
               line.choices, line.view, trial.timing, trial.milestones);
}

std::string packed(Trial trial) {
  bool has_line = trial.outcome.line.has_value();
  detail::Line line = trial.outcome.line.value_or(detail::Line());
  return carried(trial, has_line, line, [](const auto&... parts) { return pack(parts...); });
}

Trial unpacked(std::string_view message) {
  Trial trial;
  bool has_line = false;
  detail::Line line;
  carried(trial, has_line, line, [&](auto&... parts) { unpack(message, parts...); });
  if (has_line) trial.outcome.line = std::move(line);
  return trial;
}

Trial cut_short(const Ending& ending, const Options& options) {
  Trial trial{.fate = ending.fate, .cause = ending.text, .timing = {ending.seconds, ending.cpu_seconds}};
  Outcome& outcome = trial.outcome;
  outcome.strategy = options.strategy;
  outcome.encoding = options.encoding;
  outcome.heuristic = options.heuristic;
  outcome.stats.seconds = ending.seconds;
  outcome.stats.cpu_seconds = ending.cpu_seconds;
  if (ending.fate == Fate::hung) outcome.limit = Limit::interrupt;
  if (ending.fate == Fate::outgrew) outcome.limit = Limit::memory;
  return trial;
}

}  // namespace

double median(std::vector<double> numbers) {
  std::sort(numbers.begin(), numbers.end());
  return (numbers[(numbers.size() - 1) / 2] + numbers[numbers.size() / 2]) / 2;
}

std::vector<double> readings(const std::vector<Timing>& times, double Timing::* clock) {
  std::vector<double> seconds;
  for (const Timing& time : times) seconds.push_back(time.*clock);
  return seconds;
}

Timing median(const std::vector<Timing>& times) {
  return {median(readings(times, &Timing::wall)), median(readings(times, &Timing::cpu))};
}

Trial run_trial(const detail::Instance& instance, detail::Request request, const Allowance& allowance) {
  if (!can_isolate()) request.options.timeout.emplace(allowance.seconds);
  const Ending ending = isolate(allowance, [&] { return packed(measured(instance, request)); });
  Trial trial = ending.fate == Fate::returned ? unpacked(ending.text) : cut_short(ending, request.options);
  trial.process_seconds = ending.seconds;
  trial.resident_bytes = ending.resident_bytes;
  if (trial.outcome.limit == Limit::interrupt && !detail::interrupted()) trial.outcome.limit = Limit::time;
  return trial;
}

}  // namespace wend::cli
