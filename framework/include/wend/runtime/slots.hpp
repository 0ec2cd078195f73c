#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>

namespace wend::detail {

/// Reusable room for a batch of values, each of which is always valid, so that a state can be overwritten in place.
template <class T>
class Slots {
 public:
  Slots() = default;
  Slots(Slots&& other) noexcept { swap(other); }
  Slots& operator=(Slots&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Slots() { delete[] values_; }

  T* data() const { return values_; }
  T& operator[](std::size_t i) const { return values_[i]; }
  std::size_t capacity() const { return capacity_; }

  /// Keeps the values; new slots copy `filler`.
  void reserve(std::size_t count, const T& filler) {
    if (count > capacity_) [[unlikely]]
      grow(count, filler);
  }
  void reserve_exactly(std::size_t count, const T& filler) {
    if (count > capacity_) move_to(count, filler);
  }

  /// Grows to `count`, for values that are written before they are read. Memory that is never used is never touched.
  void reserve_unset(std::size_t count) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      Slots larger;
      larger.values_ = new T[count];
      larger.capacity_ = count;
      if (capacity_ != 0) std::memcpy(static_cast<void*>(larger.values_), values_, capacity_ * sizeof(T));
      swap(larger);
    } else {
      move_to(count, T{});
    }
  }

  /// For a cursor that has reached `end`: makes more room, moves `end`, and returns where the cursor now is.
  T* extend(T*& end) {
    const std::size_t used = capacity_;
    grow(used + 1, T{});
    end = data() + capacity_;
    return data() + used;
  }

 private:
  void swap(Slots& other) noexcept {
    std::swap(values_, other.values_);
    std::swap(capacity_, other.capacity_);
  }

  [[gnu::noinline]] void grow(std::size_t count, const T& filler) {
    constexpr std::size_t first = sizeof(T) <= 1024 ? 16 : 1;
    const std::size_t usual = 2 * capacity_ > first ? 2 * capacity_ : first;
    move_to(count > usual ? count : usual, filler);
  }

  [[gnu::noinline]] void move_to(std::size_t count, const T& filler) {
    Slots larger;
    larger.values_ = new T[count];
    larger.capacity_ = count;
    for (std::size_t i = capacity_; i < count; ++i) larger[i] = filler;
    for (std::size_t i = 0; i < capacity_; ++i) larger[i] = std::move(values_[i]);
    swap(larger);
  }

  T* values_ = nullptr;
  std::size_t capacity_ = 0;
};

}  // namespace wend::detail
