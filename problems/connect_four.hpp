#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include <wend/problem.hpp>

namespace wend::problems {

/// Connect 4 on seven columns of six. The maximiser is the player to move at the start.
/// A draw is worth 0, and a win 22 less the winner's stones.
class ConnectFour {
 public:
  static constexpr int width = 7, height = 6;

  // Seven bits a column. The top one stays empty,     6 13 20 27 34 41 48
  // so that no line wraps into the next column.       5 12 19 26 33 40 47
  //                                                   :  :  :  :  :  :  :
  //                                                   0  7 14 21 28 35 42
  using Cells = std::uint64_t;
  static constexpr Cells bottom = 0x40810204081, everywhere = bottom * 63;
  static constexpr Cells column(int c) { return Cells{63} << 7 * c; }

  struct State {
    Cells mover, filled;
    /// The cells, empty or not, that make a line with three of that player's stones.
    Cells mover_lines, waiter_lines;
  };
  /// The column, from 0.
  using Move = std::uint8_t;
  using Value = std::int16_t;
  static constexpr bool acyclic = true;

  /// The position after `played`, a digit from 1 to 7 for each move. Throws wend::Error if a move is not legal.
  explicit ConnectFour(std::string_view played = "") {
    for (const char digit : played) {
      const auto refuse = [&](const std::string& why) {
        throw Error("move " + std::to_string(stones(start_) + 1) + " " + why);
      };
      if (digit < '1' || digit > '0' + width) refuse("is not a column; use the digits 1 to 7");
      if (finished(start_)) refuse("comes after the end of the game");
      if (!landing(start_, Move(digit - '1'))) refuse(std::string("is in column ") + digit + ", which is full");
      start_ = apply(start_, Move(digit - '1'));
    }
    start_parity_ = stones(start_) % 2;
  }

  static State position(Cells mover, Cells filled) { return {mover, filled, lines(mover), lines(mover ^ filled)}; }
  static int stones(const State& s) { return std::popcount(s.filled); }

  State start() const { return start_; }
  bool maximizing(const State& s) const { return (stones(s) & 1) == start_parity_; }

  void moves(const State& s, auto emit) const {
    if (!lost(s)) columns_of(playable(s), emit);
  }

  State apply(const State& s, Move move) const {
    const Cells stone = landing(s, move);
    return {s.mover ^ s.filled, s.filled | stone, s.waiter_lines, lines(s.mover | stone)};
  }

  Value outcome(const State& s) const { return Value(lost(s) ? sign(s) * -win_with(stones(s)) : 0); }

  /// A win if there is one, or else the moves that do not lose at once, if there are any.
  void branches(const State& s, auto emit) const {
    if (lost(s)) return;
    const Cells wins = playable(s) & s.mover_lines, sound = safe(s);
    columns_of(wins ? wins : sound ? sound : playable(s), emit);
  }

  /// Moves that leave more threats come first, then those nearer the middle, which takes part in more lines.
  int priority(const State& s, Move move) const {
    static constexpr std::uint8_t centrality[width] = {0, 2, 4, 6, 5, 3, 1};
    const State next = apply(s, move);
    return width * std::popcount(next.waiter_lines & ~next.filled) + centrality[move];
  }

  Bounds bounds(const State& s) const {
    const int n = stones(s);
    int low = -win_with(n + 4), high = win_with(n + 3);
    if (lost(s)) {
      low = high = -win_with(n);
    } else if (playable(s) & s.mover_lines) {
      low = high = win_with(n + 1);
    } else if (!safe(s)) {
      low = high = -win_with(n + 2);
    } else if (n % 2 == 0) {
      // The other player can answer each stone with the one above it, or in another column with an odd number of
      // stones. That leaves the mover no more than these cells.
      const Cells obtainable = s.mover | playable(s) | (odd_rows & ~s.filled);
      if (!has_four(obtainable)) high = has_four(everywhere ^ obtainable) ? -1 : 0;
    }
    const int shift = maximizing(s) ? 0 : low + high;  // Turns them into -high and -low.
    return {low - shift, high - shift};
  }

  /// A point for the player with more threats.
  Value evaluate(const State& s) const {
    const int lead = std::popcount(s.mover_lines & ~s.filled) - std::popcount(s.waiter_lines & ~s.filled);
    return Value(sign(s) * ((lead > 0) - (lead < 0)));
  }

 private:
  static Cells lines(Cells own) {
    static constexpr Cells steps[] = {1, 6, 7, 8};
    Cells found = 0;
#pragma GCC unroll 1
    for (const Cells step : steps) {
      const Cells before = own << step, after = own >> step;
      found |= (before & before << step & (before << 2 * step | after)) |
               (after & after >> step & (after >> 2 * step | before));
    }
    return found & everywhere;
  }

  static constexpr Cells odd_rows = bottom * 0b010101;
  static bool has_four(Cells own) {
    Cells found = 0;
    for (const int step : {1, 6, 7, 8}) {
      const Cells pairs = own & own >> step;
      found |= pairs & pairs >> 2 * step;
    }
    return found;
  }

  static Cells playable(const State& s) { return (s.filled + bottom) & everywhere; }
  static Cells landing(const State& s, Move move) { return (s.filled + bottom) & column(move); }
  static bool lost(const State& s) { return s.waiter_lines & (s.mover ^ s.filled); }
  static bool finished(const State& s) { return lost(s) || !playable(s); }

  /// Where the mover can play without the other player winning with the next stone.
  static Cells safe(const State& s) {
    const Cells forced = playable(s) & s.waiter_lines;
    const Cells choice = forced & (forced - 1) ? 0 : forced ? forced : playable(s);
    return choice & ~(s.waiter_lines >> 1);
  }

  /// The worth of winning with the game's `nth` stone; 0 if the board has no room for it.
  static int win_with(int nth) { return std::max(width * height + 2 - nth, 0) >> 1; }
  int sign(const State& s) const { return maximizing(s) ? 1 : -1; }

  static void columns_of(Cells cells, auto& emit) {
    for (; cells; cells &= cells - 1) emit(Move(unsigned(std::countr_zero(cells)) / 7));
  }

  State start_{};
  int start_parity_ = 0;
};

}  // namespace wend::problems
