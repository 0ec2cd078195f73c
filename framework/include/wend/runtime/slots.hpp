#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

namespace wend::detail {

/// Reusable room for a batch of values, each of which is always valid, so that a state can be overwritten in place.
template <class T>
class Slots {
 public:
  T* data() const { return values_.get(); }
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

  /// For a cursor that has reached `end`: makes more room, moves `end`, and returns where the cursor now is.
  T* extend(T*& end) {
    const std::size_t used = capacity_;
    grow(used + 1, T{});
    end = data() + capacity_;
    return data() + used;
  }

 private:
  [[gnu::noinline]] void grow(std::size_t count, const T& filler) {
    move_to(std::max({count, 2 * capacity_, std::size_t{sizeof(T) <= 1024 ? 16 : 1}}), filler);
  }

  [[gnu::noinline]] void move_to(std::size_t count, const T& filler) {
    std::unique_ptr<T[]> larger(new T[count]);
    std::fill(larger.get() + capacity_, larger.get() + count, filler);
    std::move(data(), data() + capacity_, larger.get());
    values_ = std::move(larger);
    capacity_ = count;
  }

  std::unique_ptr<T[]> values_;
  std::size_t capacity_ = 0;
};

}  // namespace wend::detail
