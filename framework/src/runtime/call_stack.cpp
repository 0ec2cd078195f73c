#include "wend/runtime/call_stack.hpp"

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

constexpr std::size_t segment_size = 2 << 20;
/// What one level of the search, with the puzzle's rules, may use after the last test.
constexpr std::size_t margin = 512 << 10;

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

void CallStack::extend(FunctionRef<void()> rest) {
  if (in_use_ == segments_.size()) segments_.emplace_back(&budget_, segment_size);
  char* const bottom = segments_[in_use_++].data();
  const std::uintptr_t floor = std::exchange(floor_, reinterpret_cast<std::uintptr_t>(bottom) + margin);
  Call call{rest};
  ucontext_t caller, callee;
  getcontext(&callee);
  callee.uc_stack.ss_sp = bottom, callee.uc_stack.ss_size = segment_size, callee.uc_link = &caller;
  makecontext(&callee, run_on_new_stack, 0);
  starting = &call;
  void* fake = nullptr;
  leave_stack(&fake, bottom, segment_size);
  swapcontext(&caller, &callee);
  arrive_on_stack(fake, nullptr, nullptr);
  starting = nullptr;
  floor_ = floor, --in_use_;
  if (call.failure) std::rethrow_exception(call.failure);
}

}  // namespace wend::detail
