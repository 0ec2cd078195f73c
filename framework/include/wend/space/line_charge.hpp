#pragma once

#include <cstdint>

#include "wend/rules/footprint.hpp"
#include "wend/runtime/buffer.hpp"

namespace wend::detail {

/// Charges for the heap memory of the values along a depth-first line. The call stack pays for the rest of them.
class LineCharge {
 public:
  explicit LineCharge(Budget& budget) : charge_(budget) {}

  /// Counts `bytes` for as long as it lives.
  class Held {
   public:
    Held(LineCharge& line, std::uint64_t bytes) : line_(line), bytes_(bytes) {
      line.charge_.raise_to(line.bytes_ + bytes);
      line.bytes_ += bytes;
    }
    ~Held() { line_.bytes_ -= bytes_; }
    Held(const Held&) = delete;
    Held& operator=(const Held&) = delete;

   private:
    LineCharge& line_;
    std::uint64_t bytes_;
  };

  /// `value` is counted for as long as the result lives. A plain value costs nothing.
  template <class T>
  [[nodiscard]] auto hold([[maybe_unused]] const T& value) {
    if constexpr (std::is_trivially_copyable_v<T>)
      return nullptr;
    else
      return Held(*this, heap_bytes(value));
  }

 private:
  Charge charge_;
  std::uint64_t bytes_ = 0;
};

}  // namespace wend::detail
