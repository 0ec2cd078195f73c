#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <functional>
#include <optional>

#include "wend/runtime/function_ref.hpp"
#include "wend/runtime/heartbeat.hpp"
#include "wend/runtime/options.hpp"

namespace wend::detail {

/// Unwinds a search that must stop. It is no `std::exception`, so that a puzzle's own handlers let it pass.
struct LimitReached {
  Limit limit;
  std::uint64_t bytes_wanted = 0;  ///< At the memory limit, the total that the next step needed.
};

/// Unwinds a first attempt that has used its allowance, so that a heavier way can take over.
struct AllowanceSpent {};

/// The memory that searches use when no limit is given.
std::uint64_t default_memory_limit();

/// Stops every search in this process at its next poll. Safe in a signal handler.
void interrupt();
bool interrupted();

/// One search's limits, progress and cancellation. Every strategy polls it, from any thread.
class Budget {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Budget(const Options& options);
  /// For a trial beside the search that `whole` serves. It has its own statistics, may generate `states`, and may take
  /// `bytes` of the whole's memory. The whole's time limit and cancelling hold for it too.
  Budget(Budget& whole, std::uint64_t states, std::uint64_t bytes);
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;

  /// Records work, and throws `LimitReached` when the search must stop.
  void spend(std::uint64_t expanded, std::uint64_t generated);
  /// Throws `LimitReached` if the time is up or the search is cancelled. For work that generates no state.
  void check_time() const;
  /// Records work without stopping, for a search that is already unwinding.
  void record(std::uint64_t expanded, std::uint64_t generated) noexcept;
  void set_stored(std::uint64_t states) { stored_.store(states, std::memory_order_relaxed); }
  void add_stored(std::uint64_t states) { stored_.fetch_add(states, std::memory_order_relaxed); }
  /// For the time of a thread other than the one that made the budget.
  void add_cpu_seconds(double seconds) { helpers_seconds_.fetch_add(seconds, std::memory_order_relaxed); }

  /// Accounts for memory before it is allocated, and throws `LimitReached` if it would pass the limit.
  void charge(std::uint64_t bytes);
  void release(std::uint64_t bytes) noexcept;
  std::uint64_t memory_left() const { return max_memory_ - std::min(max_memory_, bytes_.load()); }

  /// Makes the other threads unwind at their next poll, or lets searching go on.
  void set_cancelled(bool cancelled) {
    cancelled_.store(cancelled);
    beat();
  }

  /// Throws `LimitReached`, and remembers that it did.
  [[noreturn]] void stop(Limit limit, std::uint64_t bytes_wanted = 0) const;
  /// Whether the search should be unwinding. If it is not, some handler has caught the limit, and work may be lost.
  bool has_stopped() const { return reached_ != Limit::none || generated_ > allowance_; }
  /// Throws again any limit that was reached.
  void rethrow_limit() const;
  /// Forgets that limit, for a search that begins afresh.
  void resume() { reached_ = Limit::none; }

  /// Runs `attempt`, and gives it up if it runs out of memory. True if it finished.
  bool within_memory(FunctionRef<void()> attempt);
  /// Runs `attempt`, and gives it up once it has generated `states`. True if it finished.
  bool within(std::uint64_t states, FunctionRef<void()> attempt);

  /// How many more states may be generated before `spend` throws.
  std::uint64_t states_left() const;
  /// Without the times, which take a call to the system.
  Stats counts() const { return {expanded_, generated_, stored_, peak_bytes_}; }
  Stats stats() const;

  /// Called a few times a second from whichever thread polls, one at a time.
  std::function<void(const Stats&)> on_progress;

  /// Called once the states generated reach `review_at`, from whichever thread polls, one at a time. It returns when to
  /// be called next, and what it throws unwinds the search.
  std::function<std::uint64_t()> on_review;
  std::atomic<std::uint64_t> review_at = ~std::uint64_t{0};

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
  struct Beat {
    void operator()() const noexcept { beat(); }
  };

  void review();
  /// Zero if the bytes are charged, and else the total that they would have made.
  std::uint64_t try_charge(std::uint64_t bytes);

  Budget* whole_ = nullptr;
  Clock::time_point began_ = Clock::now();
  clockid_t cpu_clock_{};
  double cpu_began_ = 0;
  std::atomic<double> helpers_seconds_ = 0;
  std::optional<Pacemaker> pacemaker_;
  std::stop_token cancel_;
  std::stop_callback<Beat> on_cancel_{cancel_, Beat()};
  double timeout_, setup_seconds_ = 0;
  std::uint64_t max_memory_, max_states_, allowance_ = ~std::uint64_t{0};
  bool in_setup_ = false;
  std::atomic<bool> cancelled_ = false, reporting_ = false, reviewing_ = false;
  mutable std::atomic<Limit> reached_ = Limit::none;
  mutable std::atomic<std::uint64_t> bytes_wanted_ = 0;
  std::atomic<double> next_report_;
  std::atomic<std::uint64_t> expanded_ = 0, generated_ = 0, stored_ = 0, bytes_ = 0, peak_bytes_ = 0;
};

/// The processor time that this thread has used.
double thread_seconds();

/// Stops a search at once, between two calls of a hook, however slow they are. It counts no states.
class Lookout {
 public:
  /// With no budget it does nothing.
  explicit Lookout(Budget* budget) : budget_(budget) {}

  void look() {
    if (pulse_.has_beaten()) [[unlikely]]
      check();
  }

 private:
  void check();

  Budget* budget_;
  Pulse pulse_;
};

/// One thread's tally, which polls the budget about every millisecond however fast the states come, and at once when
/// the search must stop.
class Meter {
 public:
  explicit Meter(Budget& budget) : budget_(budget) {}
  ~Meter() { budget_.record(expanded_, generated_); }
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;

  void count(std::uint64_t expanded, std::uint64_t generated) {
    expanded_ += expanded;
    generated_ += generated;
    if (expanded_ + generated_ >= stride_ || pulse_.has_beaten()) [[unlikely]]
      poll();
  }
  /// Does not poll, so it is for a state that was just counted as generated.
  void count_expanded() { ++expanded_; }
  void poll();
  std::uint64_t generated() const { return reported_ + generated_; }

 private:
  Budget& budget_;
  std::uint64_t expanded_ = 0, generated_ = 0, reported_ = 0, stride_ = 1, pace_ = 1;
  Pulse pulse_;
  Budget::Clock::time_point polled_ = Budget::Clock::now();
};

}  // namespace wend::detail
