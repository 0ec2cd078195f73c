#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "child_process.hpp"
#include "compile.hpp"
#include "output/console.hpp"
#include "plugins.hpp"
#include "wend/runtime/budget.hpp"

namespace wend::cli {
namespace {

std::string rest_of(int descriptor) {
  std::string text;
  while (read_more(descriptor, text)) {
  }
  return text;
}

class MemoryFile {
 public:
  MemoryFile() = default;
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  /// A standard stream that is closed would be taken for it.
  bool is_usable() const { return descriptor_ > STDERR_FILENO; }
  void stand_for(int stream) const { dup2(descriptor_, stream); }
  bool append(std::string_view text) const { return write_all(descriptor_, text) == 0; }

  std::string text() const {
    lseek(descriptor_, 0, SEEK_SET);
    return rest_of(descriptor_);
  }

 private:
  int descriptor_ = memfd_create("wend", MFD_CLOEXEC);
};

/// Such as a named pipe, which the draft run would drain.
bool can_be_read_once(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_other(path, ignored);
}

bool may_use_drafts(const Invocation& invocation) {
  const auto names_stream = [](const auto& option) { return can_be_read_once(option.second); };
  return invocation.action.draft_seconds > 0 && invocation.options.disk.empty() &&
         !can_be_read_once(invocation.report.value_or("")) &&
         std::ranges::none_of(invocation.inputs, can_be_read_once) &&
         std::ranges::none_of(invocation.puzzle_options, names_stream) && UserFlags().allow_draft();
}

/// For each source that has no tuned build. Empty if one of them cannot be had.
std::vector<Build> drafts_for(const Invocation& invocation) {
  Paths sources = strategy_names(invocation);
  sources.push_back(invocation.puzzle);
  std::erase_if(sources, [](const std::string& name) { return !is_source(name) || find_tuned_build(name); });
  std::vector<Build> drafts;
  for (const std::string& source : sources) {
    const std::optional<Build> draft = make_draft(source);
    if (!draft) return {};
    drafts.push_back(*draft);
  }
  return drafts;
}

/// Turns a pipe on standard input into a file, if its writer finishes soon.
void store_finished_pipe() {
  struct stat facts{};
  constexpr int patience_ms = 100;
  pollfd input{STDIN_FILENO, 0, 0};
  if (fstat(STDIN_FILENO, &facts) != 0 || !S_ISFIFO(facts.st_mode)) return;
  if (poll(&input, 1, patience_ms) != 1 || (input.revents & POLLHUP) == 0) return;
  const MemoryFile file;
  if (!file.is_usable()) return;
  if (!file.append(rest_of(STDIN_FILENO))) throw std::bad_alloc();
  file.stand_for(STDIN_FILENO);
  lseek(STDIN_FILENO, 0, SEEK_SET);
}

/// Rules that read standard input by themselves then wait until the draft run is over.
void withhold_input(Invocation& invocation) {
  invocation.is_input_withheld = true;
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0 || dup2(ends[0], STDIN_FILENO) < 0) abandon_draft_run();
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

void limit_time(const Invocation& invocation) {
  die_after(ITIMER_PROF, SIGPROF, invocation.action.draft_seconds);
  // It must end before a time limit could, since it is slower than the build that the limit is meant for.
  const double longest = invocation.action.draft_seconds + 1;
  const auto timeout = invocation.options.time_limit();
  die_after(ITIMER_REAL, SIGALRM, timeout ? std::min(longest, timeout->count() / 2) : longest);
}

/// The draft run's exit status is this much above its `Exit`, which tells it from a puzzle that calls `exit`.
constexpr int first_status = 90;

/// None unless it ended by itself, with what the tuned build would have said too.
std::optional<Exit> exit_of_draft_run(int status) {
  for (const Exit exit : {Exit::answered, Exit::failed, Exit::bad_input})
    if (status == first_status + static_cast<int>(exit)) return exit;
  return std::nullopt;
}

}  // namespace

void abandon_draft_run() { _exit(EXIT_FAILURE); }

std::optional<Exit> run_on_drafts(Invocation& invocation, detail::FunctionRef<Exit()> command) {
  if (!is_source(invocation.puzzle) && invocation.options.strategy.empty()) return std::nullopt;
  if (!may_use_drafts(invocation)) return std::nullopt;
  const std::vector<Build> drafts = drafts_for(invocation);
  if (drafts.empty()) return std::nullopt;
  const MemoryFile out, err;
  if (!out.is_usable() || !err.is_usable()) return std::nullopt;
  if (invocation.reads_standard_input()) store_finished_pipe();
  const off_t input_place = lseek(STDIN_FILENO, 0, SEEK_CUR);

  const ChildProcess child(SIGKILL, [&]() -> int {
    if (input_place < 0) withhold_input(invocation);
    (streams_share_a_file() ? out : err).stand_for(STDERR_FILENO);
    out.stand_for(STDOUT_FILENO);
    limit_time(invocation);
    use_drafts(drafts);
    // Unlike a return, this writes out what the rules have printed.
    std::exit(first_status + static_cast<int>(command()));
  });
  const ChildProcess::End end = child.wait();
  const std::optional<Exit> exit = exit_of_draft_run(end.status);
  // A failed assertion is the command's end. Another crash may come from the larger frames of unoptimised code.
  const bool has_aborted = end.signal == SIGABRT;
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
