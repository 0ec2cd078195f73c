#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <ctime>
#include <optional>

#include "child_process.hpp"
#include "measurement.hpp"
#include "output/crash.hpp"
#include "wend/runtime/budget.hpp"
#include "wend/runtime/error.hpp"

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

[[noreturn]] void serve(int out, pid_t parent, detail::FunctionRef<std::string()> work) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  crash_silently();
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  // Whatever the rules print must not land among the results.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  const std::string message = outcome_of(work);
  for (std::string_view rest = message; !rest.empty();) {
    const ssize_t written = write(out, rest.data(), rest.size());
    if (written < 0 && errno != EINTR) _exit(1);
    if (written > 0) rest.remove_prefix(static_cast<std::size_t>(written));
  }
  _exit(0);
}

/// Gathers the child's message. Returns why the child must be killed, if it must.
std::optional<Fate> watch(pid_t child, int in, const Allowance& allowance, std::string& message) {
  constexpr int tick_milliseconds = 10;
  constexpr double grace_seconds = 1;
  const auto began = Clock::now();
  std::optional<std::uint64_t> most_bytes;
  std::optional<Clock::time_point> asked_to_stop;
  std::array<char, 1 << 14> block{};
  for (pollfd source{in, POLLIN, 0};;) {
    if (poll(&source, 1, tick_milliseconds) > 0) {
      const ssize_t size = read(in, block.data(), block.size());
      if (size == 0) return std::nullopt;
      if (size > 0) message.append(block.data(), static_cast<std::size_t>(size));
      continue;
    }
    if (!asked_to_stop && (detail::interrupted() || seconds_since(began) > allowance.seconds)) {
      kill(child, SIGUSR1);
      asked_to_stop = Clock::now();
    }
    if (asked_to_stop && seconds_since(*asked_to_stop) > grace_seconds) return Fate::hung;
    if (!most_bytes) most_bytes = resident_bytes_of(getpid()) + allowance.bytes + allowance.bytes / 8 + (32 << 20);
    if (resident_bytes_of(child) > *most_bytes) return Fate::outgrew;
  }
}

double cpu_seconds_in(const rusage& usage) {
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/// Takes the fate off the end of a message.
Fate fate_in(std::string& message) {
  const auto fate = static_cast<Fate>(message.back());
  message.pop_back();
  return fate;
}

Ending without_isolation(detail::FunctionRef<std::string()> work) {
  forget_peak_bytes();
  const auto began = Clock::now();
  const std::clock_t cpu_before = std::clock();
  std::string message = outcome_of(work);
  const Fate fate = fate_in(message);
  return {fate, std::move(message), seconds_since(began),
          static_cast<double>(std::clock() - cpu_before) / CLOCKS_PER_SEC, own_peak_bytes()};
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

}  // namespace

void note_own_threads() { threads_at_start = own_threads(); }

bool can_isolate() {
  static bool was_always_alone = true;
  was_always_alone = was_always_alone && is_alone();
  return was_always_alone;
}

Ending isolate(const Allowance& allowance, detail::FunctionRef<std::string()> work) {
  if (!can_isolate()) return without_isolation(work);
  std::signal(SIGUSR1, [](int) { detail::interrupt(); });
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Error(fmt::format("cannot make a pipe: {}", std::strerror(errno)));
  const auto began = Clock::now();
  const pid_t parent = getpid(), child = fork();
  if (child == 0) serve(ends[1], parent, work);
  const int error = errno;
  close(ends[1]);
  if (child < 0) {
    close(ends[0]);
    throw Error(fmt::format("cannot start a process: {}", std::strerror(error)));
  }

  std::string message;
  const std::optional<Fate> killed = watch(child, ends[0], allowance, message);
  if (killed) kill(child, SIGKILL);
  close(ends[0]);
  int status = 0;
  rusage usage{};
  while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) {
  }

  const auto ended = [&](Fate fate, std::string text) {
    return Ending{fate, std::move(text), seconds_since(began), cpu_seconds_in(usage),
                  static_cast<std::uint64_t>(usage.ru_maxrss) * 1024};
  };
  if (killed == Fate::hung) return ended(Fate::hung, "it did not stop when its time was up, and was killed");
  if (killed) return ended(Fate::outgrew, "it took more memory than it was allowed, and was killed");
  if (WIFSIGNALED(status))
    return ended(Fate::crashed, fmt::format("it crashed: {}; `wend solve` with the same choices says how to debug it",
                                            strsignal(WTERMSIG(status))));
  if (status != 0 || message.empty())
    return ended(Fate::crashed, fmt::format("it ended the process with status {}", WEXITSTATUS(status)));
  const Fate fate = fate_in(message);
  return ended(fate, std::move(message));
}

}  // namespace wend::cli
