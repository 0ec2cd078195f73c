#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "wend/runtime/function_ref.hpp"

namespace wend::detail {

/// Memory for a call stack, which costs nothing until it is touched. A guard below it makes an overflow crash, and not
/// overwrite. Throws `LimitReached` if there is no room.
class StackMemory {
 public:
  explicit StackMemory(std::size_t bytes);
  ~StackMemory();
  StackMemory(const StackMemory&) = delete;
  StackMemory& operator=(const StackMemory&) = delete;

  std::span<char> bytes() const { return bytes_; }

 private:
  std::span<char> bytes_;
};

/// A call on a stack of its own, which can pause and be resumed by the same thread. It must end before it is destroyed.
class Coroutine {
 public:
  Coroutine(const StackMemory& stack, FunctionRef<void()> body);
  ~Coroutine();
  Coroutine(const Coroutine&) = delete;
  Coroutine& operator=(const Coroutine&) = delete;

  /// Runs the body until it pauses or ends, and throws what it throws.
  void resume();
  /// From within the body.
  void pause();
  bool has_ended() const;

 private:
  struct Sides;
  std::unique_ptr<Sides> sides_;
};

}  // namespace wend::detail
