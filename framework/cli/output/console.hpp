#pragma once

// Standard output and standard error. Any thread may call these.

#include <string>
#include <string_view>

#include "wend/runtime/options.hpp"

namespace wend::cli {

// Neither is a `std::exception`, so that what handles one instance's failure lets them end the run.
struct PipeClosed {};
struct WriteFailed {
  std::string cause;
};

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

}  // namespace wend::cli
