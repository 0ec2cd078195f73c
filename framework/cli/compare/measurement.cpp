#include "measurement.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstring>
#include <optional>

#include "child_process.hpp"
#include "message.hpp"
#include "output/console.hpp"
#include "wend/runtime/budget.hpp"
#include "wend/runtime/error.hpp"
#include "wend/solve/lineup.hpp"

namespace wend::cli {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point then) { return std::chrono::duration<double>(Clock::now() - then).count(); }

/// The text, and then the fate as one byte.
std::string outcome_of(detail::FunctionRef<std::string()> work) {
  const auto told = [](Fate fate, std::string text) { return std::move(text) + static_cast<char>(fate); };
  try {
    return told(Fate::returned, work());
  } catch (const NotApplicable& refusal) {
    return told(Fate::refused, refusal.what());
  } catch (const std::bad_alloc&) {
    return told(Fate::outgrew, "it ran out of memory");
  } catch (const detail::LimitReached& reached) {
    return told(reached.limit == Limit::memory ? Fate::outgrew : Fate::hung,
                fmt::format("it stopped at the limit on {}", reached.limit == Limit::memory ? "memory" : "time"));
  } catch (const std::exception& error) {
    return told(Fate::threw, error.what());
  } catch (...) {
    return told(Fate::threw, "the plugin threw something that is no std::exception");
  }
}

/// Measures a process from now on.
class Stopwatch {
 public:
  explicit Stopwatch(pid_t process) : process_(process) {}

  Timing read() const { return {seconds_since(began_), cpu_seconds_of(process_) - cpu_before_}; }

 private:
  pid_t process_;
  Clock::time_point began_ = Clock::now();
  double cpu_before_ = cpu_seconds_of(process_);
};

/// Gathers the child's message, which begins with a byte that says that it is prepared. Sets `taken` from then on.
/// Returns why the child must be killed, if it must.
std::optional<Fate> watch(pid_t child, int in, const Allowance& allowance, std::string& message, Timing& taken) {
  constexpr int tick_milliseconds = 10;
  constexpr double grace_seconds = 1;
  std::optional<Stopwatch> stopwatch;
  std::optional<std::uint64_t> most_bytes;
  std::optional<Clock::time_point> asked_to_stop;
  for (pollfd source{in, POLLIN, 0};;) {
    const bool has_news = poll(&source, 1, tick_milliseconds) > 0;
    if (stopwatch) taken = stopwatch->read();
    if (has_news) {
      if (!read_more(in, message)) return std::nullopt;
      if (!stopwatch && !message.empty()) stopwatch.emplace(child);
      continue;
    }
    const bool is_late = taken.wall > allowance.seconds || taken.cpu > allowance.cpu_seconds;
    if (!asked_to_stop && (detail::interrupted() || is_late)) {
      kill(child, SIGUSR1);
      asked_to_stop = Clock::now();
    }
    if (asked_to_stop && seconds_since(*asked_to_stop) > grace_seconds) return Fate::hung;
    if (!stopwatch) continue;
    if (!most_bytes) most_bytes = resident_bytes_of(getpid()) + allowance.bytes + allowance.bytes / 8 + (32 << 20);
    if (resident_bytes_of(child) > *most_bytes) return Fate::outgrew;
  }
}

/// Takes the fate off the end of a message.
Fate fate_in(std::string& message) {
  const auto fate = static_cast<Fate>(message.back());
  message.pop_back();
  return fate;
}

Ending without_isolation(detail::FunctionRef<std::string()> work, detail::FunctionRef<void()> prepare) {
  Stopwatch stopwatch(getpid());
  std::string message = outcome_of([&] {
    prepare();
    forget_peak_bytes();
    stopwatch = Stopwatch(getpid());
    return work();
  });
  const Fate fate = fate_in(message);
  return {fate, std::move(message), stopwatch.read(), own_peak_bytes()};
}

