// A game. It has no members, so it takes no input.
//
//   wend solve tic_tac_toe.cpp
//   wend play tic_tac_toe.cpp

#include <bit>
#include <wend/plugin.hpp>

struct TicTacToe {
  // A bit a cell:   1 2 3
  //                 4 5 6    cell 1 is the lowest bit
  //                 7 8 9
  struct State {
    unsigned x, o;
  };
  using Move = int;
  static constexpr bool acyclic = true;

  static bool has_line(unsigned cells) {
    constexpr std::array lines{0007U, 0070U, 0700U, 0111U, 0222U, 0444U, 0421U, 0124U};
    return std::ranges::any_of(lines, [&](unsigned line) { return (cells & line) == line; });
  }
  static unsigned bit(int cell) { return 1U << (cell - 1); }

  State start() const { return {0, 0}; }
  bool maximizing(State s) const { return std::popcount(s.x) == std::popcount(s.o); }
  int outcome(State s) const { return has_line(s.x) ? 1 : has_line(s.o) ? -1 : 0; }

  // The game ends where there is no move.
  void moves(State s, auto emit) const {
    if (outcome(s) != 0) return;
    for (int cell = 1; cell <= 9; ++cell)
      if (((s.x | s.o) & bit(cell)) == 0) emit(cell);
  }
  void apply(State& s, Move cell) const { (maximizing(s) ? s.x : s.o) |= bit(cell); }

  std::string print(State s) const {
    std::string board = "123\n456\n789";
    for (char& mark : board)
      if (mark != '\n') mark = (s.x & bit(mark - '0')) != 0 ? 'X' : (s.o & bit(mark - '0')) != 0 ? 'O' : mark;
    return board;
  }
};

WEND_PLUGIN(TicTacToe, "tic-tac-toe", "Three in a row");
