#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

#include "compile/compile.hpp"
#include "console.hpp"
#include "wend/runtime/workers.hpp"

namespace wend::cli {
namespace {

struct Crash {
  int signal;
  const char* cause;
  std::string line{};  // Made beforehand, since a handler may not allocate.
  struct sigaction earlier{};
};

std::array<Crash, 5>& crashes() {
  static std::array<Crash, 5> all{{{SIGSEGV, "a segmentation fault: a bad pointer or index, or endless recursion"},
                                   {SIGBUS, "a bus error: a bad pointer, or a file cut short while in use"},
                                   {SIGFPE, "an arithmetic fault, such as a division by zero"},
                                   {SIGILL, "an illegal instruction, as when it was built for another processor"},
                                   {SIGABRT, "an abort, as after a failed assertion"}}};
  return all;
}

std::atomic<bool> has_explained = false;

void on_fault(int signal, siginfo_t* info, void* /*context*/) {
  for (const Crash& crash : crashes()) {
    if (crash.signal != signal) continue;
    if (!has_explained.exchange(true)) {
      [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, crash.line.data(), crash.line.size());
    } else {
      sleep(1);  // Another thread is writing, and will end the process.
    }
    sigaction(signal, &crash.earlier, nullptr);
  }
  // A fault of the processor comes again by itself, at the same place.
  if (info->si_code <= 0) raise(signal);
}

std::string how_to_debug(const Invocation& invocation) {
  const std::string command = "gdb -ex run -ex 'bt 20' --args " + invocation.as_typed();
  if (is_source(invocation.puzzle)) return "run: WEND_CXXFLAGS='-g -O0 -D_GLIBCXX_ASSERTIONS' " + command;
  return "build it with -g -O0 and run: " + command;
}

}  // namespace

void explain_crashes(const Invocation& invocation, const std::string& puzzle_name) {
  const std::string advice = how_to_debug(invocation);
  const std::string suspects =
      invocation.options.loaded_strategies.empty() ? puzzle_name : puzzle_name + ", or your strategy,";
  for (Crash& crash : crashes()) {
    const bool is_caught = !crash.line.empty();
    crash.line = fmt::format("wend: the puzzle {} crashed with {}. To debug it, {}\n", suspects, crash.cause, advice);
    if (is_caught) continue;
    struct sigaction action{};
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigaction(crash.signal, &action, &crash.earlier);
  }
  detail::ensure_signal_stack();
}

void crash_silently() {
  for (const Crash& crash : crashes())
    if (!crash.line.empty()) sigaction(crash.signal, &crash.earlier, nullptr);
}

}  // namespace wend::cli
