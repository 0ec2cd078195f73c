#include "wend/runtime/workers.hpp"

#include <sched.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#ifdef WEND_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace wend::detail {
namespace {

// oneTBB is not built for ThreadSanitizer. So this file is left uninstrumented, and states the order that it ensures.
#ifdef WEND_THREAD_SANITIZER
void hand_over(void* token) { __tsan_release(token); }
void take_over(void* token) { __tsan_acquire(token); }
#else
void hand_over(void* /*token*/) {}
void take_over(void* /*token*/) {}
#endif

/// Each calling thread keeps its arena, because a search divides its work many times.
tbb::task_arena& arena_for(unsigned workers) {
  struct Team {
    explicit Team(unsigned count) : size(count), arena(static_cast<int>(count)) {
      if (count > core_count()) oversubscribed.emplace(tbb::global_control::max_allowed_parallelism, count);
    }
    unsigned size;
    std::optional<tbb::global_control> oversubscribed;
    tbb::task_arena arena;
  };
  thread_local std::unique_ptr<Team> team;
  if (!team || team->size < workers) team.reset(), team = std::make_unique<Team>(workers);
  return team->arena;
}

thread_local bool is_worker = false;

}  // namespace

unsigned core_count() {
  static const unsigned count = [] {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<unsigned>(CPU_COUNT(&cores))
                                                           : std::max(1U, std::thread::hardware_concurrency());
  }();
  return count;
}

void in_parallel(unsigned workers, Budget& budget, FunctionRef<void(unsigned)> work) {
  // A search within a search finds the threads already busy.
  if (workers <= 1 || is_worker) {
    for (unsigned worker = 0; worker < std::max(workers, 1U); ++worker) work(worker);
    return;
  }
  std::mutex mutex;
  std::exception_ptr first_failure;
  const auto guarded = [&](unsigned worker) {
    take_over(&workers);
    is_worker = true;
    try {
      work(worker);
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (!first_failure) first_failure = std::current_exception();
      budget.set_cancelled(true);
    }
    is_worker = false;
    hand_over(&first_failure);
  };
  hand_over(&workers);
  arena_for(workers).execute([&] {
    tbb::task_group group;
    for (unsigned worker = 1; worker < workers; ++worker) group.run([&guarded, worker] { guarded(worker); });
    guarded(0);
    group.wait();
  });
  take_over(&first_failure);
  if (!first_failure) return;
  budget.set_cancelled(false);
  std::rethrow_exception(first_failure);
}

}  // namespace wend::detail
