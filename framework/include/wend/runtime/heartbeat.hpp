#pragma once

#include <atomic>
#include <cstdint>

namespace wend::detail {

/// Changes whenever a search may have to stop: at Ctrl-C, when one is cancelled, and many times a second while any has
/// a time limit. Reading it costs far less than reading a clock, so a loop can do so between any two calls of a hook.
extern std::atomic<std::uint32_t> heartbeat;

/// Safe in a signal handler.
inline void beat() { heartbeat.fetch_add(1, std::memory_order_release); }

/// The heartbeat goes on while one of these lives.
class Pacemaker {
 public:
  Pacemaker();
  ~Pacemaker();
  Pacemaker(const Pacemaker&) = delete;
  Pacemaker& operator=(const Pacemaker&) = delete;
};

/// Tells one loop when the heartbeat has changed.
class Pulse {
 public:
  bool has_beaten() const { return heartbeat.load(std::memory_order_relaxed) != seen_; }
  void reset() { seen_ = heartbeat.load(std::memory_order_acquire); }

 private:
  // It begins out of date, since the reason to stop may be older than the loop.
  std::uint32_t seen_ = heartbeat.load(std::memory_order_relaxed) - 1;
};

}  // namespace wend::detail
