#pragma once

// How a loop heeds its budget without reading a clock at every step.

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "wend/runtime/budget.hpp"

namespace wend::detail {

/// Rises whenever a search may have to stop: at Ctrl-C, when one is cancelled, and many times a second while any has
/// a time limit. Reading it costs far less than reading a clock, so a loop can do so between any two calls of a hook.
extern std::atomic<std::uint32_t> poll_requests;

/// Stops a search at once, between two calls of a hook, however slow they are. It counts no states.
class Poller {
 public:
  /// With no budget it does nothing.
  explicit Poller(Budget* budget) : budget_(budget) {}

  void poll_if_due() {
    if (is_due()) [[unlikely]]
      check_time();
  }

 protected:
  bool is_due() const { return poll_requests.load(std::memory_order_relaxed) != seen_; }
  void answer_requests() { seen_ = poll_requests.load(std::memory_order_acquire); }

  Budget* budget_;

 private:
  void check_time();

  // It begins out of date, since the reason to stop may be older than the loop.
  std::uint32_t seen_ = poll_requests.load(std::memory_order_relaxed) - 1;
};

/// One thread's count of states. It polls about every millisecond however fast they come, and at once on request.
class CountingPoller : private Poller {
 public:
  explicit CountingPoller(Budget& budget) : Poller(&budget) {}
  ~CountingPoller() { budget_->record(expanded_ + expanded_apart_, unreported()); }
  CountingPoller(const CountingPoller&) = delete;
  CountingPoller& operator=(const CountingPoller&) = delete;

  void count(std::uint64_t expanded, std::uint64_t generated) {
    expanded_ += expanded;
    left_ -= static_cast<std::int64_t>(expanded + generated);
    if (left_ <= 0 || is_due()) [[unlikely]]
      poll();
  }
  /// Does not poll, so it is for a state that was just counted as generated.
  void count_expanded() { ++expanded_apart_; }
  void poll();
  /// How many more may be generated before a limit or a pause.
  std::uint64_t states_left() const { return budget_->states_left() - std::min(unreported(), budget_->states_left()); }
  std::uint64_t generated() const { return reported_ + unreported(); }

 private:
  /// Of the states that were generated.
  std::uint64_t unreported() const { return stride_ - static_cast<std::uint64_t>(left_) - expanded_; }

  std::uint64_t expanded_ = 0, reported_ = 0, stride_ = 1, pace_ = 1;
  std::int64_t left_ = 1;             ///< Of the stride, for states of both kinds.
  std::uint64_t expanded_apart_ = 0;  ///< These take nothing from the stride.
  Budget::Clock::time_point polled_ = Budget::Clock::now();
};

/// Times some calls of a hook, to learn whether a loop over them may go without a look at the limits.
class HookTimer {
 public:
  explicit HookTimer(std::size_t calls) : calls_(calls), began_(calls < fewest_calls ? 0 : nanoseconds()) {}

  /// Leaves `is_quick` as it is if the calls were too few to tell.
  void judge(bool& is_quick) const {
    if (calls_ >= fewest_calls) is_quick = nanoseconds() - began_ < most_nanoseconds * calls_;
  }

 private:
  static constexpr std::uint64_t fewest_calls = 64, most_nanoseconds = 100;

  static std::uint64_t nanoseconds();

  std::uint64_t calls_, began_;
};

}  // namespace wend::detail
