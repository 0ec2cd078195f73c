#pragma once

#include <array>
#include <cstdint>

#include "wend/problem.hpp"
#include "wend/strategy/backtrack/lane_counter.hpp"

namespace wend {

/// The base of a backtracking puzzle whose rules are templates over a word type, so that `count` can run them in
/// vector lanes. The puzzle adds `start`, `move_mask`, `apply` and `is_goal`.
template <std::size_t Words>
struct Lanes {
  using State = std::array<std::uint32_t, Words>;
  using Move = std::uint32_t;  ///< One bit of the mask.
  static constexpr bool tree = true;

  template <class P>
  using Counter = detail::LaneCounter<P, Words>;
};

}  // namespace wend
