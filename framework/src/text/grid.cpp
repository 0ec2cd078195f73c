// Reader::grid: rows of characters, however they are written.

#include <array>

#include "limits.hpp"
#include "lists.hpp"
#include "prose.hpp"

namespace wend {
namespace detail {
namespace {

class Alphabet {
 public:
  explicit Alphabet(std::string_view cells) : cells_(cells) {
    for (const char c : cells) has_[static_cast<unsigned char>(c)] = true;
  }

  bool has(char c) const { return has_[static_cast<unsigned char>(c)]; }
  std::size_t first_stranger(std::string_view text) const {
    return skip_long_run(text, 0, [this](char c) { return has(c); });
  }
  bool spells(std::string_view text) const { return first_stranger(text) == text.size(); }

  /// Fails at the first character of `word` that is no cell.
  void require(const Reading& in, const Word& word) const {
    const std::string_view text = word.text;
    const std::size_t at = first_stranger(text);
    if (at == text.size()) return;
    const std::size_t end = skip_while(text, at + 1, [](char c) { return !starts_character(c); });
    in.fail({word.place.line, word.place.column + at},
            in_quotes(text.substr(at, end - at)) + " is not a cell; use " + described());
  }

 private:
  std::string described() const {
    const bool letters = spells("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"), digits = spells("0123456789");
    std::vector<std::string> kinds;
    for (const char c : cells_) {
      if (!(letters && is_letter(c)) && !(digits && is_digit(c))) kinds.push_back(in_quotes({&c, 1}));
    }
    if (digits) kinds.emplace_back("a digit");
    if (letters) kinds.emplace_back("a letter");
    std::string text;
    for (std::size_t i = 0; i < kinds.size(); ++i)
      text += (i == 0 ? "" : i + 1 < kinds.size() ? ", " : " or ") + kinds[i];
    return text;
  }

