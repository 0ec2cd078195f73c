#include "wend/runtime/budget.hpp"

#include <pthread.h>

#include <algorithm>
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

std::optional<std::chrono::duration<double>> Options::time_limit() const {
  if (timeout && cpu_timeout) return std::min(*timeout, *cpu_timeout);
  return timeout ? timeout : cpu_timeout;
}

namespace detail {
namespace {

constexpr double report_period = 0.2;

std::atomic<bool> interrupt_requested = false;

/// A helper's processor time up to this has been added to its budget.
thread_local double helper_counted_to = 0;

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
  request_poll();
}

bool interrupted() { return interrupt_requested.load(std::memory_order_relaxed); }

Budget::Budget(const Options& options)
    : quota_{.states = options.max_states.value_or(no_limit),
             .bytes = options.max_memory ? *options.max_memory : default_memory_limit()},
      cancel_(options.cancel),
      next_report_(report_period) {
  pthread_getcpuclockid(pthread_self(), &cpu_clock_);
  cpu_began_ = estimated_thread_seconds(began_);
  if (options.timeout) quota_.seconds = options.timeout->count();
  if (options.cpu_timeout) most_cpu_seconds_ = options.cpu_timeout->count();
  if (options.time_limit()) timer_.emplace();
}

Budget::Budget(Budget& whole, const Quota& quota) : whole_(&whole), root_(whole.root_), quota_(quota) {
  if (quota.seconds != Quota().seconds) timer_.emplace();
}

void Budget::stop(Limit limit, std::uint64_t bytes_wanted) const {
  bytes_wanted_ = bytes_wanted;
  reached_ = limit;
  throw LimitReached{limit, bytes_wanted};
}

void Budget::rethrow_limit() const {
  if (whole_ != nullptr) whole_->rethrow_limit();
  if (const Limit limit = reached_; limit != Limit::none) throw LimitReached{limit, bytes_wanted_};
}

void Budget::check_time() const {
  if (whole_ != nullptr) whole_->check_time();
  if (interrupted()) stop(Limit::interrupt);
  if (cancel_.stop_requested()) stop(Limit::cancelled);
  if (cancelled_.load(std::memory_order_relaxed)) throw LimitReached{Limit::none};
  if (timer_ && seconds_since(began_) > quota_.seconds) stop(Limit::time);
  if (most_cpu_seconds_) check_cpu_time();
}

void Budget::check_cpu_time() const {
  // Unlike the clock, processor time takes a call to the system.
  thread_local Clock::time_point asked;
  const Clock::time_point now = Clock::now();
  if (now - asked < std::chrono::milliseconds(1)) return;
  asked = now;
  clockid_t own_clock{};
  pthread_getcpuclockid(pthread_self(), &own_clock);
  if (own_clock != cpu_clock_) count_helpers_time();
  if (cpu_seconds() > *most_cpu_seconds_) stop(Limit::time);
}

void Budget::begin_helping() { helper_counted_to = thread_seconds(); }

void Budget::count_helpers_time() const {
  const double before = std::exchange(helper_counted_to, thread_seconds());
  root_->helpers_seconds_.fetch_add(helper_counted_to - before, std::memory_order_relaxed);
}

double Budget::cpu_seconds() const { return std::max(seconds_on(cpu_clock_) - cpu_began_, 0.0) + helpers_seconds_; }

void Budget::check_states() const {
  if (const Budget* const whole = counting_whole()) whole->check_states();
  if (generated_.load(std::memory_order_relaxed) > quota_.states) stop(Limit::states);
}

void Budget::record(std::uint64_t expanded, std::uint64_t generated) noexcept {
  for (Budget* budget = this; budget != nullptr && !budget->in_setup_; budget = budget->counting_whole()) {
    budget->expanded_.fetch_add(expanded, std::memory_order_relaxed);
    budget->generated_.fetch_add(generated, std::memory_order_relaxed);
  }
}

void Budget::set_stored(std::uint64_t states) {
  for (Budget* budget = this; budget != nullptr; budget = budget->counting_whole())
    budget->stored_.store(states, std::memory_order_relaxed);
}

void Budget::add_stored(std::uint64_t states) {
  stored_.fetch_add(states, std::memory_order_relaxed);
  if (Budget* const whole = counting_whole()) whole->set_stored(stored_.load(std::memory_order_relaxed));
}

void Budget::spend(std::uint64_t expanded, std::uint64_t generated) {
  record(expanded, generated);
  check_states();
  check_time();
  for (Budget* budget = this; budget != nullptr; budget = budget->counting_whole())
    if (budget->generated_.load(std::memory_order_relaxed) >= budget->pause_at_) budget->on_pause_();
  if (root_->on_progress_) root_->report_progress();
}

void Budget::pause() {
  if (on_pause_) return on_pause_();
  if (whole_ != nullptr) whole_->pause();
}

void Budget::report_progress() {
  const double elapsed = seconds_since(began_);
  if (elapsed <= next_report_.load(std::memory_order_relaxed) || reporting_.exchange(true)) return;
  next_report_ = elapsed + report_period;
  on_progress_(stats());
  reporting_ = false;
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

std::uint64_t Budget::memory_left() const {
  const std::uint64_t own = quota_.bytes - std::min(quota_.bytes, bytes_.load());
  return whole_ == nullptr ? own : std::min(own, whole_->memory_left());
}

double Budget::seconds_left() const {
  const double own = timer_ ? std::max(quota_.seconds - seconds_since(began_), 0.0) : quota_.seconds;
  if (whole_ != nullptr) return std::min(own, whole_->seconds_left());
  return most_cpu_seconds_ ? std::clamp(*most_cpu_seconds_ - cpu_seconds(), 0.0, own) : own;
}

std::uint64_t Budget::states_left() const {
  const std::uint64_t generated = generated_.load(std::memory_order_relaxed), pause_at = pause_at_;
  // Only one thread pauses, and the others must not slow down while they wait for it.
  const std::uint64_t most = generated < pause_at ? std::min(quota_.states, pause_at - 1) : quota_.states;
  const std::uint64_t own = most - std::min(most, generated);
  return counting_whole() == nullptr ? own : std::min(own, whole_->states_left());
}

void Budget::charge(std::uint64_t bytes) {
  if (const std::uint64_t wanted = try_charge(bytes); wanted != 0) stop(Limit::memory, wanted);
}

std::uint64_t Budget::try_charge(std::uint64_t bytes) {
  if (quota_.bytes == no_limit && whole_ != nullptr) return whole_->try_charge(bytes);
  if (bytes > quota_.bytes) return std::max(bytes, bytes + bytes_);
  const std::uint64_t total = bytes_.fetch_add(bytes, std::memory_order_relaxed) + bytes;
  const std::uint64_t wanted = total > quota_.bytes ? total : whole_ != nullptr ? whole_->try_charge(bytes) : 0;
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
  if (quota_.bytes != no_limit || whole_ == nullptr) bytes_.fetch_sub(bytes, std::memory_order_relaxed);
  if (whole_ != nullptr) whole_->release(bytes);
}

Stats Budget::stats() const {
  if (whole_ != nullptr) return root_->stats();
  const double seconds = seconds_since(began_);
  const double cpu = seconds < unbroken_seconds ? seconds + helpers_seconds_ : cpu_seconds();
  return {expanded_, generated_, stored_, peak_bytes_, seconds, setup_seconds_, cpu};
}

Budget::Setup::Setup(Budget& budget) : budget_(budget), stored_(budget.stored_) { budget.in_setup_ = true; }

Budget::Setup::~Setup() {
  budget_.in_setup_ = false;
  budget_.set_stored(stored_);
  budget_.root_->setup_seconds_ += seconds_since(began_);
}

}  // namespace detail
}  // namespace wend
