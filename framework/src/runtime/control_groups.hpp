#pragma once

// The limits of a container: the tightest on this process's control group or any above it, under either version of
// the interface. `root` stands before /proc and /sys.

#include <cstdint>
#include <optional>
#include <string>

namespace wend::detail {

/// The bytes that may yet be taken before the group is killed or throttled.
std::optional<std::uint64_t> memory_left_in_group(const std::string& root = "");

/// How many processors the group's share of time can keep busy, rounded up.
std::optional<unsigned> processor_quota(const std::string& root = "");

}  // namespace wend::detail
