#pragma once

// Reads a Sudoku: one line, or nine rows with the rules and empty lines between their bands.

#include <array>

#include "row.hpp"

namespace wend::plugins {

class SudokuText {
 public:
  std::array<std::uint8_t, 81> givens{};  ///< Row by row; a blank is 0.

  explicit SudokuText(Reader& in) : in_(in) {
    const Line first = in.peek_line().value_or(Line{});
    const bool is_bare = first.text.size() == 81 && std::ranges::all_of(first.text, SudokuRow::is_plain);
    if (is_bare || !read_field()) {
      if (!is_bare) pass_headings(first);
      read_rows();
    }
    if (in_sheet_ && rows_.size() == 9) close_gaps();
    if (rows_.empty()) in.skip();
    if (rows_[0].line.text.size() > SudokuRow::longest_line)
      in.fail(rows_[0].line.place, "a line may take at most 64 KiB; give each grid a line of its own");
    // With half a grid in it, a line is no title.
    if (std::ranges::count_if(rows_[0].cells, SudokuRow::is_plain, &SudokuRow::Cell::symbol) > 40) in.commit();
    const std::size_t length = rows_[0].is_one_of_nine() ? 9 : 81;
    std::size_t count = 9 * empty_rows_on_top();
    for (const SudokuRow& row : rows_) {
      for (const auto [symbol, offset] : row.cells) {
        if (SudokuRow::is_plain(symbol) || is_the_blank(symbol)) continue;
        in.fail(row.line.at(offset), "this is not a cell; use a digit, or '.' for a blank");
      }
      if (row.cells.size() != length)
        in.fail(row.line.place, "expected 81 cells or a row of 9, found " + std::to_string(row.cells.size()));
      for (const auto& cell : row.cells)
        givens[count++] = static_cast<std::uint8_t>(is_digit(cell.symbol) ? cell.symbol - '0' : 0);
    }
    if (count != 81) in.fail(rows_[0].line.place, "a grid has 9 rows, not " + std::to_string(rows_.size()));
  }

 private:
  bool is_row_ahead(std::size_t ahead) {
    return in_.line_waiting(ahead) && SudokuRow(*in_.peek_line(ahead), true).is_one_of_nine() &&
           !in_.peek_line(ahead)->text.empty();
  }

  /// False unless this is a row of a table with a column of puzzles.
  bool read_field() {
    TableReader table(in_, {{"puzzle", "puzzles quiz quizzes question givens problem | grid board sudoku"}},
                      TableReader::Instance::each_row);
    if (!table.has("puzzle")) return false;
    table.ignore_other_columns();
    const Fields row = table.next();
    if (row.empty()) return true;
    const Word& field = table.field(row, "puzzle");
    rows_.emplace_back(Line{field.text, field.place});
    return true;
  }

  /// The header of an SDK file, its sections other than the puzzle, and the names of a table's columns.
  void pass_headings(const Line& first) {
    // What is refused as a number and begins with '#' is skipped as a comment.
    if (trimmed(first.text).starts_with('#') &&
        SudokuRow({first.text.substr(first.text.find('#') + 1), {}}).cells.size() != 81) {
      in_.number({first.text, first.place}, "a cell", 0, 9);
    }
    std::string name = lowered(first.text);
    std::erase_if(name, [](char c) { return c == ',' || c == ';' || c == ' ' || c == '\t' || c == '"' || c == '|'; });
    const bool numbers_columns = name == "012345678" && first.text.size() > 9 && is_row_ahead(9) && !is_row_ahead(10);
    if (name == "abcdefghi" || numbers_columns) {
      in_.line();
    } else if (is_one_of(name, {"[state]", "[pencilmarks]", "[colours]", "[colors]"})) {
      in_.line();
      while (in_.peek_line() && !in_.peek_line()->text.starts_with('[') && !in_.peek_line()->text.starts_with('#'))
        in_.line();
      in_.skip();
    }
  }

  void read_rows() {
    while (const auto line = in_.peek_line()) {
      // Where commas show the empty fields, an empty line is no row.
      SudokuRow row(*line, in_sheet_ && (by_tabs_ || !line->text.empty()));
      if (rows_.size() % 3 != 0) {
        for (const char blank : {'-', '*'}) {
          if (count_of(blank) > 0) row.take_as_blanks(blank);
        }
      }
      const bool gap = row.cells.empty() && (!line->text.empty() || rows_.size() % 3 == 0);
      if (!gap && !rows_.empty() && !row.is_one_of_nine()) break;
      in_.line();
      if (gap) continue;
      in_sheet_ = in_sheet_ || row.has_empty_fields;
      by_tabs_ = by_tabs_ || (row.has_empty_fields && line->text.find('\t') != std::string::npos);
      rows_.push_back(std::move(row));
      if (rows_.size() == 9 || !rows_[0].is_one_of_nine()) break;
    }
    if (rows_.size() == 9 && !in_sheet_ && in_.line_waiting() && SudokuRow(*in_.peek_line()).cells.empty()) in_.line();
  }

  /// A spreadsheet's empty rows are gaps in the grid, and no part of it, if just as many rows are left over below.
  void close_gaps() {
    const auto is_empty = [](const SudokuRow& row) { return trimmed(row.line.text, " ,;").empty(); };
    const auto gaps = static_cast<std::size_t>(std::ranges::count_if(rows_, is_empty));
    std::size_t left_over = 0;
    while (left_over <= gaps && is_row_ahead(left_over) && !is_empty(SudokuRow(*in_.peek_line(left_over)))) ++left_over;
    if (gaps == 0 || left_over != gaps) return;
    std::erase_if(rows_, is_empty);
    while (rows_.size() < 9) rows_.emplace_back(*in_.line(), true);
  }

  /// A spreadsheet's empty row looks the same above a grid as at its top.
  std::size_t empty_rows_on_top() {
    if (!in_sheet_ || !rows_[0].is_one_of_nine() || in_.empty_rows_above() == 0) return 0;
    return std::min(9 - rows_.size(), in_.empty_rows_above());
  }

  std::ptrdiff_t count_of(char symbol) const {
    std::ptrdiff_t count = 0;
    for (const SudokuRow& row : rows_) count += std::ranges::count(row.cells, symbol, &SudokuRow::Cell::symbol);
    return count;
  }

  /// Among the usual blanks, or on its own, an odd one is likelier to be a slip.
  bool is_the_blank(char symbol) const {
    return SudokuRow::is_cell(symbol) && count_of('.') + count_of('0') == 0 &&
           (lowered(symbol) == 'x' || count_of(symbol) > 1);
  }

  Reader& in_;
  std::vector<SudokuRow> rows_;
  bool in_sheet_ = false, by_tabs_ = false;
};

}  // namespace wend::plugins
