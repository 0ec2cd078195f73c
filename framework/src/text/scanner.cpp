#include "scanner.hpp"

#include "prose.hpp"

namespace wend::detail {

Place Scanner::place() {
  if (known_begin_ != cursor.begin || known_at_ > cursor.at) {
    known_begin_ = cursor.begin;
    known_at_ = 0;
    known_column_ = cursor.first_column;
  }
  known_column_ += count_characters(text().substr(known_at_, cursor.at - known_at_));
  known_at_ = cursor.at;
  return {cursor.line, known_column_};
}

Word Scanner::token() {
  const Place where = place();
  const std::size_t begin = cursor.at;
  skip([](char c) { return !ends_token(c); });
  return {std::string(text().substr(begin, cursor.at - begin)), where};
}

Word Scanner::quotation() {
  const Place opening = place();
  const std::size_t close = rest().find(peek(), 1);
  if (close == std::string_view::npos) fail(opening, "this quote is never closed");
  Word word{std::string(rest().substr(1, close - 1)), {opening.line, opening.column + 1}};
  cursor.at += close + 1;
  return word;
}

bool Scanner::next_line() {
  const std::size_t begin = cursor.end + 1;
  if (confined || !source.has_line(begin)) return false;
  const std::string_view line = source.line(begin);
  const std::size_t hidden = skip_while(line, 0, [](char c) { return c == margin; });
  cursor = {begin + hidden, begin + line.size(), cursor.line + 1, 0, hidden + 1};
  return true;
}

bool Scanner::next_line_of_block() {
  const Cursor before = cursor;
  if (next_line() && !is_blank(text()) && !is_heading(text())) return true;
  cursor = before;
  return false;
}

bool Scanner::skip_blank_lines() {
  while (is_blank(rest())) {
    if (!next_line()) return false;
  }
  return true;
}

}  // namespace wend::detail
