#include "coroutine.hpp"

#include <sys/mman.h>

#include <boost/context/fiber.hpp>
#include <exception>
#include <utility>

#include "wend/runtime/budget.hpp"

// Null unless AddressSanitizer runs, which has to be told of each change of stack. The names are its own.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** fake_stack, const void* bottom, std::size_t size);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* fake_stack, const void** bottom, std::size_t* size);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void* begin, std::size_t size);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace wend::detail {
namespace {

namespace context = boost::context;

constexpr std::size_t guard_bytes = 1 << 20;

/// Boost's `StackAllocator`, for memory that it only borrows.
struct LentStack {
  std::span<char> bytes;

  context::stack_context allocate() const { return {.size = bytes.size(), .sp = bytes.data() + bytes.size()}; }
  void deallocate(context::stack_context& /*stack*/) const noexcept {
    // The outermost frames never return, and so never clear their marks.
    constexpr std::size_t outermost = 16 << 10;
    if (__asan_unpoison_memory_region != nullptr)
      __asan_unpoison_memory_region(bytes.last(outermost).data(), outermost);
  }
};

}  // namespace

StackMemory::StackMemory(std::size_t bytes) {
  constexpr int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK;
  void* const data = mmap(nullptr, guard_bytes + bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (data == MAP_FAILED) throw LimitReached{Limit::memory};
  madvise(data, guard_bytes + bytes, MADV_NOHUGEPAGE);
  mprotect(data, guard_bytes, PROT_NONE);
  bytes_ = {static_cast<char*>(data) + guard_bytes, bytes};
}

StackMemory::~StackMemory() { munmap(bytes_.data() - guard_bytes, guard_bytes + bytes_.size()); }

/// Of the caller and the body, the one that is waiting, with its stack.
struct Coroutine::Sides {
  context::fiber waiting;
  const void* bottom;
  std::size_t size;
  std::exception_ptr failure{};

  void leave(void** fake_stack) const {
    if (__sanitizer_start_switch_fiber != nullptr) __sanitizer_start_switch_fiber(fake_stack, bottom, size);
  }
  void arrive(void* fake_stack) {
    if (__sanitizer_finish_switch_fiber != nullptr) __sanitizer_finish_switch_fiber(fake_stack, &bottom, &size);
  }
  void swap() {
    void* fake_stack = nullptr;
    leave(&fake_stack);
    context::fiber other = std::move(waiting).resume();
    waiting = std::move(other);
    arrive(fake_stack);
  }
};

Coroutine::Coroutine(const StackMemory& stack, FunctionRef<void()> body)
    : sides_(new Sides{{}, stack.bytes().data(), stack.bytes().size()}) {
  const auto call = [sides = sides_.get(), body](context::fiber&& caller) {
    sides->waiting = std::move(caller);
    sides->arrive(nullptr);
    try {
      body();
    } catch (...) {
      sides->failure = std::current_exception();
    }
    sides->leave(nullptr);
    return std::move(sides->waiting);
  };
  sides_->waiting = context::fiber(std::allocator_arg, LentStack{stack.bytes()}, call);
}

Coroutine::~Coroutine() = default;

void Coroutine::resume() {
  sides_->swap();
  if (sides_->failure) std::rethrow_exception(std::exchange(sides_->failure, nullptr));
}

void Coroutine::pause() { sides_->swap(); }
bool Coroutine::has_ended() const { return !sides_->waiting; }

}  // namespace wend::detail
