#include <malloc.h>
#include <unistd.h>

#include <algorithm>

#include "child_process.hpp"
#include "instance_source.hpp"
#include "wend/runtime/budget.hpp"

namespace wend::cli {
namespace {

/// A process cannot grow by more than a few megabytes in this time.
constexpr std::chrono::milliseconds fresh_for(1);

/// So much of an instance lies within the 16 MB that the process may have beyond its limit.
constexpr std::uint64_t uncharged_bytes = 4 << 20;

std::uint64_t excess(std::uint64_t amount, std::uint64_t allowed) { return amount - std::min(amount, allowed); }

/// Gives freed memory back, which would otherwise count as held, or be used again unseen.
void return_freed_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace

Options ReadingCost::taken_from(Options options) const {
  if (options.max_memory) *options.max_memory = excess(*options.max_memory, bytes);
  if (options.timeout) *options.timeout -= std::min(time, *options.timeout);
  if (options.cpu_timeout) *options.cpu_timeout -= std::min(cpu_time, *options.cpu_timeout);
  return options;
}

/// How much the process has grown since `begin`.
std::uint64_t ReadingLimits::measure() {
  if (const Clock::time_point now = Clock::now(); now - measured_ > fresh_for) {
    resident_ = resident_bytes_of(getpid());
    measured_ = now;
  }
  return excess(resident_, resident_before_ + uncharged_bytes);
}

void ReadingLimits::require_room(std::uint64_t bytes) const {
  if (bytes != 0 && bytes >= (limits_.max_memory ? *limits_.max_memory : detail::default_memory_limit()))
    throw detail::LimitReached{Limit::memory, bytes};
}

void ReadingLimits::begin() {
  if (held_ != 0 || has_polled_) {
    return_freed_memory();
    measured_ = {};
  }
  has_polled_ = false;
  measure();
  resident_before_ = resident_;
  began_ = Clock::now();
  if (limits_.cpu_timeout) cpu_began_ = detail::thread_seconds();
}

ReadingCost ReadingLimits::checked_time() const {
  ReadingCost spent{.time = Clock::now() - began_};
  if (limits_.cpu_timeout) spent.cpu_time = std::chrono::duration<double>(detail::thread_seconds() - cpu_began_);
  const bool is_up = (limits_.timeout && spent.time >= *limits_.timeout) ||
                     (limits_.cpu_timeout && spent.cpu_time >= *limits_.cpu_timeout);
  if (has_polled_ && is_up) throw detail::LimitReached{Limit::time};
  return spent;
}

void ReadingLimits::note_wait(Clock::time_point until) {
  if (!has_polled_) began_ = std::max(began_, until);
}

void ReadingLimits::poll(std::uint64_t bytes_wanted) {
  if (detail::interrupted()) throw detail::LimitReached{Limit::interrupt};
  has_polled_ = true;
  checked_time();
  measure();
  require_room(excess(resident_ + bytes_wanted, resident_before_ + uncharged_bytes));
}

ReadingCost ReadingLimits::end(bool keeps_earlier) {
  std::uint64_t growth = measure();
  if (growth != 0) {
    return_freed_memory();
    measured_ = {};
    growth = measure();
  }
  held_ = std::max(growth, keeps_earlier ? held_ : 0);
  require_room(held_);
  ReadingCost spent = checked_time();
  spent.bytes = held_;
  return spent;
}

}  // namespace wend::cli
