#pragma once

#include <cstdint>

#include "wend/runtime/buffer.hpp"

namespace wend {

/// One value that a state's fields hold: a number, an element of an array, or a bit of a set.
struct Feature {
  std::uint64_t value;  ///< Counted from the low end of its range.
  std::uint64_t size;   ///< How many values it can have, or 0 if that is 2^64.
};

namespace detail {

struct Features {
  void add(std::uint64_t value, std::uint64_t size);
  /// One for each of the lowest `count` bits.
  void add_bits(std::uint64_t mask, std::size_t count);

  Buffer<Feature> all;
};

}  // namespace detail
}  // namespace wend
