#include "wend/runtime/call_stack.hpp"

#include <utility>

#include "coroutine.hpp"

namespace wend::detail {

CallStack::CallStack(Budget& budget) : floor_(here() - borrowed), charge_(budget) {}
CallStack::~CallStack() = default;

void CallStack::extend(FunctionRef<void()> rest) {
  // What one level of the search, with the puzzle's rules, may use after the last test: as much as a whole thread has.
  constexpr std::size_t margin = 8 << 20;
  if (in_use_ == segments_.size()) {
    const std::size_t frames = std::size_t{1 << 20} * std::min<std::size_t>(1 + segments_.size(), 64);
    charge_.add(frames);
    segments_.push_back(std::make_unique<StackMemory>(margin + frames));
  }
  const StackMemory& segment = *segments_[in_use_];
  const auto on_segment = [&] {
    struct Restore {
      CallStack& stack;
      std::uintptr_t floor;
      ~Restore() {
        stack.floor_ = floor;
        --stack.in_use_;
      }
    } const restore{*this, std::exchange(floor_, reinterpret_cast<std::uintptr_t>(segment.bytes().data()) + margin)};
    ++in_use_;
    rest();
  };
  Coroutine(segment, on_segment).resume();
}

}  // namespace wend::detail
