#include "wend/runtime/workers.hpp"

#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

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

/// How many threads an eighth of the address space holds, where that is limited.
unsigned threads_with_room(unsigned wanted, std::size_t stack_size) {
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    // Each further heap would reserve 64 MB of it.
    mallopt(M_ARENA_MAX, 1);
    wanted = static_cast<unsigned>(std::min<rlim_t>(wanted, 1 + limit.rlim_cur / 8 / stack_size));
  }
  return wanted;
}

/// oneTBB ends the process when it cannot start a thread, so plain ones are tried first. The count includes this one.
unsigned threads_that_start(unsigned wanted) {
  const std::size_t stack_size = tbb::global_control::active_value(tbb::global_control::thread_stack_size);
  wanted = threads_with_room(wanted, stack_size);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_size);
  const auto wait_at_gate = [](void* gate) -> void* {
    const std::lock_guard pass(*static_cast<std::mutex*>(gate));
    return nullptr;
  };
  std::vector<pthread_t> started;
  started.reserve(wanted);
  std::mutex gate;
  gate.lock();
  pthread_t thread{};
  while (started.size() + 1 < wanted && pthread_create(&thread, &attributes, wait_at_gate, &gate) == 0)
    started.push_back(thread);
  gate.unlock();
  for (const pthread_t waiting : started) pthread_join(waiting, nullptr);
  pthread_attr_destroy(&attributes);
  const auto others = static_cast<unsigned>(started.size());
  // At a limit, some room is left for whatever else the program starts.
  return 1 + (others + 1 == wanted ? others : others / 2);
}

/// Each calling thread keeps its arena, because a search divides its work many times. Workers beyond its threads take
/// turns.
tbb::task_arena& arena_for(unsigned workers) {
  struct Team {
    explicit Team(unsigned count) : size(count), threads(threads_that_start(count)), arena(static_cast<int>(threads)) {
      if (threads > core_count() || threads < count)
        limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }
    unsigned size, threads;
    std::optional<tbb::global_control> limit;
    tbb::task_arena arena;
  };
  thread_local std::unique_ptr<Team> team;
  if (!team || team->size < workers) {
    team.reset();
    team = std::make_unique<Team>(workers);
  }
  return team->arena;
}

thread_local bool is_worker = false;

}  // namespace

void in_parallel(unsigned workers, Budget& budget, FunctionRef<void(unsigned)> work) {
  // A search within a search finds the threads already busy.
  if (workers <= 1 || is_worker) {
    for (unsigned worker = 0; worker < std::max(workers, 1U); ++worker) work(worker);
    return;
  }
  std::mutex mutex;
  std::exception_ptr first_failure;
  const std::thread::id caller = std::this_thread::get_id();
  const auto guarded = [&](unsigned worker) {
    ensure_signal_stack();
    take_over(&workers);
    const bool is_helper = std::this_thread::get_id() != caller;
    if (is_helper) Budget::begin_helping();
    is_worker = true;
    try {
      work(worker);
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (!first_failure) first_failure = std::current_exception();
      budget.set_cancelled(true);
    }
    is_worker = false;
    if (is_helper) budget.count_helpers_time();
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
