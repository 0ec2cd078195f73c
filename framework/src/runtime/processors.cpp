#include "processors.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>

#include "control_groups.hpp"
#include "wend/runtime/workers.hpp"

namespace wend::detail {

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

}  // namespace wend::detail