/// What the child sends: a byte once it is prepared or has failed to be, and then the outcome.
int be_isolated(int out, detail::FunctionRef<std::string()> work, detail::FunctionRef<void()> prepare) {
  crash_silently();
  // Whatever the rules print must not land among the results.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  std::string unsent = ".";
  const std::string outcome = outcome_of([&] {
    prepare();
    forget_peak_bytes();
    write_all(out, std::exchange(unsent, ""));
    return work();
  });
  return write_all(out, unsent + outcome) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

std::uint64_t threads_at_start = 1;

/// It waits a little, since a thread may be about to end.
bool is_alone() {
  constexpr int patience_milliseconds = 100;
  for (int waited = 0; own_threads() > threads_at_start; ++waited) {
    if (waited == patience_milliseconds) return false;
    poll(nullptr, 0, 1);
  }
  return true;
}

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
void add_milestone(std::vector<Milestone>& milestones, const Outcome& so_far, double Timing::* clock) {
  const Milestone latest{without_setup(so_far.stats).*clock, so_far.value, so_far.bound};
  if (milestones.size() >= 2 && latest.seconds < 1.02 * milestones[milestones.size() - 2].seconds)
    milestones.pop_back();
  milestones.push_back(latest);
}

/// Under none of the run's limits, so that its result does not depend on what the cache held.
Timing load_named_tables(const detail::Instance& instance, detail::Request request) {
  const Options& given = request.options;
  if (!uses_tables(instance.traits(), {given.strategy, given.encoding, given.heuristic})) return {};
  request.options.timeout = request.options.cpu_timeout = std::nullopt;
  request.options.max_states.reset();
  request.options.max_memory = std::max(given.max_memory.value_or(0), detail::default_memory_limit());
  const Outcome outcome = load_tables(instance, request);
  if (outcome.status == Status::limit) throw detail::LimitReached{outcome.limit, outcome.bytes_wanted};
  return {outcome.stats.seconds, outcome.stats.cpu_seconds};
}

Measurement measure_here(const detail::Instance& instance, const detail::Request& request, Timing loading,
                         double Timing::* clock) {
  Measurement measured{.loading = loading};
  struct : detail::Listener {
    void improvement(const Outcome& so_far) override { add_milestone(milestones, so_far, by); }
    std::vector<Milestone> milestones;
    double Timing::* by = nullptr;
  } listener;
  listener.by = clock;
  detail::Request watched = request;
  watched.listener = &listener;
  measured.outcome = run(instance, watched);
  measured.milestones = std::move(listener.milestones);
  Outcome last = measured.outcome;
  if (last.optimal) last.bound = last.value;
  if (last.value || last.bound) add_milestone(measured.milestones, last, clock);
  measured.timing = steady_timing(instance, request, measured.outcome);
  if (measured.outcome.line) instance.transcribe(*measured.outcome.line, false);
  return measured;
}

/// Calls `carry` with each part that goes from the child to its parent.
auto carried(Measurement& measured, auto carry) {
  Outcome& outcome = measured.outcome;
  return carry(outcome.status, outcome.limit, outcome.strategy, outcome.encoding, outcome.heuristic, outcome.value,
               outcome.count, outcome.optimal, outcome.bound, outcome.layers, outcome.stats, outcome.tables,
               outcome.counters, measured.timing, measured.loading, measured.milestones);
}

std::string packed(Measurement measured) {
  const std::string message = carried(measured, [](const auto&... parts) { return pack(parts...); });
  const std::optional<detail::Line>& line = measured.outcome.line;
  return line ? message + pack(line->start, line->choices, line->view) : message;
}

Measurement unpacked(std::string_view message) {
  Measurement measured;
  carried(measured, [&](auto&... parts) { unpack(message, parts...); });
  if (message.empty()) return measured;
  detail::Line& line = measured.outcome.line.emplace();
  unpack(message, line.start, line.choices, line.view);
  return measured;
}

Measurement cut_short(const Ending& ending, const Options& options) {
  Measurement measured{.fate = ending.fate, .cause = ending.text, .timing = ending.taken};
  Outcome& outcome = measured.outcome;
  outcome.strategy = options.strategy;
  outcome.encoding = options.encoding;
  outcome.heuristic = options.heuristic;
  outcome.stats.seconds = ending.taken.wall;
  outcome.stats.cpu_seconds = ending.taken.cpu;
  if (ending.fate == Fate::hung) outcome.limit = Limit::interrupt;
  if (ending.fate == Fate::outgrew) outcome.limit = Limit::memory;
  return measured;
}

}  // namespace

