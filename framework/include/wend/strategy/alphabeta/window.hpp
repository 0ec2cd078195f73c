#pragma once

// The values that matter at a position lie strictly between alpha and beta. A result outside them is only a bound.
//
// `flip` is 0 where the maximiser moves and -1 where the minimiser does, whose totals are complemented.

#include <algorithm>
#include <cstdint>

#include "wend/rules/sums.hpp"

namespace wend::detail {

/// Alpha is beta - 1, so a search only learns on which side the value lies. That is far quicker.
struct NullWindow {
  std::int64_t beta;

  static NullWindow below(std::int64_t target) { return {target}; }

  bool fails_high(std::int64_t value) const { return value >= beta; }
  bool fails_low(std::int64_t value) const { return value < beta; }
  /// The mover's total that ends the search of a position, and the greatest that is of no use.
  std::int64_t enough(std::int64_t flip) const { return (beta ^ flip) - flip; }
  std::int64_t useless(std::int64_t flip) const { return enough(flip) - 1; }

  /// Once the mover has `best`, which is not enough.
  NullWindow after(std::int64_t /*best*/, std::int64_t /*flip*/) const { return *this; }
  NullWindow less(std::int64_t reward) const { return {add(beta, -reward)}; }
};

/// The textbook's, which narrows as moves are tried.
struct FullWindow {
  static constexpr std::int64_t endless = dead_end<std::int64_t>;

  std::int64_t alpha = -endless, beta = endless;

  static FullWindow below(std::int64_t target) { return {target - 1, target}; }

  bool fails_high(std::int64_t value) const { return value >= beta; }
  bool fails_low(std::int64_t value) const { return value <= alpha; }
  std::int64_t enough(std::int64_t flip) const { return flip == 0 ? beta : ~alpha; }
  std::int64_t useless(std::int64_t flip) const { return flip == 0 ? alpha : ~beta; }

  FullWindow after(std::int64_t best, std::int64_t flip) const {
    return flip == 0 ? FullWindow{std::max(alpha, best), beta} : FullWindow{alpha, std::min(beta, ~best)};
  }
  FullWindow less(std::int64_t reward) const {
    return {alpha == -endless ? alpha : add(alpha, -reward), beta == endless ? beta : add(beta, -reward)};
  }
};

}  // namespace wend::detail
