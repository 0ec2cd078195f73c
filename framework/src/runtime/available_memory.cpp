#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>

#include "wend/runtime/budget.hpp"

namespace wend::detail {
namespace {

constexpr std::uint64_t unknown = ~std::uint64_t{0};

std::uint64_t number_in(const std::string& path) {
  std::uint64_t number = 0;
  return std::ifstream(path) >> number ? number : unknown;
}

std::uint64_t free_in_machine() {
  std::ifstream file("/proc/meminfo");
  for (std::string word; file >> word;)
    if (std::uint64_t kilobytes = 0; word == "MemAvailable:" && file >> kilobytes) return kilobytes << 10;
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

/// The tightest limit on this process's control group or any above it, under either version of the interface.
std::uint64_t container_limit() {
  std::uint64_t least = unknown;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":memory:") == std::string::npos) continue;
    for (std::string group = line.substr(line.rfind(':') + 1);; group.erase(group.rfind('/'))) {
      least = std::min(least, number_in(unified ? "/sys/fs/cgroup" + group + "/memory.max"
                                                : "/sys/fs/cgroup/memory" + group + "/memory.limit_in_bytes"));
      if (group.find('/') == std::string::npos) break;
    }
  }
  return least;
}

std::uint64_t process_limit(decltype(RLIMIT_AS) resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur : unknown;
}

}  // namespace

std::uint64_t default_memory_limit() {
  static const std::uint64_t limit =
      std::min({free_in_machine(), container_limit(), process_limit(RLIMIT_AS), process_limit(RLIMIT_DATA)}) / 4 * 3;
  return limit;
}

}  // namespace wend::detail
