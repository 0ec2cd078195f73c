#include "wend/runtime/hook_timer.hpp"

#include <chrono>

namespace wend::detail {

std::uint64_t HookTimer::nanoseconds() {
  const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
  return static_cast<std::uint64_t>(now.count());
}

}  // namespace wend::detail
