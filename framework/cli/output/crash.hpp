#pragma once

#include <string>

#include "invocation.hpp"

namespace wend::cli {

/// From now on a crash prints a line that names the puzzle and says how to debug it, and then takes its course.
void explain_crashes(const Invocation& invocation, const std::string& puzzle_name);

/// For a forked process, whose parent reports its end.
void crash_silently();

}  // namespace wend::cli
