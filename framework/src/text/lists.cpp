#include "lists.hpp"

#include <iterator>

#include "limits.hpp"
#include "prose.hpp"

namespace wend::detail {
namespace {

/// The words of a row, and the places in it where a ';' or '|' may mark a new one.
struct Row {
  std::vector<Word> words;
  std::vector<std::size_t> breaks;

  void pass_separators(Reading& in, bool quotations) {
    const std::size_t from = in.cursor.at;
    if (quotations) {
      in.skip(is_gap);
    } else {
      in.skip_separators();
    }
    const bool marked = in.text().substr(from, in.cursor.at - from).find_first_of(";|") != std::string_view::npos;
    if (marked && !words.empty()) breaks.push_back(words.size());
  }

  /// `1 2; 3 4; 5 0` is three rows, but `1;2;3` is one.
  void move_to(Table& table) {
    while (!breaks.empty() && breaks.back() == words.size()) breaks.pop_back();
    if (breaks.empty() || breaks.size() + 1 == words.size()) breaks.clear();
    breaks.push_back(words.size());
    auto from = std::make_move_iterator(words.begin());
    for (const std::size_t end : breaks) {
      const auto to = std::make_move_iterator(words.begin() + static_cast<std::ptrdiff_t>(end));
      if (from != to) table.emplace_back(from, to);
      from = to;
    }
    *this = {};
  }
};

/// After separators, whether a word stands at the cursor and not a label, a bracket or the end of the line.
bool at_word(const Reading& in) {
  return !in.at_end() && !is_opener(in.peek()) && !is_closer(in.peek()) && !in.at_label();
}

/// Reads words up to a label, a bracket or the end of the line.
Row read_bare(Reading& in, std::size_t& count) {
  Row row;
  for (row.pass_separators(in, false); at_word(in); row.pass_separators(in, false)) {
    row.words.push_back(in.token());
    require_room(in, ++count, row.words.back().place);
  }
  return row;
}

void append(Table& table, Table more) { std::ranges::move(more, std::back_inserter(table)); }

}  // namespace

bool next_row(Reading& in, bool bracketed, bool& past_comment) {
  const Cursor before = in.cursor;
  bool comment = false;
  while (in.at_end() && in.next_line_of_block()) {
    in.skip_separators();
    if (in.last_comment_line == in.cursor.line && in.at_end()) {
      comment = true;
      continue;
    }
    const bool nested = in.rest().size() > 1 && is_opener(in.rest()[1]);
    if (bracketed ? !is_opener(in.peek()) || nested : !at_word(in)) break;
    past_comment = past_comment || comment;
    return true;
  }
  in.cursor = before;
  return false;
}

void require_room(const Reading& in, std::size_t parts, Place place) {
  if (parts > max_list_values)
    in.give_up(place, "a list or grid may hold at most " + std::to_string(max_list_values) + " values or rows");
  in.source.poll_for_list(parts, sizeof(Word));
}

Bracketed read_bracketed(Reading& in, bool quotations) {
  struct Open {
    char closer;
    Place place;
  };
  std::vector<Open> open;
  Bracketed result;
  Row row;
  std::size_t count = 0;
  const bool had_run_on = in.ran_on;
  do {
    row.pass_separators(in, quotations);
    const char c = in.peek();
    if (in.at_end()) {
      if (!in.run_on()) in.fail(open.back().place, "this bracket is never closed");
    } else if (is_opener(c)) {
      if (open.size() == 2) in.fail(in.place(), "lists may nest at most 2 deep here; is a closing bracket missing?");
      if (!row.words.empty()) in.fail(in.place(), "expected a value here, not a list; is a closing bracket missing?");
      open.push_back({closer_of(c), in.place()});
      result.nested = open.size() == 2;
      ++in.cursor.at;
    } else if (is_closer(c)) {
      if (c != open.back().closer) in.fail(in.place(), "expected " + in_quotes({&open.back().closer, 1}) + " here");
      if (open.size() == 2 && row.words.empty()) in.fail(open.back().place, "this row is empty");
      row.move_to(result.rows);
      open.pop_back();
      ++in.cursor.at;
    } else {
      if (result.nested && open.size() == 1) in.fail(in.place(), "expected a list here; is a bracket missing?");
      row.words.push_back(quotations && is_quote(c) ? in.quotation() : in.token());
      require_room(in, ++count, row.words.back().place);
    }
  } while (!open.empty());
  in.ran_on = had_run_on;  // brackets that match show where the value ends
  return result;
}

std::vector<Word> read_list(Reading& in) {
  std::size_t count = 0;
  if (!is_opener(in.peek())) return read_bare(in, count).words;
  const Place start = in.place();
  Bracketed list = read_bracketed(in, false);
  if (list.nested) in.fail(start, "expected one list here, not a list of lists");
  std::vector<Word> words;
  for (auto& row : list.rows) std::ranges::move(row, std::back_inserter(words));
  return words;
}

Table read_table(Reading& in, std::size_t lines) {
  // Rows that begin beside another value end with its line, so that such instances can come one a line.
  const bool one_line = in.line_of_last_value == in.cursor.line;
  const bool bracketed = is_opener(in.peek());
  const Place start = in.place();
  Table table;
  std::size_t count = 0, lines_read = 0;
  bool past_comment = false;
  do {
    if (!bracketed) read_bare(in, count).move_to(table);
    for (; bracketed && is_opener(in.peek()); in.skip_separators()) {
      Bracketed list = read_bracketed(in, false);
      if (list.nested && table.empty()) return std::move(list.rows);
      for (const auto& row : list.rows) require_room(in, count += row.size(), row[0].place);
      append(table, std::move(list.rows));
    }
  } while (++lines_read != lines && !one_line && next_row(in, bracketed, past_comment));
  if (past_comment && lines == 0) {
    in.notes.push_back(in.source.message(start, "these rows go on below a comment; only an empty line ends them"));
  }
  if (lines_read < lines && table.size() < lines) {
    in.fail(start, "expected " + counted(lines, "row") + " from here, but found " + std::to_string(table.size()));
  }
  return table;
}

}  // namespace wend::detail