void note_own_threads() { threads_at_start = own_threads(); }

bool can_isolate() {
  static bool was_always_alone = true;
  was_always_alone = was_always_alone && is_alone();
  return was_always_alone;
}

Ending isolate(const Allowance& allowance, detail::FunctionRef<std::string()> work) {
  return isolate(allowance, work, [] {});
}

Ending isolate(const Allowance& allowance, detail::FunctionRef<std::string()> work,
               detail::FunctionRef<void()> prepare) {
  if (!can_isolate()) return without_isolation(work, prepare);
  std::signal(SIGUSR1, [](int) { detail::interrupt(); });
  Pipe pipe;
  const ChildProcess child(SIGKILL, [&] { return be_isolated(pipe.writing_end(), work, prepare); });
  pipe.close_writing_end();

  std::string message;
  Timing taken;
  const std::optional<Fate> killed = watch(child.id(), pipe.reading_end(), allowance, message, taken);
  if (killed) kill(child.id(), SIGKILL);
  const ChildProcess::End end = child.wait();
  message.erase(0, 1);

  const auto ended = [&](Fate fate, std::string text) { return Ending{fate, std::move(text), taken, end.peak_bytes}; };
  if (killed == Fate::hung) return ended(Fate::hung, "it did not stop when its time was up, and was killed");
  if (killed) return ended(Fate::outgrew, "it took more memory than it was allowed, and was killed");
  if (end.signal != 0)
    return ended(Fate::crashed, fmt::format("it crashed: {}; `wend solve` with the same choices says how to debug it",
                                            strsignal(end.signal)));
  if (end.status != 0 || message.empty())
    return ended(Fate::crashed, fmt::format("it ended the process with status {}", end.status));
  const Fate fate = fate_in(message);
  return ended(fate, std::move(message));
}

std::uint64_t bytes_allowed(const Options& options) {
  return options.max_memory.value_or(std::min<std::uint64_t>(detail::default_memory_limit(), usual_bytes_allowed));
}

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

detail::Request request_to_measure(const Task& task, const detail::Choice& choice, Job job, std::uint64_t bytes) {
  detail::Request request = request_to_time(choice, job, task.options);
  request.options.max_memory = bytes;
  request.provenance = task.loaded.provenance;
  request.loaded_tables = task.invocation.loaded_tables;
  return request;
}

Measurement measure_search(const detail::Instance& instance, detail::Request request, const Allowance& allowance,
                           double Timing::* clock) {
  if (!can_isolate() && std::isfinite(allowance.seconds)) request.options.timeout.emplace(allowance.seconds);
  const auto began = Clock::now();
  Timing loading;
  const Ending ending = isolate(
      allowance, [&] { return packed(measure_here(instance, request, loading, clock)); },
      [&] { loading = load_named_tables(instance, request); });
  Measurement measured = ending.fate == Fate::returned ? unpacked(ending.text) : cut_short(ending, request.options);
  measured.process_seconds = seconds_since(began);
  measured.resident_bytes = ending.resident_bytes;
  if (measured.outcome.limit == Limit::interrupt && !detail::interrupted()) measured.outcome.limit = Limit::time;
  return measured;
}

}  // namespace wend::cli
