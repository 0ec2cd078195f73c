#pragma once

// The cells of one line: a whole grid, or one row of it.

#include <cstdint>
#include <optional>

#include "../text/words.hpp"

namespace wend::plugins {

class SudokuRow {
 public:
  struct Cell {
    char symbol;  ///< A digit, a blank such as '.' or 'X', or else a slip.
    std::size_t offset;
  };
  /// Blanks that may also be slips or rules, so a grid must keep to one of them.
  static constexpr std::string_view odd_blanks = "Xx_?-*";

  static constexpr std::size_t longest_line = 1 << 16;

  Line line;
  std::vector<Cell> cells;
  bool has_empty_fields = false;  ///< As a spreadsheet writes blanks.

  /// `in_sheet` says that a row above had empty fields.
  explicit SudokuRow(Line from, bool in_sheet = false) : line(std::move(from)) {
    if (line.text.size() == 81 && std::ranges::all_of(line.text, is_plain)) {
      take_all({0, 81});
      return;
    }
    drop_comment(line);
    if (line.text.size() > longest_line) {
      take_all({0, longest_line});
      return;
    }
    if (take_grid_among_words()) return;
    const Span span = span_of_cells();
    if (take_words(span) || take_fields(span, in_sheet)) return;
    take_symbols(span, " \t|!+-*,;\"'`[]");
    if (is_whole()) return;
    // Dashes or stars may be the blanks, and not the frame.
    const std::vector<Cell> framed = cells;
    take_symbols(span, " \t|!+,;\"'`[]");
    if (!is_whole() || framed.empty()) cells = framed;
  }

  static bool is_plain(char symbol) { return symbol == '.' || is_digit(symbol); }
  static bool is_cell(char symbol) { return is_plain(symbol) || odd_blanks.find(symbol) != odd_blanks.npos; }

  /// Whether this is meant as one row of nine, perhaps with a slip in it.
  bool is_one_of_nine() const {
    return cells.size() <= 11 && std::ranges::count_if(cells, is_cell, &Cell::symbol) >= 7;
  }

  /// Reads nine of `blank`, which would otherwise be a rule, as an empty row.
  void take_as_blanks(char blank) {
    if (!cells.empty() || std::ranges::count(line.text, blank) != 9) return;
    for (std::size_t at = line.text.find(blank); at != line.text.npos; at = line.text.find(blank, at + 1))
      cells.push_back({blank, at});
  }

 private:
  struct Span {
    std::size_t begin, end;
  };

  std::string_view text_of(Span span) const {
    return std::string_view(line.text).substr(span.begin, span.end - span.begin);
  }
  bool is_whole() const { return cells.size() == 9 || cells.size() == 81; }

  std::vector<Span> split(Span span, std::string_view separators) const {
    std::vector<Span> parts;
    for (std::size_t begin = span.begin, end = 0; begin <= span.end; begin = end + 1) {
      end = std::min(line.text.find_first_of(separators, begin), span.end);
      if (end > begin) parts.push_back({begin, end});
    }
    return parts;
  }

  void take_all(Span span) {
    cells.reserve(span.end - span.begin);
    for (std::size_t at = span.begin; at < span.end; ++at) cells.push_back({line.text[at], at});
  }

  /// A word of 81 cells, with an id, a label, a rating or the solution beside it.
  bool take_grid_among_words() {
    constexpr std::size_t nearly_a_grid = 60;
    std::optional<Span> grid;
    const auto is_solved = [&](Span word) { return text_of(word).find_first_not_of("123456789") == std::string::npos; };
    for (const Span word : split({0, line.text.size()}, " \t,;|:=\"'`[]")) {
      const std::string_view text = text_of(word);
      if (grid && line.text.find(':', grid->end) < word.begin) break;
      if (text.size() >= nearly_a_grid && text.find_first_of("0123456789.") != text.npos) {
        // A word of another length is a grid with a slip or with rules, and a second puzzle is not to be dropped.
        if (text.size() != 81 && !grid && !is_framed(text)) return take_slip(word);
        if (text.size() != 81 ? !grid : grid && !is_solved(*grid) && !is_solved(word)) return false;
        if (text.size() == 81 && (!grid || (is_solved(*grid) && !is_solved(word)))) grid = word;
      } else if (grid && !is_remark(word, *grid)) {
        return false;
      }
    }
    if (grid) take_all(*grid);
    return grid.has_value();
  }

  static bool is_framed(std::string_view text) { return text.find_first_of("!+-*") != text.npos; }

