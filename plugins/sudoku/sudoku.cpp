#include <wend/plugin.hpp>

#include "problems/sudoku.hpp"
#include "text.hpp"

namespace {

struct Sudoku : wend::problems::Sudoku {
  using wend::problems::Sudoku::Sudoku;

  static constexpr auto input_help =
      "81 cells on a line, or nine rows of nine with or without rules and frames. '.', '0' or 'X' is a blank.\n"
      "A label, an id, a rating or a solution beside the 81 cells is ignored.";
  static constexpr auto example = ".71.....49......31.5..........9..7...8..7......6134....4...........2.169..8.1..45";
  static constexpr std::array options = {
      wend::Option{"columns", "which column of a table has the grids, as in puzzle:2"}};

  static Sudoku read(wend::Reader& in) { return Sudoku(wend::plugins::SudokuText(in).givens); }

  std::string move_name(const State&, Move move) const { return cell_name(move.cell) + '=' + char('0' + move.digit); }

  std::string answer(const State& s) const {
    std::string digits;
    for (const int digit : grid(s)) digits += digit ? char('0' + digit) : '.';
    return digits;
  }

  std::vector<std::string> board(const State& s, const std::vector<Move>&) const {
    const std::string digits = answer(s);
    std::vector<std::string> rows;
    for (std::size_t row = 0; row < 9; ++row) rows.push_back(digits.substr(9 * row, 9));
    return rows;
  }

  std::string print(const State& s) const {
    std::string picture = answer(s);
    for (std::size_t row = 8; row > 0; --row) picture.insert(9 * row, 1, '\n');
    return picture;
  }
};

}  // namespace

WEND_PLUGIN(Sudoku, "sudoku", "Fill a Sudoku grid, or count its solutions");
