#include "wend/runtime/heartbeat.hpp"

#include <pthread.h>

#include <chrono>
#include <csignal>
#include <thread>

namespace wend::detail {

alignas(64) std::atomic<std::uint32_t> heartbeat = 0;

namespace {

constexpr std::uint32_t is_beating = 1, one_pacemaker = 2;

/// The living pacemakers, above a bit that says whether the thread runs.
alignas(64) std::atomic<std::uint32_t> pacing = 0;

/// Ends after a beat with no pacemaker, so that many short searches share one thread and an idle program has none.
void* keep_beating(void* /*unused*/) {
  for (std::uint32_t idle = is_beating; !pacing.compare_exchange_strong(idle, 0); idle = is_beating) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    beat();
  }
  return nullptr;
}

/// If it cannot start, limits are still met as often as a `Meter` polls.
void start_beating() {
  [[maybe_unused]] static const int forgets_at_fork = pthread_atfork(nullptr, nullptr, [] { pacing &= ~is_beating; });
  // The thread inherits this mask, and so leaves signals to those that wait for them.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_attr_setstacksize(&attributes, 256 << 10);
  pthread_t thread{};
  if (pthread_create(&thread, &attributes, keep_beating, nullptr) != 0) pacing &= ~is_beating;
  pthread_attr_destroy(&attributes);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

}  // namespace

Pacemaker::Pacemaker() {
  if ((pacing.fetch_add(one_pacemaker) & is_beating) != 0) return;
  if ((pacing.fetch_or(is_beating) & is_beating) == 0) start_beating();
}

Pacemaker::~Pacemaker() { pacing -= one_pacemaker; }

}  // namespace wend::detail
