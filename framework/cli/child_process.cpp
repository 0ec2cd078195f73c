#include "child_process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <fstream>
#include <utility>

#include "wend/runtime/budget.hpp"
#include "wend/runtime/error.hpp"

namespace wend::cli {
namespace {

[[noreturn]] void fail_to(const std::string& what) { throw Error("cannot " + what + ": " + std::strerror(errno)); }

/// No exception may leave it, or the child would go on with its parent's work.
[[noreturn]] void be_child(pid_t parent, int stop_signal, detail::FunctionRef<int()> work) noexcept {
  prctl(PR_SET_PDEATHSIG, stop_signal);
  if (getppid() != parent) _exit(EXIT_FAILURE);
  leave_no_core();
  _exit(work());
}

/// The two may be one already, if the stream was closed.
bool redirect(int stream, int descriptor) { return dup2(descriptor, stream) >= 0 && fcntl(stream, F_SETFD, 0) == 0; }

/// Turns this process into `command`, in the process `group` or in a new one for 0. It returns only if that fails.
int execute(std::vector<std::string> command, pid_t group, int input, const std::string& output,
            const std::string& errors) {
  const auto create = [](const std::string& path) {
    return open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  };
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  std::signal(SIGTERM, SIG_DFL);
  setenv("LC_ALL", "C", 1);
  if (setpgid(0, group) == 0 && redirect(STDIN_FILENO, input) && redirect(STDOUT_FILENO, create(output)) &&
      redirect(STDERR_FILENO, errors == output ? STDOUT_FILENO : create(errors)))
    execv(words[0], words.data());
  std::perror(("cannot run " + command[0]).c_str());
  return EXIT_FAILURE;
}

std::uint64_t own_status(const std::string& name) {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);)
    if (line.starts_with(name)) return std::stoull(line.substr(name.size()));
  return 0;
}

}  // namespace

ChildProcess::ChildProcess(int stop_signal, detail::FunctionRef<int()> work) : stop_signal_(stop_signal) {
  // Where it is ignored, no child's status can be had.
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t parent = getpid();
  id_ = fork();
  if (id_ < 0) fail_to("start a process");
  if (id_ == 0) be_child(parent, stop_signal, work);
}

ChildProcess::End ChildProcess::wait() const {
  int status = 0;
  rusage usage{};
  for (;;) {
    if (detail::interrupted()) kill(id_, stop_signal_);
    if (wait4(id_, &status, 0, &usage) == id_) break;
    if (errno != EINTR) fail_to("tell how a process ended");
  }
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1,
          .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
          .peak_bytes = static_cast<std::uint64_t>(usage.ru_maxrss) << 10};
}

Pipe::Pipe() {
  if (pipe2(ends_.data(), O_CLOEXEC) != 0) fail_to("make a pipe");
}

Pipe::~Pipe() {
  for (const int end : ends_) close(end);
}

void Pipe::close_writing_end() { close(std::exchange(ends_[1], -1)); }

bool succeeds(const std::vector<std::string>& command, const std::string& output, const std::string& errors) {
  // The leader of its group waits for the end of a pipe, which comes even when wend is killed, and signals the rest.
  Pipe lifeline;
  const ChildProcess leader(0, [&] {
    return execute({"/bin/sh", "-c", "read line; kill 0"}, 0, lifeline.reading_end(), "/dev/null", "/dev/null");
  });
  // The leader may not have made its group yet.
  setpgid(leader.id(), 0);
  const ChildProcess program(
      SIGTERM, [&] { return execute(command, leader.id(), open("/dev/null", O_RDONLY | O_CLOEXEC), output, errors); });
  const ChildProcess::End end = program.wait();
  lifeline.close_writing_end();
  leader.wait();
  if (detail::interrupted()) throw Error("interrupted");
  if (end.signal != 0) throw Error(command[0] + " was stopped: " + strsignal(end.signal));
  return end.status == 0;
}

void leave_no_core() {
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
}

std::uint64_t own_peak_bytes() { return own_status("VmHWM:") << 10; }

void forget_peak_bytes() { std::ofstream("/proc/self/clear_refs") << "5"; }

std::uint64_t own_threads() { return own_status("Threads:"); }

double cpu_seconds_of(pid_t process) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process, &clock) == 0) clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

std::uint64_t resident_bytes_of(pid_t process) {
  std::uint64_t mapped = 0;
  std::uint64_t resident = 0;
  std::ifstream("/proc/" + std::to_string(process) + "/statm") >> mapped >> resident;
  return resident * static_cast<std::uint64_t>(getpagesize());
}

}  // namespace wend::cli
