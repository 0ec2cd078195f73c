#pragma once

#include <atomic>
#include <thread>

namespace wend::detail {

/// For sections of a few microseconds, where sleeping and waking would cost more than the wait.
class SpinLock {
 public:
  bool try_lock() { return !held_.load(std::memory_order_relaxed) && !held_.exchange(true, std::memory_order_acquire); }
  void lock() {
    for (unsigned tries = 0; !try_lock(); ++tries)
      if (tries > 4096) std::this_thread::yield();
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> held_ = false;
};

}  // namespace wend::detail
