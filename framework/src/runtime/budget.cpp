#include "wend/runtime/budget.hpp"

#include <pthread.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace wend {

const char* name(Status status) {
  constexpr const char* names[] = {"solved", "unsolvable", "limit"};
  return names[static_cast<std::size_t>(status)];
}

const char* name(Limit limit) {
  constexpr const char* names[] = {"none",     "memory",    "time",      "states", "depth",   "solutions",
                                   "observer", "interrupt", "cancelled", "width",  "strategy"};
  return names[static_cast<std::size_t>(limit)];
}

namespace detail {
namespace {

constexpr std::uint64_t no_limit = ~std::uint64_t{0};
constexpr double report_period = 0.2;

std::atomic<bool> interrupt_requested = false;

double seconds_since(Budget::Clock::time_point then) {
  return std::chrono::duration<double>(Budget::Clock::now() - then).count();
}

double seconds_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

/// Asking for processor time costs as much as a very small search, so for this long a thread is taken to keep running.
constexpr double unbroken_seconds = 200e-6;

double estimated_thread_seconds(Budget::Clock::time_point now) {
  thread_local Budget::Clock::time_point asked;
  thread_local double answer = 0;
  const double age = std::chrono::duration<double>(now - asked).count();
  if (age < unbroken_seconds) return answer + age;
  asked = now;
  answer = thread_seconds();
  return answer;
}

}  // namespace

double thread_seconds() { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }

void interrupt() {
  interrupt_requested.store(true);
  beat();
}

bool interrupted() { return interrupt_requested.load(std::memory_order_relaxed); }

Budget::Budget(const Options& options)
    : cancel_(options.cancel),
      timeout_(options.timeout ? options.timeout->count() : std::numeric_limits<double>::infinity()),
      max_memory_(options.max_memory ? *options.max_memory : default_memory_limit()),
      max_states_(options.max_states.value_or(no_limit)),
      next_report_(report_period) {
  pthread_getcpuclockid(pthread_self(), &cpu_clock_);
  cpu_began_ = estimated_thread_seconds(began_);
  if (options.timeout) pacemaker_.emplace();
}

Budget::Budget(Budget& whole, std::uint64_t states, std::uint64_t bytes)
    : Budget(Options{.max_memory = bytes, .max_states = states}) {
  whole_ = &whole;
}

void Budget::stop(Limit limit, std::uint64_t bytes_wanted) const {
  bytes_wanted_ = bytes_wanted;
  reached_ = limit;
  throw LimitReached{limit, bytes_wanted};
}

void Budget::rethrow_limit() const {
  if (const Limit limit = reached_; limit != Limit::none) throw LimitReached{limit, bytes_wanted_};
}

void Budget::check_time() const {
  if (interrupted()) stop(Limit::interrupt);
  if (cancel_.stop_requested()) stop(Limit::cancelled);
  if (cancelled_.load(std::memory_order_relaxed)) throw LimitReached{Limit::none};
  if (pacemaker_ && seconds_since(began_) > timeout_) stop(Limit::time);
  if (whole_ != nullptr) whole_->check_time();
}

void Budget::review() {
  if (reviewing_.exchange(true)) return;
  struct Done {
    std::atomic<bool>& flag;
    ~Done() { flag = false; }
  } const done{reviewing_};
  // No other thread begins a review after one has thrown.
  if (generated_ < review_at) return;
  review_at = no_limit;
  review_at = on_review();
}

void Budget::record(std::uint64_t expanded, std::uint64_t generated) noexcept {
  if (in_setup_) return;
  expanded_.fetch_add(expanded, std::memory_order_relaxed);
  generated_.fetch_add(generated, std::memory_order_relaxed);
}

void Budget::spend(std::uint64_t expanded, std::uint64_t generated) {
  record(expanded, generated);
  const std::uint64_t total = generated_.load(std::memory_order_relaxed);
  if (total > max_states_) stop(Limit::states);
  if (total > allowance_) throw AllowanceSpent{};
  check_time();
  if (total >= review_at.load(std::memory_order_relaxed)) review();
  if (!on_progress) return;
  const double elapsed = seconds_since(began_);
  if (elapsed > next_report_.load(std::memory_order_relaxed) && !reporting_.exchange(true)) {
    next_report_ = elapsed + report_period;
    on_progress(stats());
    reporting_ = false;
  }
}

bool Budget::within_memory(FunctionRef<void()> attempt) {
  try {
    attempt();
    rethrow_limit();
  } catch (const LimitReached& reached) {
    if (reached.limit != Limit::memory) throw;
    resume();
    return false;
  }
  return true;
}

bool Budget::within(std::uint64_t states, FunctionRef<void()> attempt) {
  struct Restore {
    std::uint64_t &slot, value;
    ~Restore() { slot = value; }
  } const restore{allowance_, allowance_};
  allowance_ = std::min(allowance_, generated_ + states);
  try {
    attempt();
  } catch (const AllowanceSpent&) {
    if (generated_ > restore.value) throw;
    return false;
  }
  return true;
}

std::uint64_t Budget::states_left() const {
  const std::uint64_t most = std::min({max_states_, allowance_, review_at.load(std::memory_order_relaxed) - 1});
  return most - std::min(most, generated_.load(std::memory_order_relaxed));
}

void Budget::charge(std::uint64_t bytes) {
  if (const std::uint64_t wanted = try_charge(bytes); wanted != 0) stop(Limit::memory, wanted);
}

std::uint64_t Budget::try_charge(std::uint64_t bytes) {
  if (bytes > max_memory_) return std::max(bytes, bytes + bytes_);
  const std::uint64_t total = bytes_.fetch_add(bytes, std::memory_order_relaxed) + bytes;
  const std::uint64_t wanted = total > max_memory_ ? total : whole_ != nullptr ? whole_->try_charge(bytes) : 0;
  if (wanted != 0) {
    bytes_ -= bytes;
    return wanted;
  }
  for (std::uint64_t peak = peak_bytes_.load(std::memory_order_relaxed);
       peak < total && !peak_bytes_.compare_exchange_weak(peak, total);) {
  }
  return 0;
}

void Budget::release(std::uint64_t bytes) noexcept {
  bytes_.fetch_sub(bytes, std::memory_order_relaxed);
  if (whole_ != nullptr) whole_->release(bytes);
}

Stats Budget::stats() const {
  const double seconds = seconds_since(began_);
  const double own = seconds < unbroken_seconds ? seconds : std::max(seconds_on(cpu_clock_) - cpu_began_, 0.0);
  return {expanded_, generated_, stored_, peak_bytes_, seconds, setup_seconds_, own + helpers_seconds_};
}

Budget::Setup::Setup(Budget& budget) : budget_(budget), stored_(budget.stored_) { budget.in_setup_ = true; }

Budget::Setup::~Setup() {
  budget_.in_setup_ = false;
  budget_.stored_ = stored_;
  budget_.setup_seconds_ += seconds_since(began_);
}

void Lookout::check() {
  pulse_.reset();
  if (budget_ != nullptr) budget_->check_time();
}

void Meter::poll() {
  constexpr std::uint64_t fastest_pace = 1 << 16;
  pulse_.reset();
  reported_ += generated_;
  budget_.spend(std::exchange(expanded_, 0), std::exchange(generated_, 0));
  const auto now = Budget::Clock::now();
  const auto gap = now - std::exchange(polled_, now);
  if (gap < std::chrono::microseconds(250))
    pace_ = std::min(4 * pace_, fastest_pace);
  else if (gap > std::chrono::milliseconds(4))
    pace_ = (pace_ + 1) / 2;
  // Polling just as the states run out makes that limit fall at the same place in every run.
  stride_ = std::min(pace_ - 1, budget_.states_left()) + 1;
}

}  // namespace detail
}  // namespace wend
