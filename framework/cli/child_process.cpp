#include "child_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <string>

#include "wend/runtime/budget.hpp"
#include "wend/runtime/error.hpp"

namespace wend::cli {
namespace {

using Words = std::vector<std::string>;

std::vector<char*> null_ended(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// In the process `group`, or in a new one for 0. Its standard input is `input`, or nothing for -1.
pid_t spawn(Words& command, pid_t group, int input, const std::string& output, const std::string& errors) {
  Words environment{"LC_ALL=C"};
  for (char** variable = environ; *variable != nullptr; ++variable)
    if (!std::string_view(*variable).starts_with("LC_ALL=")) environment.emplace_back(*variable);

  constexpr int anew = O_WRONLY | O_CREAT | O_TRUNC;
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  if (input >= 0)
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  else
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output.c_str(), anew, 0600);
  if (errors == output)
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  else
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, errors.c_str(), anew, 0600);

  sigset_t ending;
  sigemptyset(&ending);
  sigaddset(&ending, SIGTERM);
  posix_spawnattr_t manner;
  posix_spawnattr_init(&manner);
  posix_spawnattr_setsigdefault(&manner, &ending);
  posix_spawnattr_setpgroup(&manner, group);
  posix_spawnattr_setflags(&manner, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  pid_t child = 0;
  const int error = posix_spawn(&child, command[0].c_str(), &files, &manner, null_ended(command).data(),
                                null_ended(environment).data());
  posix_spawnattr_destroy(&manner);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw Error("cannot run " + command[0] + ": " + std::strerror(error));
  return child;
}

/// A process group that ends with this object, or with wend. Its leader waits for the end of a pipe, which comes even
/// when wend is killed, and then signals the rest.
class ProcessGroup {
 public:
  ProcessGroup() {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0) throw Error(std::string("cannot make a pipe: ") + std::strerror(errno));
    Words leader{"/bin/sh", "-c", "read line; kill 0"};
    id_ = spawn(leader, 0, ends_[0], "/dev/null", "/dev/null");
  }
  ProcessGroup(const ProcessGroup&) = delete;
  ProcessGroup& operator=(const ProcessGroup&) = delete;
  ~ProcessGroup() {
    for (const int end : ends_) close(end);
    waitpid(id_, nullptr, 0);
  }

  pid_t id() const { return id_; }

 private:
  std::array<int, 2> ends_{};
  pid_t id_ = 0;
};

std::uint64_t own_status(const std::string& name) {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);)
    if (line.starts_with(name)) return std::stoull(line.substr(name.size()));
  return 0;
}

}  // namespace

bool succeeds(Words command, const std::string& output, const std::string& errors) {
  const ProcessGroup group;
  const pid_t child = spawn(command, group.id(), -1, output, errors);
  int status = 0;
  while (!detail::interrupted() && waitpid(child, &status, 0) < 0)
    if (errno != EINTR) throw Error("cannot tell how " + command[0] + " ended: " + std::strerror(errno));
  if (detail::interrupted()) throw Error("interrupted");
  if (WIFSIGNALED(status)) throw Error(command[0] + " was stopped: " + strsignal(WTERMSIG(status)));
  return WEXITSTATUS(status) == 0;
}

std::uint64_t own_peak_bytes() { return own_status("VmHWM:") << 10; }

void forget_peak_bytes() { std::ofstream("/proc/self/clear_refs") << "5"; }

std::uint64_t own_threads() { return own_status("Threads:"); }

std::uint64_t resident_bytes_of(pid_t process) {
  std::uint64_t mapped = 0;
  std::uint64_t resident = 0;
  std::ifstream("/proc/" + std::to_string(process) + "/statm") >> mapped >> resident;
  return resident * static_cast<std::uint64_t>(getpagesize());
}

}  // namespace wend::cli
