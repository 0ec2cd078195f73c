#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

#include "wend/runtime/budget.hpp"

namespace wend::detail {

/// An allocator that charges a budget, or with none is the usual one.
template <class T>
struct Charged {
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  Charged(Budget* payer = nullptr) : budget(payer) {}
  template <class U>
  Charged(const Charged<U>& other) : budget(other.budget) {}

  T* allocate(std::size_t count) const {
    if (budget != nullptr) budget->charge(count * sizeof(T));
    return std::allocator<T>().allocate(count);
  }
  void deallocate(T* data, std::size_t count) const noexcept {
    std::allocator<T>().deallocate(data, count);
    if (budget != nullptr) budget->release(count * sizeof(T));
  }
  bool operator==(const Charged&) const = default;

  Budget* budget;
};

template <class T>
using ChargedVector = std::vector<T, Charged<T>>;

}  // namespace wend::detail
