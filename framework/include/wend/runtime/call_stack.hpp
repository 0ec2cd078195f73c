#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "wend/runtime/buffer.hpp"
#include "wend/runtime/function_ref.hpp"

namespace wend::detail {

class StackMemory;

/// Lets plain recursion go as deep as the memory limit allows, by carrying on in a fresh piece of stack:
///
///   if (stack.is_low()) return stack.extend([&] { recurse(); });
class CallStack {
 public:
  explicit CallStack(Budget& budget);
  ~CallStack();
  CallStack(const CallStack&) = delete;
  CallStack& operator=(const CallStack&) = delete;

  [[gnu::always_inline]] bool is_low() const { return here() < floor_; }
  void extend(FunctionRef<void()> rest);

 private:
  /// How much of the thread's own stack is used first.
  static constexpr std::uintptr_t borrowed = 256 << 10;

  [[gnu::always_inline]] static std::uintptr_t here() {
    return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  }

  std::uintptr_t floor_;
  Charge charge_;
  std::vector<std::unique_ptr<StackMemory>> segments_;
  std::size_t in_use_ = 0;
};

}  // namespace wend::detail
