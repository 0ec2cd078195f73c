#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>

#include "wend/runtime/poll.hpp"

namespace wend::detail {

/// Memory that is charged to a budget. A large block is mapped, so that it starts as zeros at no cost, uses huge
/// pages and grows without a copy. Without a budget it is scratch space.
class Block {
 public:
  explicit Block(Budget* budget) : budget_(budget) {}
  Block(Block&& other) noexcept : budget_(other.budget_) { swap(other); }
  Block& operator=(Block&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Block() { clear(); }

  void* data() const { return data_; }
  std::size_t size() const { return size_; }

  /// Keeps the contents; the new part is zero.
  void grow(std::size_t bytes);
  void clear() noexcept;

 private:
  void swap(Block& other) noexcept {
    std::swap(budget_, other.budget_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
  }

  Budget* budget_;
  void* data_ = nullptr;
  std::size_t size_ = 0;
};

/// The capacity in bytes that a growing array should move to.
std::size_t grown_size(std::size_t now, std::size_t needed);

/// A vector of plain values in a `Block`. Elements that have never been written are zero.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  explicit Buffer(Budget* budget = nullptr, std::size_t size = 0) : block_(budget) { resize_exactly(size); }
  Buffer(Buffer&& other) noexcept : block_(std::move(other.block_)), size_(std::exchange(other.size_, 0)) {}
  Buffer& operator=(Buffer&& other) noexcept {
    block_ = std::move(other.block_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Buffer() = default;

  T* data() const { return static_cast<T*>(block_.data()); }
  T* begin() const { return data(); }
  T* end() const { return data() + size_; }
  T& operator[](std::size_t i) const { return data()[i]; }
  T& back() const { return data()[size_ - 1]; }
  std::size_t size() const { return size_; }
  std::size_t capacity() const { return block_.size() / sizeof(T); }
  bool empty() const { return size_ == 0; }

  void reserve(std::size_t count) {
    if (count * sizeof(T) > block_.size()) [[unlikely]]
      block_.grow(grown_size(block_.size(), count * sizeof(T)));
  }
  void resize(std::size_t count) {
    reserve(count);
    size_ = count;
  }
  void resize_exactly(std::size_t count) {
    std::size_t bytes = 0;
    if (__builtin_mul_overflow(count, sizeof(T), &bytes)) throw LimitReached{Limit::memory};
    if (bytes > block_.size()) block_.grow(bytes);
    size_ = count;
  }
  void push_back(T value) {
    reserve(size_ + 1);
    data()[size_++] = value;
  }
  void append(const T* values, std::size_t count) {
    if (count == 0) return;
    reserve(size_ + count);
    std::memcpy(static_cast<void*>(end()), values, count * sizeof(T));
    size_ += count;
  }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }
  void release() {
    block_.clear();
    size_ = 0;
  }

 private:
  Block block_;
  std::size_t size_ = 0;
};

/// Keeps a budget informed of memory that something else allocates.
class Charge {
 public:
  explicit Charge(Budget& budget) : budget_(budget) {}
  ~Charge() { budget_.release(bytes_); }
  Charge(const Charge&) = delete;
  Charge& operator=(const Charge&) = delete;

  void add(std::uint64_t bytes) {
    budget_.charge(bytes);
    bytes_ += bytes;
  }
  void raise_to(std::uint64_t bytes) {
    if (bytes > bytes_) add(bytes - bytes_);
  }

 private:
  Budget& budget_;
  std::uint64_t bytes_ = 0;
};

}  // namespace wend::detail
