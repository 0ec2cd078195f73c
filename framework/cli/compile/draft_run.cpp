#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "compile.hpp"
#include "compiler.hpp"
#include "output/console.hpp"
#include "plugins.hpp"
#include "wend/runtime/budget.hpp"

namespace wend::cli {
namespace {

/// A file in memory.
class MemoryFile {
 public:
  MemoryFile() = default;
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  /// A standard stream that is closed would be taken for it.
  bool is_usable() const { return descriptor_ > STDERR_FILENO; }
  void stand_for(int stream) const { dup2(descriptor_, stream); }
  bool append(std::string_view text) const { return write(descriptor_, text.data(), text.size()) == std::ssize(text); }

  std::string text() const {
    std::string all;
    std::array<char, 1 << 14> block{};
    for (ssize_t size = 0; (size = pread(descriptor_, block.data(), block.size(), std::ssize(all))) > 0;)
      all.append(block.data(), static_cast<std::size_t>(size));
    return all;
  }

 private:
  int descriptor_ = memfd_create("wend", MFD_CLOEXEC);
};

/// Such as a named pipe, which the try would drain.
bool can_be_read_once(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_other(path, ignored);
}

bool may_try(const Invocation& invocation) {
  const auto names_stream = [](const auto& option) { return can_be_read_once(option.second); };
  return invocation.draft_seconds > 0 && invocation.options.disk.empty() &&
         !can_be_read_once(invocation.input.value_or("")) &&
         std::ranges::none_of(invocation.puzzle_options, names_stream) && UserFlags().allow_draft();
}

Paths untuned_sources(const Invocation& invocation) {
  Paths sources = strategy_names(invocation);
  sources.push_back(invocation.puzzle);
  std::erase_if(sources, [](const std::string& name) { return !is_source(name) || is_tuned(name); });
  return sources;
}

/// Turns a pipe on standard input into a file, if its writer finishes soon.
void spool_finished_pipe() {
  struct stat facts{};
  constexpr int patience_ms = 100;
  pollfd input{STDIN_FILENO, 0, 0};
  if (fstat(STDIN_FILENO, &facts) != 0 || !S_ISFIFO(facts.st_mode)) return;
  if (poll(&input, 1, patience_ms) != 1 || (input.revents & POLLHUP) == 0) return;
  const MemoryFile spool;
  if (!spool.is_usable()) return;
  std::array<char, 1 << 14> block{};
  for (ssize_t size = 0; (size = read(STDIN_FILENO, block.data(), block.size())) > 0;)
    if (!spool.append({block.data(), static_cast<std::size_t>(size)})) throw std::bad_alloc();
  spool.stand_for(STDIN_FILENO);
  lseek(STDIN_FILENO, 0, SEEK_SET);
}

bool is_input_withheld = false;

/// Rules that read standard input by themselves then wait until the try is over.
void withhold_input() {
  is_input_withheld = true;
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0 || dup2(ends[0], STDIN_FILENO) < 0) std::raise(SIGKILL);
}

bool streams_share_a_file() {
  struct stat out{}, err{};
  return fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 && out.st_dev == err.st_dev &&
         out.st_ino == err.st_ino;
}

void die_after(int timer, int signal, double seconds) {
  sigset_t wanted;
  sigemptyset(&wanted);
  sigaddset(&wanted, signal);
  sigprocmask(SIG_UNBLOCK, &wanted, nullptr);
  std::signal(signal, SIG_DFL);
  const auto microseconds = std::max<long>(1, static_cast<long>(seconds * 1e6));
  const itimerval once{{}, {microseconds / 1'000'000, microseconds % 1'000'000}};
  setitimer(timer, &once, nullptr);
}

/// The try's exit status is this much above its `Exit`, which tells it from a puzzle that calls `exit`.
constexpr int first_status = 90;

void leave_no_core() {
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
}

[[noreturn]] void run_try(const Invocation& invocation, detail::FunctionRef<Exit()> command) {
  leave_no_core();
  die_after(ITIMER_PROF, SIGPROF, invocation.draft_seconds);
  // It must end before a time limit could, since it is slower than the build that the limit is meant for.
  const double longest = invocation.draft_seconds + 1;
  const auto timeout = invocation.options.timeout;
  die_after(ITIMER_REAL, SIGALRM, timeout ? std::min(longest, timeout->count() / 2) : longest);
  accept_drafts();
  const Exit exit = command();
  std::exit(first_status + static_cast<int>(exit));
}

/// As `waitpid` gives it; 0 if there is none to be had.
int status_of_try(pid_t child) {
  int status = 0;
  while (child > 0 && waitpid(child, &status, 0) < 0)
    if (errno != EINTR) return 0;
  return status;
}

/// None unless it ended by itself, with what the tuned build would have said too.
std::optional<Exit> exit_of_try(int status) {
  for (const Exit exit : {Exit::answered, Exit::failed, Exit::bad_input})
    if (WIFEXITED(status) && WEXITSTATUS(status) == first_status + static_cast<int>(exit)) return exit;
  return std::nullopt;
}

}  // namespace

void require_standard_input() {
  if (is_input_withheld) throw NoDraft();
}

std::optional<Exit> try_on_drafts(const Invocation& invocation, detail::FunctionRef<Exit()> command) {
  if (!is_source(invocation.puzzle) && invocation.options.strategy.empty()) return std::nullopt;
  if (!may_try(invocation)) return std::nullopt;
  const Paths sources = untuned_sources(invocation);
  if (sources.empty() || !std::ranges::all_of(sources, make_draft)) return std::nullopt;
  const MemoryFile out, err;
  if (!out.is_usable() || !err.is_usable()) return std::nullopt;
  if (invocation.input.value_or("-") == "-") spool_finished_pipe();
  const off_t input_place = lseek(STDIN_FILENO, 0, SEEK_CUR);

  const pid_t child = fork();
  if (child == 0) {
    if (input_place < 0) withhold_input();
    (streams_share_a_file() ? out : err).stand_for(STDERR_FILENO);
    out.stand_for(STDOUT_FILENO);
    run_try(invocation, command);
  }
  const int status = status_of_try(child);
  const std::optional<Exit> exit = exit_of_try(status);
  // A failed assertion is the command's end. Another crash may come from the larger frames of unoptimised code.
  const bool has_aborted = WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT;
  if (!exit && !has_aborted) {
    if (input_place >= 0) lseek(STDIN_FILENO, input_place, SEEK_SET);
    return detail::interrupted() ? std::optional(Exit::interrupted) : std::nullopt;
  }
  pass_on_complaints(err.text());
  print(out.text());
  if (!has_aborted) return exit;
  flush();
  leave_no_core();
  std::abort();
}

}  // namespace wend::cli
