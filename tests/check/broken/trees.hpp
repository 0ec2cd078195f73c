#pragma once

#include <bit>
#include <wend/problem.hpp>

#include "fault.hpp"
#include "problems/n_queens.hpp"

namespace wend::test {

/// Write four bits, of which two are set.
struct Bits : Faulty {
  struct State {
    int length;
    unsigned bits;
  };
  using Move = unsigned;
  static constexpr bool tree = true;

  State start() const { return {}; }
  bool is_goal(State s) const { return s.length == 4 && std::popcount(s.bits) == 2; }

  void moves(State s, auto emit) const {
    if (s.length < 4) emit(0U), emit(1U);
  }
  void branches(State s, auto emit) const {
    if (is("no-branch") && s.length == 3) return;
    if (!(is("few-branches") && s.length == 2 && (s.bits == 0 || s.bits == 3))) moves(s, emit);
  }
  void apply(State& s, Move bit) const { s.bits += bit << (is("merges") ? 0 : s.length), ++s.length; }
  void undo(State& s, Move bit) const {
    --s.length;
    if (!(is("undo") && s.length == 1)) s.bits -= bit << (is("merges") ? 0 : s.length);
  }

  /// Flipping every bit of a solution gives another.
  int first_move_weight(Move bit) const { return is("merges") ? 1 : bit == 1 ? 0 : is("weight") ? 3 : 2; }
};

/// Of those, the greatest number.
struct GreatestBits : Bits {
  static constexpr bool maximize = true;

  unsigned objective(State s) const { return s.bits; }
  unsigned bound(State s) const { return is("bound") && s.length == 2 ? s.bits : s.bits + 16 - (1U << s.length); }
};

/// Queens whose rules go wrong only when they are given a register of states.
struct LaneQueens : problems::NQueens {
  using NQueens::NQueens;

  template <class W>
  std::array<W, 3> apply(const std::array<W, 3>& s, W queen) const {
    std::array<W, 3> next = NQueens::apply(s, queen);
    if constexpr (!std::is_integral_v<W>) next[2] = W(0U);
    return next;
  }
};

}  // namespace wend::test
