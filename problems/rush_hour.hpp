#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <wend/problem.hpp>

namespace wend::problems {

/// Rush Hour on six by six cells: slide the pieces along their lanes until the red car touches the right edge.
/// A slide of any length is one move.
class RushHour {
 public:
  static constexpr int side = 6;

  // Three bits a piece, the red car lowest: how far it stands from the left or top edge. At most 18 pieces fit the
  // board.
  //   A in columns 1-2, B in rows 3-5   ->   0b011'001
  using State = std::uint64_t;
  /// Right and down are plus.
  struct Move {
    std::int8_t piece, steps;
  };
  static constexpr bool reversible = true;

  /// `board` has a character a cell, row after row: `o` or `.` empty, `x` a wall, and for each piece a capital, `r`
  /// or the letter `red`. Throws wend::Error if it is no such board.
  explicit RushHour(std::string_view board, char red = 'A') {
    if (board.size() != side * side) throw Error("a board has 36 cells, not " + std::to_string(board.size()));
    std::string names = "ABCDEFGHIJKLMNOPQRSTUVWXYZr";
    std::erase(names, red);
    names.insert(names.begin(), red);
    for (const char cell : board)
      if (cell != 'o' && cell != '.' && cell != 'x' && names.find(cell) == names.npos)
        throw Error(std::string("'") + cell + "' is not a cell; use 'o', '.', 'x' or a capital letter");
    if (!cells_of(red, board)) throw Error(std::string("the board has no red car, '") + red + "'");
    if (red != 'x') walls_ = cells_of('x', board);
    for (const char name : names)
      if (const Cells cells = cells_of(name, board)) add_piece(name, cells);
    if (pieces_[0].stride != 1) throw Error(std::string("the red car, '") + red + "', must lie along a row");
  }

  State start() const { return start_; }
  bool is_goal(State s) const { return offset(s, 0) == pieces_[0].last_offset; }

  void moves(State s, auto emit) const {
    Cells taken = walls_;
    for (int i = 0; i < piece_count(); ++i) taken |= pieces_[i].at(offset(s, i));
    for (int i = 0; i < piece_count(); ++i) {
      const Piece& piece = pieces_[i];
      const int from = offset(s, i);
      const Cells others = taken ^ piece.at(from);
      for (int to = from + 1; to <= piece.last_offset && !(piece.at(to) & others); ++to) emit(slide(i, to - from));
      for (int to = from - 1; to >= 0 && !(piece.at(to) & others); --to) emit(slide(i, to - from));
    }
  }

  State apply(State s, Move move) const { return s + (State(move.steps) << 3 * move.piece); }
  bool undoes(Move later, Move earlier) const { return later.piece == earlier.piece && later.steps == -earlier.steps; }

  char name_of(int piece) const { return pieces_[piece].name; }

  /// The 36 characters of a position, with `.` for an empty cell.
  std::string cells(State s) const {
    std::string board(side * side, '.');
    const auto paint = [&](Cells cells, char name) {
      for (; cells; cells &= cells - 1) board[std::countr_zero(cells)] = name;
    };
    paint(walls_, 'x');
    for (int i = 0; i < piece_count(); ++i) paint(pieces_[i].at(offset(s, i)), pieces_[i].name);
    return board;
  }

 private:
  using Cells = std::uint64_t;

  struct Piece {
    Cells at_edge;
    int stride, last_offset;
    char name;
    Cells at(int offset) const { return at_edge << offset * stride; }
  };

  static int offset(State s, int piece) { return int(s >> 3 * piece & 7); }
  static Move slide(int piece, int steps) { return {std::int8_t(piece), std::int8_t(steps)}; }
  int piece_count() const { return int(pieces_.size()); }

  static Cells cells_of(char name, std::string_view board) {
    Cells cells = 0;
    for (int i = 0; i < side * side; ++i) cells |= Cells{board[i] == name} << i;
    return cells;
  }

  void add_piece(char name, Cells cells) {
    const int first = std::countr_zero(cells), length = std::popcount(cells);
    const int stride = cells >> first & 2 ? 1 : side;
    const int from = stride == 1 ? first % side : first / side;
    const std::string piece = std::string("piece '") + name + "'";
    if (length < 2) throw Error(piece + " has one cell; a wall is 'x'");
    Cells line = 0;
    for (int i = 0; i < length && from + i < side; ++i) line |= Cells{1} << (first + i * stride);
    if (line != cells) throw Error(piece + " is not one straight, unbroken line");
    start_ |= State(from) << 3 * piece_count();
    pieces_.push_back({cells >> from * stride, stride, side - length, name});
  }

  std::vector<Piece> pieces_;
  Cells walls_ = 0;
  State start_ = 0;
};

}  // namespace wend::problems
