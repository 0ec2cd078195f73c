#pragma once

// Standard output and standard error. Any thread may write to them.

#include <string>
#include <string_view>

#include "invocation.hpp"
#include "wend/runtime/options.hpp"

namespace wend::cli {

// Neither is a `std::exception`, so that what handles one instance's failure lets them end the run.
struct PipeClosed {};
struct WriteFailed {
  std::string cause;
};

/// Returns 0, or the `errno` of a failure.
int write_all(int descriptor, std::string_view text);
/// Appends what one read gives. False at the end.
bool read_more(int descriptor, std::string& text);

/// Adds to the results. They appear at the next `flush`, or when many have gathered.
void print(std::string_view text);
void flush();

/// A line on standard error.
void complain(std::string_view message);
/// What another wend wrote there, as it stands.
void pass_on_complaints(std::string_view lines);

/// Replaces the progress line, on a terminal and after the first second. The next output erases it.
void show_progress(const Stats& stats);
/// The same for work of many steps, from the first second after its first call.
void show_activity(const std::string& line);

/// From now on a crash prints a line that names the puzzle and says how to debug it, and then takes its course.
void explain_crashes(const Invocation& invocation, const std::string& puzzle_name);

/// For a forked process, whose parent reports its end.
void crash_silently();

}  // namespace wend::cli