  /// Leaves the line to the other readings if it has 81 cells after all, with a gap among them.
  bool take_slip(Span word) {
    if (std::ranges::count_if(text_of(span_of_cells()), is_plain) == 81) return false;
    take_all(word);
    return true;
  }

  /// Whether a word after the grid is a field of its own, a number or a grade, and no stray text.
  bool is_remark(Span word, Span grid) const {
    const std::string_view rest = text_of({grid.end, line.text.size()});
    if (rest.find_first_of(",;|\t0123456789") != rest.npos) return true;
    return is_one_of(
        lowered(trimmed(text_of(word), "()")),
        {"very", "simple", "beginner", "gentle", "easy", "medium", "moderate", "intermediate", "normal", "tough",
         "hard", "difficult", "advanced", "expert", "master", "fiendish", "diabolical", "evil", "extreme"});
  }

  /// What stands before a colon, unless that is a label and a grid follows; and after any `=`.
  Span span_of_cells() const {
    constexpr std::ptrdiff_t nearly_a_grid = 60;
    Span span{0, std::min(line.text.find(':'), line.text.size())};
    if (std::ranges::count_if(text_of(span), is_plain) < 9) {
      for (const Span part : split({0, line.text.size()}, ":")) {
        if (std::ranges::count_if(text_of(part), is_cell) < nearly_a_grid) continue;
        span = part;
        break;
      }
    }
    span.begin += text_of(span).rfind('=') + 1;
    return span;
  }

  /// A cell as a program prints it: `7`, `7.0`, `-1` or `NaN`. Zero if it is none.
  static char spelt_cell(std::string_view word) {
    if (word.size() > 2 && word.find('.') != word.npos &&
        word.find_first_not_of('0', word.find('.') + 1) == word.npos) {
      word = word.substr(0, word.find('.'));
    }
    if (word.size() == 2 && is_digit(word[0]) && word[1] == '.') return word[0];
    if (word.size() == 1) return is_cell(word[0]) ? word[0] : '\0';
    return word.empty() || is_one_of(lowered(word), {"-1", "-1.", "nan", "none", "null"}) ? '0' : '\0';
  }

  bool take_spelt(const std::vector<Span>& words, std::ptrdiff_t slips_allowed = 0) {
    if (words.size() != 9 && words.size() != 81) return false;
    std::vector<Cell> spelt;
    for (const Span word : words) spelt.push_back({spelt_cell(trimmed(text_of(word), " \"'")), word.begin});
    const auto is_rule = [](const Cell& cell) { return cell.symbol == '-' || cell.symbol == '*'; };
    if (std::ranges::count(spelt, '\0', &Cell::symbol) > slips_allowed || std::ranges::all_of(spelt, is_rule))
      return false;
    cells = std::move(spelt);
    return true;
  }

  bool take_words(Span span) { return take_spelt(split(span, " \t|,;\"'`[]{}()")); }

  /// Fields between commas, semicolons or tabs, some of them empty. Tabs at the end of a line are lost in reading.
  bool take_fields(Span span, bool in_sheet) {
    const std::size_t first = line.text.find_first_of(",;\t");
    const char delimiter = first == std::string::npos ? '\t' : line.text[first];
    std::vector<Span> fields;
    for (const Word& field : fields_of({std::string(text_of(span)), {1, span.begin}}, delimiter))
      fields.push_back({field.place.column, field.place.column + field.text.size()});
    const auto is_empty = [](Span field) { return field.begin == field.end; };
    const auto empty = static_cast<std::size_t>(std::ranges::count_if(fields, is_empty));
    if (!in_sheet && (empty == 0 || empty == fields.size())) return false;
    if (delimiter == '\t' && fields.size() < 9) fields.resize(9, {span.end, span.end});
    if ((fields.size() == 10 || fields.size() == 82) && is_empty(fields.back())) fields.pop_back();
    has_empty_fields = take_spelt(fields, in_sheet ? 1 : 0);
    return has_empty_fields;
  }

  /// Each character that is no part of the frame is a cell.
  void take_symbols(Span span, std::string_view frame) {
    cells.clear();
    const std::string_view text = text_of(span);
    if (text.find("---") != text.npos && text.find_first_of("123456789") == text.npos) return;
    for (std::size_t at = span.begin; at < span.end; ++at) {
      if (frame.find(line.text[at]) == frame.npos) cells.push_back({line.text[at], at});
    }
  }
};

}  // namespace wend::plugins
