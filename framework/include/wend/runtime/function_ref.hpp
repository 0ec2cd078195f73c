#pragma once

#include <type_traits>
#include <utility>

namespace wend::detail {

template <class Signature>
class FunctionRef;

/// A callable that is borrowed, never stored: cheaper than `std::function` to compile and to make.
template <class R, class... Args>
class FunctionRef<R(Args...)> {
 public:
  template <class F>
    requires(!std::is_same_v<std::remove_cvref_t<F>, FunctionRef> && std::is_invocable_r_v<R, F&, Args...>)
  FunctionRef(F&& callable)  // NOLINT(bugprone-forwarding-reference-overload): the constraint excludes copies
      : target_(const_cast<void*>(static_cast<const void*>(&callable))), call_([](void* target, Args... args) -> R {
          return (*static_cast<std::remove_reference_t<F>*>(target))(std::forward<Args>(args)...);
        }) {}

  R operator()(Args... args) const { return call_(target_, std::forward<Args>(args)...); }

 private:
  void* target_;
  R (*call_)(void*, Args...);
};

}  // namespace wend::detail
