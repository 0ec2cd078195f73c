#pragma once

#include <cstdint>
#include <cstdlib>
#include <wend/problem.hpp>

namespace wend::problems {

/// A rook and a bishop move, and the queen does not, until one of them captures her.
class CaptureQueen {
 public:
  /// Eight times the row plus the column, both from 0.
  using Square = std::uint8_t;
  struct State {
    Square rook, bishop;
  };
  struct Move {
    bool by_rook;
    Square to;
  };

  /// The three squares must differ.
  CaptureQueen(Square rook, Square bishop, Square queen) : start_{rook, bishop}, queen_(queen) {}

  Square queen() const { return queen_; }
  State start() const { return start_; }
  bool is_goal(State s) const { return s.rook == queen_ || s.bishop == queen_; }

  void moves(State s, auto emit) const {
    if (is_goal(s)) return;
    for (int down = -1; down <= 1; ++down) {
      for (int right = -1; right <= 1; ++right) {
        if (down == 0 && right == 0) continue;
        const bool by_rook = down == 0 || right == 0;
        const int from = by_rook ? s.rook : s.bishop, friendly = by_rook ? s.bishop : s.rook;
        for (int row = from / 8 + down, column = from % 8 + right; on_board(row, column);
             row += down, column += right) {
          const auto to = static_cast<Square>(8 * row + column);
          if (to != friendly) emit(Move{by_rook, to});
          if (to == friendly || to == queen_) break;
        }
      }
    }
  }

  State apply(State s, Move move) const { return move.by_rook ? State{move.to, s.bishop} : State{s.rook, move.to}; }

  /// The rook can always reach the queen in two, or the bishop can step out of its way.
  int formula(State s) const {
    if (is_goal(s)) return 0;
    return attacks(s.rook, s.bishop, true) || attacks(s.bishop, s.rook, false) ? 1 : 2;
  }

 private:
  static bool on_board(int row, int column) { return row >= 0 && row < 8 && column >= 0 && column < 8; }

  bool attacks(int from, int blocker, bool is_rook) const {
    const int down = queen_ / 8 - from / 8, right = queen_ % 8 - from % 8;
    if (is_rook ? down != 0 && right != 0 : std::abs(down) != std::abs(right)) return false;
    const int step = (queen_ - from) / std::max(std::abs(down), std::abs(right));
    for (int square = from + step; square != queen_; square += step)
      if (square == blocker) return false;
    return true;
  }

  State start_;
  Square queen_;
};

}  // namespace wend::problems
