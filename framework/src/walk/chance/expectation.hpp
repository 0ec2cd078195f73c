#pragma once

// What one move is worth, and how far rounding can have taken that.

#include <cmath>
#include <limits>

#include "process.hpp"

namespace wend::detail {

/// A floating type with 113 bits.
#if defined(__SIZEOF_FLOAT128__)
__extension__ using Quad = __float128;
#else
using Quad = long double;
#endif

template <class Real>
Real magnitude(Real number) {
  if constexpr (std::is_same_v<Real, double>)
    return std::fabs(number);
  else
    return number < 0 ? -number : number;
}

/// At least four times the error of one operation. Fewer bits than it has make a `Quad` iteration shorter.
template <class Real>
inline constexpr double rounding_of = std::is_same_v<Real, double> ? 0x1p-51 : 0x1p-96;

/// A number that is not 0 is taken to be uncertain by this much, which covers what underflow can lose.
inline constexpr double least_error = 0x1p-1000;

template <class Real>
struct Expectation {
  Real value;
  Real error;  ///< The true value is no further off. It is 0 only if every term is.
};

/// Of making `move` until it leaves `state`, which it must be able to do.
template <class Real>
[[gnu::always_inline]] inline Expectation<Real> expect(const Process& process, Process::Id state, Process::Id move,
                                                       const Real* values) {
  const Process::Id first = process.first_outcomes[move], end = process.first_outcomes[move + 1];
  Real leaving = 0, staying = 0, sum = 0, size = 0, any = 0;
  for (Process::Id outcome = first; outcome < end; ++outcome) {
    const Process::Id target = process.targets[outcome];
    const Real probability = process.probabilities[outcome];
    if (target == state) [[unlikely]] {
      staying += probability;
      continue;
    }
    leaving += probability;
    sum += probability * values[target];
    size += probability * magnitude(values[target]);
    any += magnitude(values[target]);
  }
  const Real scale = 1 / leaving, cost = process.costs[move] * (leaving + staying);
  // A cost has been rounded to a double already.
  const Real rounded =
      rounding_of<Real> * size + rounding_of<double> * magnitude(cost) + (any + magnitude(cost) != 0 ? least_error : 0);
  return {(cost + sum) * scale, rounded * ((end - first + 4) * scale)};
}

}  // namespace wend::detail
