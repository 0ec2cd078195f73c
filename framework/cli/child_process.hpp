#pragma once

// Starting other processes, and what the operating system says of a process.

#include <sys/types.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "wend/runtime/function_ref.hpp"

namespace wend::cli {

/// A fork of this process. It leaves no core file.
class ChildProcess {
 public:
  struct End {
    int status;  ///< Its exit status, or -1 if a signal ended it.
    int signal;  ///< That signal, or 0.
    std::uint64_t peak_bytes;
  };

  /// `work` gives its exit status. It is sent `stop_signal`, unless that is 0, however wend ends.
  ChildProcess(int stop_signal, detail::FunctionRef<int()> work);

  pid_t id() const { return id_; }
  /// Call it once. If wend is interrupted, the child is sent its stop signal.
  End wait() const;

 private:
  int stop_signal_;
  pid_t id_;
};

/// No program that is run inherits its ends.
class Pipe {
 public:
  Pipe();
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe();

  int reading_end() const { return ends_[0]; }
  int writing_end() const { return ends_[1]; }
  void close_writing_end();

 private:
  std::array<int, 2> ends_{};
};

/// Runs `command` in the C locale, with its output and its errors in these files, which may be one. It cannot read
/// standard input, which holds the instances. However wend ends, the command and all that it started end too.
/// Throws an `Error` if it is killed, or wend is interrupted.
bool succeeds(const std::vector<std::string>& command, const std::string& output, const std::string& errors);

void leave_no_core();

/// Of all its threads so far; 0 once it has been waited for.
double cpu_seconds_of(pid_t process);

/// The memory that a process holds now.
std::uint64_t resident_bytes_of(pid_t process);

/// The most memory that this one has held, since it began or was last told to forget.
std::uint64_t own_peak_bytes();
void forget_peak_bytes();

std::uint64_t own_threads();

}  // namespace wend::cli
