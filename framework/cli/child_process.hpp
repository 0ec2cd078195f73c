#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

namespace wend::cli {

/// Runs `command` in the C locale, with its output and its errors in these files, which may be one. It cannot read
/// standard input, which holds the instances. However wend ends, the command and all that it started end too.
/// Throws an `Error` if it cannot run, is killed, or wend is interrupted.
bool succeeds(std::vector<std::string> command, const std::string& output, const std::string& errors);

/// The memory that it holds now.
std::uint64_t resident_bytes_of(pid_t process);

/// The most memory that this one has held, since it began or was last told to forget.
std::uint64_t own_peak_bytes();
void forget_peak_bytes();

std::uint64_t own_threads();

}  // namespace wend::cli
