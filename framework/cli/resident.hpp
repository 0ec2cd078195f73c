#pragma once

// What the operating system says of a process.

#include <sys/types.h>

#include <cstdint>

namespace wend::cli {

/// The memory that it holds now.
std::uint64_t resident_bytes_of(pid_t process);

}  // namespace wend::cli
