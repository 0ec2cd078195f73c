#include "wend/runtime/poll.hpp"

#include <pthread.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <thread>
#include <utility>

namespace wend::detail {

alignas(64) std::atomic<std::uint32_t> poll_requests = 0;

namespace {

constexpr std::uint32_t is_ticking = 1, one_timer = 2;

/// The living timers, above a bit that says whether the thread runs.
alignas(64) std::atomic<std::uint32_t> timers = 0;

/// Ends after a tick with no timer, so that many short searches share one thread and an idle program has none.
void* keep_ticking(void* /*unused*/) {
  for (std::uint32_t idle = is_ticking; !timers.compare_exchange_strong(idle, 0); idle = is_ticking) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    request_poll();
  }
  return nullptr;
}

/// If it cannot start, limits are still met as often as a `CountingPoller` polls.
void start_ticking() {
  [[maybe_unused]] static const int forgets_at_fork = pthread_atfork(nullptr, nullptr, [] { timers &= ~is_ticking; });
  // The thread inherits this mask, and so leaves signals to those that wait for them.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_attr_setstacksize(&attributes, 256 << 10);
  pthread_t thread{};
  if (pthread_create(&thread, &attributes, keep_ticking, nullptr) != 0) timers &= ~is_ticking;
  pthread_attr_destroy(&attributes);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

}  // namespace

void request_poll() { poll_requests.fetch_add(1, std::memory_order_release); }

PollTimer::PollTimer() {
  if ((timers.fetch_add(one_timer) & is_ticking) != 0) return;
  if ((timers.fetch_or(is_ticking) & is_ticking) == 0) start_ticking();
}

PollTimer::~PollTimer() { timers -= one_timer; }

void Poller::check_time() {
  answer_requests();
  if (budget_ != nullptr) budget_->check_time();
}

void CountingPoller::poll() {
  constexpr std::uint64_t fastest_pace = 1 << 16;
  answer_requests();
  const std::uint64_t generated = unreported();
  reported_ += generated;
  left_ = static_cast<std::int64_t>(stride_);
  budget_->spend(std::exchange(expanded_, 0) + std::exchange(expanded_apart_, 0), generated);
  const auto now = Budget::Clock::now();
  const auto gap = now - std::exchange(polled_, now);
  if (gap < std::chrono::microseconds(250))
    pace_ = std::min(4 * pace_, fastest_pace);
  else if (gap > std::chrono::milliseconds(4))
    pace_ = (pace_ + 1) / 2;
  // Polling just as the states run out makes that limit fall at the same place in every run.
  stride_ = std::min(pace_ - 1, budget_->states_left()) + 1;
  left_ = static_cast<std::int64_t>(stride_);
}

std::uint64_t HookTimer::nanoseconds() {
  const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
  return static_cast<std::uint64_t>(now.count());
}

}  // namespace wend::detail
