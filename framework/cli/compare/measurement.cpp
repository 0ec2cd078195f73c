#include "measurement.hpp"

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

Measurement measure_here(const detail::Instance& instance, const detail::Request& request) {
  Measurement measured;
  struct : detail::Listener {
    void improvement(const Outcome& so_far) override { add_milestone(milestones, so_far); }
    std::vector<Milestone> milestones;
  } listener;
  detail::Request watched = request;
  watched.listener = &listener;
  measured.outcome = run(instance, watched);
  measured.milestones = std::move(listener.milestones);
  Outcome last = measured.outcome;
  if (last.optimal) last.bound = last.value;
  if (last.value || last.bound) add_milestone(measured.milestones, last);
  measured.timing = steady_timing(instance, request, measured.outcome);
  if (measured.outcome.line) instance.transcribe(*measured.outcome.line, false);
  return measured;
}

auto carried(Measurement& measured, bool& has_line, detail::Line& line, auto carry) {
  Outcome& outcome = measured.outcome;
  return carry(outcome.status, outcome.limit, outcome.strategy, outcome.encoding, outcome.heuristic, outcome.value,
               outcome.count, outcome.optimal, outcome.bound, outcome.layers, outcome.stats, has_line, line.start,
               line.choices, line.view, measured.timing, measured.milestones);
}

std::string packed(Measurement measured) {
  bool has_line = measured.outcome.line.has_value();
  detail::Line line = measured.outcome.line.value_or(detail::Line());
  return carried(measured, has_line, line, [](const auto&... parts) { return pack(parts...); });
}

Measurement unpacked(std::string_view message) {
  Measurement measured;
  bool has_line = false;
  detail::Line line;
  carried(measured, has_line, line, [&](auto&... parts) { unpack(message, parts...); });
  if (has_line) measured.outcome.line = std::move(line);
  return measured;
}

Measurement cut_short(const Ending& ending, const Options& options) {
  Measurement measured{.fate = ending.fate, .cause = ending.text, .timing = {ending.seconds, ending.cpu_seconds}};
  Outcome& outcome = measured.outcome;
  outcome.strategy = options.strategy;
  outcome.encoding = options.encoding;
  outcome.heuristic = options.heuristic;
  outcome.stats.seconds = ending.seconds;
  outcome.stats.cpu_seconds = ending.cpu_seconds;
  if (ending.fate == Fate::hung) outcome.limit = Limit::interrupt;
  if (ending.fate == Fate::outgrew) outcome.limit = Limit::memory;
  return measured;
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

Measurement measure_search(const detail::Instance& instance, detail::Request request, const Allowance& allowance) {
  if (!can_isolate()) request.options.timeout.emplace(allowance.seconds);
  const Ending ending = isolate(allowance, [&] { return packed(measure_here(instance, request)); });
  Measurement measured = ending.fate == Fate::returned ? unpacked(ending.text) : cut_short(ending, request.options);
  measured.process_seconds = ending.seconds;
  measured.resident_bytes = ending.resident_bytes;
  if (measured.outcome.limit == Limit::interrupt && !detail::interrupted()) measured.outcome.limit = Limit::time;
  return measured;
}

}  // namespace wend::cli
