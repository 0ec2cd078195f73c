#pragma once

#include <cstddef>
#include <new>
#include <utility>

namespace wend::detail {

/// A growing array, for code that is compiled with every puzzle. Each kind of `std::vector` costs the compiler some
/// eighty functions, and this costs ten.
template <class T>
class LeanVector {
 public:
  LeanVector() = default;
  LeanVector(const LeanVector& other) : LeanVector() {
    for (const T& item : other) push_back(item);
  }
  LeanVector(LeanVector&& other) noexcept { swap(other); }
  LeanVector& operator=(LeanVector other) noexcept {
    swap(other);
    return *this;
  }
  ~LeanVector() {
    clear();
    ::operator delete(items_, std::align_val_t(alignof(T)));
  }

  T* begin() const { return items_; }
  T* end() const { return items_ + size_; }
  T& operator[](std::size_t i) const { return items_[i]; }
  T& front() const { return *items_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  T& push_back(T item) {
    if (size_ == capacity_) grow();
    new (end()) T(std::move(item));
    return items_[size_++];
  }
  void pop_back() { items_[--size_].~T(); }
  void clear() {
    while (size_ != 0) items_[--size_].~T();
  }

 private:
  void swap(LeanVector& other) noexcept {
    T* const items = items_;
    items_ = other.items_;
    other.items_ = items;
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  [[gnu::noinline]] void grow() {
    LeanVector larger;
    larger.capacity_ = 2 * size_ + 1;
    larger.items_ = static_cast<T*>(::operator new(larger.capacity_ * sizeof(T), std::align_val_t(alignof(T))));
    for (; larger.size_ < size_; ++larger.size_) new (larger.end()) T(std::move(items_[larger.size_]));
    swap(larger);
  }

  T* items_ = nullptr;
  std::size_t size_ = 0, capacity_ = 0;
};

}  // namespace wend::detail
