#pragma once

// What the operating system says of a process.

#include <sys/types.h>

#include <cstdint>

namespace wend::cli {

/// The memory that it holds now.
std::uint64_t resident_bytes_of(pid_t process);

/// The most memory that this one has held, since it began or was last told to forget.
std::uint64_t own_peak_bytes();
void forget_peak_bytes();

std::uint64_t own_threads();

}  // namespace wend::cli
