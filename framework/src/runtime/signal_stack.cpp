#include "wend/runtime/workers.hpp"

#include <csignal>
#include <memory>
#include <new>

namespace wend::detail {
namespace {

class SignalStack {
 public:
  SignalStack() {
    struct sigaction handler{};
    stack_t present{};
    if (sigaction(SIGSEGV, nullptr, &handler) != 0 || (handler.sa_flags & SA_ONSTACK) == 0) return;
    if (sigaltstack(nullptr, &present) != 0 || (present.ss_flags & SS_DISABLE) == 0) return;
    memory_.reset(new (std::nothrow) char[size]);
    if (memory_) use(0);
  }
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;
  ~SignalStack() {
    if (memory_) use(SS_DISABLE);
  }

 private:
  static constexpr std::size_t size = 64 << 10;

  void use(int flags) const {
    stack_t stack{};
    stack.ss_sp = memory_.get();
    stack.ss_size = size;
    stack.ss_flags = flags;
    sigaltstack(&stack, nullptr);
  }

  std::unique_ptr<char[]> memory_;
};

}  // namespace

void ensure_signal_stack() { thread_local const SignalStack stack; }

}  // namespace wend::detail
