#pragma once

// The memory and processors that this process may use. A container's limits are the tightest on its control group or
// any above it, under either version of the interface. `root` stands before /proc and /sys.

#include <cstdint>
#include <optional>
#include <string>

namespace wend::detail {

/// The bytes that may yet be taken before the group is killed or throttled.
std::optional<std::uint64_t> memory_left_in_group(const std::string& root = "");

/// How many processors the group's share of time can keep busy, rounded up.
std::optional<unsigned> processor_quota(const std::string& root = "");

/// The threads for one of `processes` on this host, of which `neighbours`, itself included, may run where it does.
unsigned share_of_processors(unsigned processes, unsigned neighbours);

}  // namespace wend::detail
