#pragma once

// Which moves need not follow which. Of the cheapest paths, take those with the fewest moves, and of those the first in
// dictionary order: it has no move that `undoes` the one before, and no two that commute stand out of order.

#include <concepts>

#include "wend/encoding/serial.hpp"
#include "wend/rules/rules.hpp"

namespace wend::detail {

// That path may use a move that `branches` leaves out. Where all moves cost 1, though, no cheapest path undoes a move.
template <class P>
concept SkipsUndoing =
    HasUndoes<P> && requires { typename P::Move; } && !HasPropagate<P> && !(HasBranches<P> && HasCost<P>);
template <class P>
concept SkipsOrders = HasMovesCommute<P> && !HasPropagate<P> && !HasBranches<P>;
template <class P>
concept SkipsMoves = SkipsUndoing<P> || SkipsOrders<P>;

/// Some fixed order of moves.
template <class Move>
bool sorts_before(const Move& a, const Move& b) {
  if constexpr (std::totally_ordered<Move>)
    return a < b;
  else if constexpr (requires {
                       requires PlainStruct<Move>;
                       requires std::totally_ordered<PartsOf<const Move>>;
                     })
    return tie_parts(a) < tie_parts(b);
  else
    return identity_of(a) < identity_of(b);
}

template <class P>
bool is_needless(const P& problem, const MoveOf<P>& later, const MoveOf<P>& earlier) {
  bool needless = false;
  if constexpr (SkipsUndoing<P>) needless = problem.undoes(later, earlier);
  if constexpr (SkipsOrders<P>) needless |= sorts_before(later, earlier) & problem.moves_commute(earlier, later);
  return needless;
}

}  // namespace wend::detail
