#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <functional>
#include <limits>
#include <optional>

#include "wend/runtime/function_ref.hpp"
#include "wend/runtime/options.hpp"

namespace wend::detail {

/// Unwinds a search that must stop. It is no `std::exception`, so that a puzzle's own handlers let it pass.
struct LimitReached {
  Limit limit;
  std::uint64_t bytes_wanted = 0;  ///< At the memory limit, the total that the next step needed.
};

inline constexpr std::uint64_t no_limit = ~std::uint64_t{0};

/// The memory that searches use when no limit is given.
std::uint64_t default_memory_limit();

/// Stops every search in this process at its next poll. Safe in a signal handler.
void interrupt();
bool interrupted();

/// Makes every loop poll its budget at once. Safe in a signal handler.
void request_poll();

/// While one lives, a poll is requested every 20 ms.
class PollTimer {
 public:
  PollTimer();
  ~PollTimer();
  PollTimer(const PollTimer&) = delete;
  PollTimer& operator=(const PollTimer&) = delete;
};

/// The most that may be used of a budget.
struct Quota {
  std::uint64_t states = no_limit, bytes = no_limit;
  double seconds = std::numeric_limits<double>::infinity();
  bool is_counted = true;  ///< Its states are among those that the whole reports and limits.
};

/// One search's limits, progress and cancellation. Every strategy polls it, from any thread.
class Budget {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Budget(const Options& options);
  /// A part of `whole`, for a `Trial`. What it uses is charged to both, and the limits of both hold.
  Budget(Budget& whole, const Quota& quota);
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;

  /// Records work, and throws `LimitReached` when the search must stop.
  void spend(std::uint64_t expanded, std::uint64_t generated);
  /// Throws `LimitReached` if the time is up or the search is cancelled. For work that generates no state.
  void check_time() const;
  /// Records work without stopping, for a search that is already unwinding.
  void record(std::uint64_t expanded, std::uint64_t generated) noexcept;
  void set_stored(std::uint64_t states);
  void add_stored(std::uint64_t states);
  /// A thread other than the one that made the budget calls the first before its work, and the second after it.
  static void begin_helping();
  void count_helpers_time() const;

  /// Accounts for memory before it is allocated, and throws `LimitReached` if it would pass the limit.
  void charge(std::uint64_t bytes);
  void release(std::uint64_t bytes) noexcept;

  std::uint64_t memory_left() const;
  double seconds_left() const;
  /// How many more states may be generated before `spend` throws or pauses.
  std::uint64_t states_left() const;

  /// Makes the other threads unwind at their next poll, or lets searching go on.
  void set_cancelled(bool cancelled) {
    cancelled_.store(cancelled);
    request_poll();
  }

  /// Throws `LimitReached`, and remembers that it did.
  [[noreturn]] void stop(Limit limit, std::uint64_t bytes_wanted = 0) const;
  /// Whether the search should be unwinding. If it is not, some handler has caught the limit, and work may be lost.
  bool has_stopped() const { return reached_ != Limit::none || (whole_ != nullptr && whole_->has_stopped()); }
  /// Throws again any limit that was reached.
  void rethrow_limit() const;
  /// Forgets that limit, for a search that begins afresh.
  void resume() { reached_ = Limit::none; }

  /// Runs `attempt`, and gives it up if it runs out of memory. True if it finished.
  bool within_memory(FunctionRef<void()> attempt);

  /// Of this part alone, and without the times, which take a call to the system.
  Stats counts() const { return {expanded_, generated_, stored_, peak_bytes_}; }
  /// Of the whole search.
  Stats stats() const;

  /// Called a few times a second from whichever thread polls, one at a time. The parts of a budget share it.
  std::function<void(const Stats&)>& on_progress() { return root_->on_progress_; }

  /// Hands control to whoever is running this search a step at a time, if anyone is; see `Trial::advance`.
  void pause();

  /// While one lives, work counts as set-up and not as states.
  class Setup {
   public:
    explicit Setup(Budget& budget);
    ~Setup();
    Setup(const Setup&) = delete;
    Setup& operator=(const Setup&) = delete;

   private:
    Budget& budget_;
    Clock::time_point began_ = Clock::now();
    std::uint64_t stored_;
  };

 private:
  friend class Trial;

  struct RequestPoll {
    void operator()() const noexcept { request_poll(); }
  };

  /// The budget whose states include those of this one, if any.
  Budget* counting_whole() const { return quota_.is_counted ? whole_ : nullptr; }
  void check_states() const;
  void check_cpu_time() const;
  double cpu_seconds() const;
  void report_progress();
  /// Zero if the bytes are charged, and else the total that they would have made.
  std::uint64_t try_charge(std::uint64_t bytes);

  Budget *whole_ = nullptr, *root_ = this;
  Quota quota_;
  Clock::time_point began_ = Clock::now();
  std::optional<PollTimer> timer_;
  std::stop_token cancel_;
  std::stop_callback<RequestPoll> on_cancel_{cancel_, RequestPoll()};
  bool in_setup_ = false;
  std::atomic<bool> cancelled_ = false;
  mutable std::atomic<Limit> reached_ = Limit::none;
  mutable std::atomic<std::uint64_t> bytes_wanted_ = 0;
  std::atomic<std::uint64_t> expanded_ = 0, generated_ = 0, stored_ = 0, bytes_ = 0, peak_bytes_ = 0;
  std::atomic<std::uint64_t> pause_at_ = no_limit;  // In states generated.
  std::function<void()> on_pause_;

  // Only the root's are used.
  clockid_t cpu_clock_{};
  double cpu_began_ = 0, setup_seconds_ = 0;
  std::optional<double> most_cpu_seconds_;
  std::atomic<double> helpers_seconds_ = 0, next_report_ = 0;
  std::atomic<bool> reporting_ = false;
  std::function<void(const Stats&)> on_progress_;
};

/// The processor time that this thread has used.
double thread_seconds();

}  // namespace wend::detail
