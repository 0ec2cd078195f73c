#include "machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

#include "wend/runtime/workers.hpp"

namespace wend::detail {
namespace {

using Figure = std::optional<std::uint64_t>;

struct Group {
  std::string folder;
  bool is_unified;
};

/// Each line of the list is `ID:CONTROLLERS:PATH`, and the path may hold colons.
std::vector<Group> groups_under(const std::string& controller, const std::string& root) {
  std::vector<Group> groups;
  std::ifstream list(root + "/proc/self/cgroup");
  for (std::string id, controllers, path;
       std::getline(list, id, ':') && std::getline(list, controllers, ':') && std::getline(list, path);) {
    const bool is_unified = controllers.empty();
    if (!is_unified && ("," + controllers + ",").find("," + controller + ",") == std::string::npos) continue;
    const std::string mount = root + "/sys/fs/cgroup" + (is_unified ? "" : "/" + controller);
    for (; path.size() > 1 && path.starts_with('/'); path.erase(path.rfind('/')))
      groups.push_back({mount + path, is_unified});
    groups.push_back({mount, is_unified});
  }
  return groups;
}

/// None for `max` and for -1, which both mean that there is no limit.
Figure figure_from(std::istream& text) {
  std::int64_t number = 0;
  return text >> number && number >= 0 ? Figure(number) : std::nullopt;
}

Figure figure_in(const Group& group, const char* file) {
  std::ifstream text(group.folder + "/" + file);
  return figure_from(text);
}

Figure tighter(Figure a, Figure b) { return !a || (b && *b < *a) ? b : a; }

/// Cached files count as used, but are dropped when memory is wanted.
std::uint64_t memory_in_use(const Group& group) {
  std::uint64_t used = figure_in(group, group.is_unified ? "memory.current" : "memory.usage_in_bytes").value_or(0);
  const std::string prefix = group.is_unified ? "" : "total_";
  std::ifstream statistics(group.folder + "/memory.stat");
  std::uint64_t bytes = 0;
  for (std::string name; statistics >> name >> bytes;)
    if (name == prefix + "inactive_file" || name == prefix + "active_file") used -= std::min(used, bytes);
  return used;
}

Figure memory_left_in(const Group& group) {
  // A group may stand above `memory.high`, and a small search should still run there.
  constexpr std::uint64_t least = 4 << 20;
  // The first version writes "no limit" as a number near 2^63.
  constexpr std::uint64_t unlimited = std::uint64_t{1} << 62;
  const Figure limit = group.is_unified ? tighter(figure_in(group, "memory.max"), figure_in(group, "memory.high"))
                                        : figure_in(group, "memory.limit_in_bytes");
  if (!limit || *limit >= unlimited) return std::nullopt;
  return std::max(*limit - std::min(*limit, memory_in_use(group)), std::min(*limit, least));
}

Figure quota_of(const Group& group) {
  std::ifstream text(group.folder + (group.is_unified ? "/cpu.max" : "/cpu.cfs_quota_us"));
  const Figure quota = figure_from(text);
  if (!quota) return std::nullopt;
  const Figure period = group.is_unified ? figure_from(text) : figure_in(group, "cpu.cfs_period_us");
  if (!period || *period == 0) return std::nullopt;
  return (*quota + *period - 1) / *period;
}

std::uint64_t free_in_machine() {
  std::ifstream file("/proc/meminfo");
  for (std::string word; file >> word;)
    if (std::uint64_t kilobytes = 0; word == "MemAvailable:" && file >> kilobytes) return kilobytes << 10;
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

std::uint64_t process_limit(decltype(RLIMIT_AS) resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur : no_limit;
}

}  // namespace

std::optional<std::uint64_t> memory_left_in_group(const std::string& root) {
  Figure left;
  for (const Group& group : groups_under("memory", root)) left = tighter(left, memory_left_in(group));
  return left;
}

std::optional<unsigned> processor_quota(const std::string& root) {
  Figure quota;
  for (const Group& group : groups_under("cpu", root)) quota = tighter(quota, quota_of(group));
  if (!quota) return std::nullopt;
  return static_cast<unsigned>(std::clamp<std::uint64_t>(*quota, 1, 1 << 16));
}

unsigned share_of_processors(unsigned processes, unsigned neighbours) {
  cpu_set_t mask;
  const unsigned allowed = sched_getaffinity(0, sizeof mask, &mask) == 0 ? static_cast<unsigned>(CPU_COUNT(&mask))
                                                                         : std::thread::hardware_concurrency();
  unsigned share = allowed / neighbours;
  if (const auto quota = processor_quota()) share = std::min(share, *quota / processes);
  return std::max(share, 1U);
}

unsigned core_count() {
  static const unsigned count = share_of_processors(1, 1);
  return count;
}

unsigned thread_count(const Options& options) { return options.threads != 0 ? options.threads : core_count(); }

std::uint64_t default_memory_limit() {
  static const std::uint64_t limit = std::min({free_in_machine(), memory_left_in_group().value_or(no_limit),
                                               process_limit(RLIMIT_AS), process_limit(RLIMIT_DATA)}) /
                                     4 * 3;
  return limit;
}

}  // namespace wend::detail
