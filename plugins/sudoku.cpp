#include <wend/plugin.hpp>

#include "problems/sudoku.hpp"

namespace {

bool is_cell(char symbol) { return symbol == '.' || (symbol >= '0' && symbol <= '9'); }

/// A line, with the offsets of what stands for cells: not a label, a frame, or anything after a colon.
struct Row {
  wend::Line line;
  std::vector<std::size_t> cells;

  explicit Row(wend::Line from) : line(std::move(from)) {
    const std::string_view text = std::string_view(line.text).substr(0, line.text.find(':'));
    if (text.find("---") != text.npos && text.find_first_of("123456789") == text.npos) return;
    cells.reserve(text.size());
    for (std::size_t i = text.rfind('=') + 1; i < text.size(); ++i)
      if (is_cell(text[i]) || std::string_view(" \t|!+-*,;\"'`[]").find(text[i]) == text.npos) cells.push_back(i);
  }

  /// Whether this is meant as one row of nine, perhaps with a slip in it.
  bool is_one_of_nine() const {
    return cells.size() <= 11 && std::ranges::count_if(cells, [&](auto i) { return is_cell(line.text[i]); }) >= 7;
  }
};

/// One line, or up to nine rows with the rules and empty lines between their bands.
std::vector<Row> read_rows(wend::Reader& in) {
  std::vector<Row> rows;
  while (const auto line = in.peek_line()) {
    Row row(*line);
    const bool gap = line->text.empty() ? rows.size() % 3 == 0 : row.cells.empty();
    if (!gap && !rows.empty() && !row.is_one_of_nine()) break;
    in.line();
    if (gap) continue;
    rows.push_back(std::move(row));
    if (rows.size() == 9 || !rows[0].is_one_of_nine()) break;
  }
  if (rows.size() == 9 && in.line_waiting() && Row(*in.peek_line()).cells.empty()) in.line();
  return rows;
}

struct Sudoku : wend::problems::Sudoku {
  using wend::problems::Sudoku::Sudoku;

  static constexpr auto input_help =
      "81 cells on a line, or nine rows of nine with or without rules and frames. '.' or '0' is a blank.\n"
      "Anything after a ':' is ignored.";
  static constexpr auto example = ".71.....49......31.5..........9..7...8..7......6134....4...........2.169..8.1..45";

  static Sudoku read(wend::Reader& in) {
    const std::vector<Row> rows = read_rows(in);
    if (rows.empty()) in.skip();
    const std::size_t length = rows[0].is_one_of_nine() ? 9 : 81;
    Grid givens{};
    std::size_t count = 0;
    for (const auto& [line, cells] : rows) {
      for (const std::size_t i : cells)
        if (!is_cell(line.text[i])) in.fail(line.at(i), "this is not a cell; use a digit, or '.' for a blank");
      if (cells.size() != length)
        in.fail(line.place, "expected 81 cells or a row of 9, found " + std::to_string(cells.size()));
      for (const std::size_t i : cells) givens[count++] = std::uint8_t(line.text[i] == '.' ? 0 : line.text[i] - '0');
    }
    if (count != 81) in.fail(rows[0].line.place, "a grid has 9 rows, not " + std::to_string(rows.size()));
    return Sudoku(givens);
  }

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
