#pragma once

// How a depth-first search charges the states that it holds in the puzzle's own type.

#include <algorithm>
#include <type_traits>
#include <utility>

#include "wend/rules/footprint.hpp"
#include "wend/runtime/buffer.hpp"
#include "wend/runtime/slots.hpp"

namespace wend::detail {

/// `Slots` that are charged to a budget.
template <class T, std::size_t Least = 16>
class ChargedSlots {
 public:
  explicit ChargedSlots(Budget& budget) : budget_(budget) {}
  ~ChargedSlots() { budget_.release(charged_); }
  ChargedSlots(const ChargedSlots&) = delete;
  ChargedSlots& operator=(const ChargedSlots&) = delete;

  T* data() const { return slots_.data(); }
  T& operator[](std::size_t i) const { return slots_[i]; }
  std::size_t capacity() const { return slots_.capacity(); }

  void reserve(std::size_t count) {
    if (count > capacity()) [[unlikely]]
      grow(count);
  }

 private:
  [[gnu::noinline, gnu::cold]] void grow(std::size_t count) {
    if (count >> 31 != 0) throw LimitReached{Limit::memory};
    count = std::max({count, 2 * capacity(), sizeof(T) <= 1024 ? Least : 1});
    budget_.charge(count * sizeof(T));
    const std::size_t old = std::exchange(charged_, charged_ + count * sizeof(T));
    slots_.reserve_unset(count);
    budget_.release(old);
    charged_ -= old;
  }

  Budget& budget_;
  Slots<T> slots_;
  std::size_t charged_ = 0;
};

/// What some states hold on the heap.
class HeapCharge {
 public:
  explicit HeapCharge(Budget& budget) : charge_(budget) {}

  /// Calls `write()`, which changes the state, and charges what that comes to hold.
  template <class S, class F>
  void overwrite([[maybe_unused]] S& state, F write) {
    if constexpr (std::is_trivially_copyable_v<S>) {
      write();
    } else {
      const std::size_t before = heap_bytes(state);
      write();
      held_ += heap_bytes(state);
      held_ -= std::min(held_, before);
      charge_.raise_to(held_);
    }
  }

 private:
  Charge charge_;
  std::size_t held_ = 0;
};

}  // namespace wend::detail
