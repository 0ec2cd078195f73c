#pragma once

#include <memory>
#include <utility>

namespace wend::detail {

/// A sole owner, for code that is compiled with every puzzle. Each kind of `std::unique_ptr` costs the compiler some
/// thirty functions, and this costs three.
template <class T>
class Owned {
 public:
  Owned() = default;
  explicit Owned(T* object) : object_(object) {}
  Owned(Owned&& other) noexcept : object_(other.release()) {}
  Owned& operator=(Owned&& other) noexcept {
    T* const taken = other.release();
    delete object_;
    object_ = taken;
    return *this;
  }
  ~Owned() { delete object_; }

  T& operator*() const { return *object_; }
  T* operator->() const { return object_; }
  explicit operator bool() const { return object_ != nullptr; }
  operator std::unique_ptr<T>() && { return std::unique_ptr<T>(release()); }

  T* release() {
    T* const object = object_;
    object_ = nullptr;
    return object;
  }

 private:
  T* object_ = nullptr;
};

}  // namespace wend::detail
