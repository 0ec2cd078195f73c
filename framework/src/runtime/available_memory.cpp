#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>

#include "control_groups.hpp"
#include "wend/runtime/budget.hpp"

namespace wend::detail {
namespace {

constexpr std::uint64_t unknown = ~std::uint64_t{0};

std::uint64_t free_in_machine() {
  std::ifstream file("/proc/meminfo");
  for (std::string word; file >> word;)
    if (std::uint64_t kilobytes = 0; word == "MemAvailable:" && file >> kilobytes) return kilobytes << 10;
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

std::uint64_t process_limit(decltype(RLIMIT_AS) resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur : unknown;
}

}  // namespace

std::uint64_t default_memory_limit() {
  static const std::uint64_t limit = std::min({free_in_machine(), memory_left_in_group().value_or(unknown),
                                               process_limit(RLIMIT_AS), process_limit(RLIMIT_DATA)}) /
                                     4 * 3;
  return limit;
}

}  // namespace wend::detail