  std::string_view cells_;
  std::array<bool, 256> has_{};
};

bool all_single(const std::vector<Word>& words) {
  return std::ranges::all_of(words, [](const Word& word) { return word.text.size() == 1; });
}

/// Adds `words` to the table of grid rows: as one row if they are `cells`, else as a row each.
void add_rows(Table& rows, std::vector<Word> words, bool cells) {
  if (cells) return rows.push_back(std::move(words));
  for (Word& word : words) rows.push_back({std::move(word)});
}

/// `["@.a", "..."]`, `[["@.a"], ["..."]]`, `[["@", "."], [".", "a"]]`, or a list of cells on each line.
Table rows_in_brackets(Reading& in) {
  Table rows;
  for (std::size_t count = 0;;) {
    Bracketed list = read_bracketed(in, true);
    bool cells = false;
    for (auto& words : list.rows) {
      require_room(in, count += words.size(), words[0].place);
      cells = all_single(words) && words.size() > 1;
      add_rows(rows, std::move(words), cells);
    }
    if (list.nested) return rows;
    // A flat list of rows is a whole grid, and the next line another instance.
    const Cursor end = in.cursor;
    const bool comma = in.rest() == ",";
    in.skip(is_gap);
    if (in.at_end() && (cells || comma) && in.next_line_of_block()) in.skip(is_gap);
    if (!is_opener(in.peek())) {
      in.cursor = end;
      return rows;
    }
  }
}

/// `#abc` is a row if it is made of cells, and a row with a slip in it if the next line is as long.
bool is_title_of_grid(Reading& in, std::string_view line, const Alphabet& alphabet) {
  if (alphabet.has('#') && is_one_word_comment(line)) {
    Scanner peek = in;  // NOLINT(cppcoreguidelines-slicing): only the position is wanted
    const bool is_row = alphabet.spells(line) || (peek.next_line_of_block() && peek.text().size() == line.size());
    in.committed = in.committed || is_row;
    return !is_row;
  }
  return !alphabet.spells(line) && is_title(line) && !is_quote(line[0]);
}

/// Whether the line at the cursor is a comment with no row below it.
bool is_closing_comment(const Reading& in, const Alphabet& alphabet) {
  if (!is_comment(in.text())) return false;
  Scanner peek = in;  // NOLINT(cppcoreguidelines-slicing): only the position is wanted
  while (is_comment(peek.text()) && !alphabet.spells(peek.text())) {
    if (!peek.next_line_of_block()) return true;
  }
  return std::ranges::none_of(peek.text(), [&](char c) { return alphabet.has(c); });
}

/// The lines of a grid without brackets. All are taken before any is judged, so that an error skips the whole grid.
std::vector<Word> take_lines(Reading& in, const Alphabet& alphabet, std::size_t height) {
  std::vector<Word> lines;
  for (;;) {
    if (!alphabet.has(' ')) in.skip(is_space);
    lines.push_back({in.source.copy(in.rest()), in.place()});
    require_room(in, lines.size(), lines.back().place);
    in.skip_line();
    if (lines.size() == 1 && is_title_of_grid(in, lines[0].text, alphabet)) return lines;
    // One row too many must be seen, but is not worth waiting for.
    const bool full = height != 0 && lines.size() >= height;
    if (full && (alphabet.has('1') || !in.source.line_arrives(in.cursor.end + 1))) return lines;
    const Cursor end = in.cursor;
    if (!in.next_line_of_block()) return lines;
    const std::string_view next = in.text().substr(skip_while(in.text(), 0, is_space));
    const bool numbers = is_digit(next[0]) && (height != 0 || std::ranges::any_of(next, is_gap)) &&
                         std::ranges::none_of(next, [&](char c) { return alphabet.has(c); });
    in.skip(is_space);
    const bool other_value = is_opener(next[0]) || in.at_label() || numbers;
    const bool as_long_as_a_row = next.size() == lines[0].text.size();
    if (!alphabet.spells(next) && (full || other_value || (!as_long_as_a_row && is_closing_comment(in, alphabet)))) {
      in.cursor = end;
      return lines;
    }
    in.cursor.at = 0;
  }
}

/// Splits a line at separators outside quotes.
std::vector<Word> split(const Reading& in, const Word& line) {
  const std::string_view text = line.text;
  std::vector<Word> words;
  for (std::size_t at = skip_while(text, 0, is_gap); at < text.size(); at = skip_while(text, at, is_gap)) {
    const bool enclosed = is_quote(text[at]);
    const std::size_t begin = enclosed ? at + 1 : at;
    const std::size_t end =
        enclosed ? text.find(text[at], begin) : skip_while(text, at, [](char c) { return !is_gap(c); });
    if (end == std::string_view::npos) in.fail({line.place.line, line.place.column + at}, "this quote is never closed");
    words.push_back({in.source.copy(text.substr(begin, end - begin)), {line.place.line, line.place.column + begin}});
    require_room(in, words.size(), words.back().place);
    at = enclosed ? end + 1 : end;
  }
  return words;
}

Table rows_on_lines(Reading& in, const Alphabet& alphabet, std::size_t height) {
  std::vector<Word> lines = take_lines(in, alphabet, height);
  Table rows;
  std::size_t count = 0;
  for (Word& line : lines) {
    if (alphabet.spells(line.text)) {
      rows.push_back({std::move(line)});
      continue;
    }
    std::vector<Word> words = split(in, line);
    require_room(in, count += words.size(), line.place);
    const bool cells = !words.empty() && all_single(words);
    const bool several_rows = is_quote(line.text[0]) || (lines.size() == 1 && !is_title(line.text));
    if (words.empty() || (!cells && !several_rows && words.size() > 1)) alphabet.require(in, line);
    add_rows(rows, std::move(words), cells);
  }
  return rows;
}

Grid assemble(const Reading& in, const Table& rows, const Alphabet& alphabet) {
  Grid grid;
  std::size_t widest = 0;
  for (const auto& row : rows) {
    std::string& cells = grid.emplace_back();
    for (const Word& word : row) {
      alphabet.require(in, word);
      if (word.text.size() > long_text_bytes) in.source.poll(word.text.size());
      cells += word.text;
    }
    if (cells.empty()) in.fail(row[0].place, "this row is empty");
    if (cells.size() != grid[0].size() && !alphabet.has(' ')) {
      const std::size_t odd_cell = std::min(grid[0].size(), cells.size() - 1);
      const Place place =
          row.size() > 1 ? row[odd_cell].place : Place{row[0].place.line, row[0].place.column + odd_cell};
      in.fail(place,
              "this row has " + counted(cells.size(), "cell") + " and the first has " + std::to_string(grid[0].size()));
    }
    widest = std::max(widest, cells.size());
    if (widest * grid.size() > mebibyte && grid.size() % 64 == 0) in.source.poll(0);
    if (widest * grid.size() > max_grid_cells) {
      in.fail(row[0].place, "a grid may have at most " + std::to_string(max_grid_cells) + " cells");
    }
  }
  for (std::size_t r = 0; r < rows.size(); ++r) {
    grid[r].resize(widest, ' ');
    for (std::size_t i = 0; i < rows[r].size(); ++i) grid.runs.push_back({r * widest + i, rows[r][i].place});
  }
  return grid;
}

}  // namespace
}  // namespace detail

Grid Reader::grid(std::string_view name, std::string_view alphabet, std::size_t height) {
  const detail::Alphabet cells(alphabet);
  if (reading_.at_end()) reading_.next_line_of_block();
  // A row may begin with a character that elsewhere is a separator, a bracket or a label.
  const bool plain = reading_.cursor.at == 0 && !reading_.at_end() && cells.spells(reading_.text());
  if (plain) {
    reading_.last = reading_.place();
  } else {
    reading_.begin_value(name, detail::Reading::Shape::list);
  }
  const bool bracketed = !plain && detail::is_opener(reading_.peek());
  if (!bracketed) {
    reading_.ran_on = false;  // the block of lines is taken whole
    const std::string_view before = reading_.text().substr(0, reading_.cursor.at);
    if (std::ranges::all_of(before, detail::is_gap)) reading_.cursor.at = 0;
  }
  const detail::Table rows =
      bracketed ? detail::rows_in_brackets(reading_) : detail::rows_on_lines(reading_, cells, height);
  if (rows.empty()) fail(place(), "the grid is empty");
  Grid result = detail::assemble(reading_, rows, cells);
  if (height != 0 && result.size() != height) {
    fail(rows[std::min(height, rows.size() - 1)][0].place,
         "expected " + detail::counted(height, "row") + ", but found " + std::to_string(rows.size()));
  }
  reading_.end_value();
  return result;
}

}  // namespace wend
