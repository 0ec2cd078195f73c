#include "wend/runtime/call_stack.hpp"

#include <sys/mman.h>
#include <ucontext.h>

#include <exception>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define WEND_ADDRESS_SANITIZER
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define WEND_ADDRESS_SANITIZER
#endif
#ifdef WEND_ADDRESS_SANITIZER
#include <sanitizer/common_interface_defs.h>
#endif

namespace wend::detail {
namespace {

// A segment, from its lowest address:   guard | margin | the search's own frames
//
// The margin is what one level of the search, with the puzzle's rules, may use after the last test: as much as a whole
// thread has. It costs nothing until it is touched. The guard makes a hook that passes it crash, and not overwrite.
constexpr std::size_t guard = 1 << 20, margin = 8 << 20;

struct Call {
  FunctionRef<void()> body;
  std::exception_ptr failure{};
  const void* caller_bottom = nullptr;
  std::size_t caller_size = 0;
};
thread_local Call* starting = nullptr;

// AddressSanitizer has to be told of each change of stack.
void leave_stack([[maybe_unused]] void** fake, [[maybe_unused]] const void* bottom, [[maybe_unused]] std::size_t size) {
#ifdef WEND_ADDRESS_SANITIZER
  __sanitizer_start_switch_fiber(fake, bottom, size);
#endif
}
void arrive_on_stack([[maybe_unused]] void* fake, [[maybe_unused]] const void** bottom,
                     [[maybe_unused]] std::size_t* size) {
#ifdef WEND_ADDRESS_SANITIZER
  __sanitizer_finish_switch_fiber(fake, bottom, size);
#endif
}

void run_on_new_stack() {
  Call& call = *starting;
  arrive_on_stack(nullptr, &call.caller_bottom, &call.caller_size);
  try {
    call.body();
  } catch (...) {
    call.failure = std::current_exception();
  }
  leave_stack(nullptr, call.caller_bottom, call.caller_size);
}

}  // namespace

CallStack::CallStack(Budget& budget) : floor_(here() - borrowed), charge_(budget) {}

CallStack::~CallStack() {
  for (const std::span<char> segment : segments_) munmap(segment.data(), segment.size());
}

void CallStack::add_segment() {
  const std::size_t frames = std::size_t{1 << 20} * std::min<std::size_t>(1 + segments_.size(), 64);
  const std::size_t size = guard + margin + frames;
  segments_.reserve(segments_.size() + 1);
  charge_.add(frames);
  constexpr int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK;
  void* const data = mmap(nullptr, size, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (data == MAP_FAILED) throw LimitReached{Limit::memory};
  segments_.emplace_back(static_cast<char*>(data), size);
  madvise(data, size, MADV_NOHUGEPAGE);
  mprotect(data, guard, PROT_NONE);
}

void CallStack::extend(FunctionRef<void()> rest) {
  if (in_use_ == segments_.size()) add_segment();
  const std::span<char> segment = segments_[in_use_++].subspan(guard);
  char* const bottom = segment.data();
  const std::uintptr_t floor = std::exchange(floor_, reinterpret_cast<std::uintptr_t>(bottom) + margin);
  Call call{rest};
  ucontext_t caller, callee;
  getcontext(&callee);
  callee.uc_stack.ss_sp = bottom;
  callee.uc_stack.ss_size = segment.size();
  callee.uc_link = &caller;
  makecontext(&callee, run_on_new_stack, 0);
  starting = &call;
  void* fake = nullptr;
  leave_stack(&fake, bottom, segment.size());
  swapcontext(&caller, &callee);
  arrive_on_stack(fake, nullptr, nullptr);
  starting = nullptr;
  floor_ = floor;
  --in_use_;
  if (call.failure) std::rethrow_exception(call.failure);
}

}  // namespace wend::detail
