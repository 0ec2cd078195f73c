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

bool Scanner::at_comment() const {
  if (!comments || at_end() || (peek() != '#' && !rest().starts_with("//"))) return false;
  if (is_error_cell(rest())) return false;
  if (skip_while(text(), 0, is_space) == cursor.at) return cursor.line != first_line;
  return is_trailing_comment(rest());
}

void Scanner::skip_comment() {
  if (!at_comment()) return;
  skip_line();
  last_comment_line = cursor.line;
}

void Scanner::skip_separators() {
  for (skip(is_gap); !at_end() && is_quote(peek()) && !at_lone_quote(); skip(is_gap)) skip(is_quote);
  skip_comment();
}

/// Gives the cursor's offset in `quoted_text()`.
std::size_t Scanner::take_in_quotes() {
  if (cursor.begin + cursor.at < quotes_from_) forget_quotes();
  const std::size_t at = cursor.begin + cursor.at - quotes_from_;
  quotes_.advance(quoted_text(), at);
  return at;
}

bool Scanner::is_open(char quote) {
  take_in_quotes();
  return quotes_.is_open(quote);
}

void Scanner::forget_quotes() {
  quotes_ = {};
  quotes_from_ = cursor.begin + cursor.at;
}

bool Scanner::at_lone_quote() {
  constexpr std::size_t farthest_partner = 1000;  // lines
  const char quote = peek();
  const bool in_run = (cursor.at > 0 && is_quote(text()[cursor.at - 1])) || (rest().size() > 1 && is_quote(rest()[1]));
  if (in_run || is_open(quote)) return false;
  Scanner peek = *this;
  NextQuote next = next_quote(rest().substr(1), quote);
  while (next == NextQuote::none && source.line_arrives(peek.cursor.end + 1) && peek.next_line_of_block()) {
    if (peek.cursor.line > cursor.line + farthest_partner) return false;
    next = next_quote(peek.text(), quote);
  }
  // `"[""a""]"` opens again before it closes.
  return next == NextQuote::none || (next == NextQuote::opens && rest().size() > 1 && !ends_token(rest()[1]));
}

Word Scanner::token() {
  const Place where = place();
  const std::size_t begin = cursor.at;
  if (is_quote(peek())) {
    take_in_quotes();
    quotes_.pass_lone_quote();
    ++cursor.at;
  }
  for (;;) {
    skip([](char c) { return !ends_token(c) && c != '#' && c != '/'; });
    if (at_end()) break;
    if ((peek() == '#' || peek() == '/') && !(cursor.at > begin && is_digit(text()[cursor.at - 1]) && at_comment())) {
      skip([](char c) { return c == '#' || c == '/'; });
      continue;
    }
    if (!is_quote(peek())) break;
    const std::size_t at = take_in_quotes();
    cursor.at += quotes_.kept_by_word(quoted_text(), at);
    if (at_end() || is_quote(peek())) break;
  }
  return {source.copy(text().substr(begin, cursor.at - begin)), where};
}

Word Scanner::quotation() {
  const Place opening = place();
  const std::size_t close = rest().find(peek(), 1);
  if (close == std::string_view::npos) fail(opening, "this quote is never closed");
  Word word{source.copy(rest().substr(1, close - 1)), {opening.line, opening.column + 1}};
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
