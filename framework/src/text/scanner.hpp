#pragma once

#include <cstddef>
#include <string_view>

#include "characters.hpp"
#include "quotes.hpp"
#include "source.hpp"

namespace wend::detail {

/// A position in a Source. Copy it to come back.
struct Cursor {
  std::size_t begin = 0, end = 0;  // the line's offsets
  std::size_t line = 0;
  std::size_t at = 0;  // within the line
  std::size_t first_column = 1;
};

/// An error at a place in an instance, after which the next instance can still be read.
class PlacedError : public InputError {
 public:
  PlacedError(const Source& in, Place where, std::string_view cause)
      : InputError(in.message(where, cause)), source(&in), place(where) {}

  const Source* source;
  Place place;
};

/// Moves a cursor over characters, tokens and lines.
class Scanner {
 public:
  explicit Scanner(Source& in) : source(in) {}

  std::string_view text() const { return source.view(cursor.begin, cursor.end); }
  std::string_view rest() const { return source.view(cursor.begin + cursor.at, cursor.end); }
  bool at_end() const { return cursor.begin + cursor.at == cursor.end; }
  /// The character at the cursor; '\n' at the end of the line.
  char peek() const { return *rest().data(); }
  Place place();
  [[noreturn]] void fail(Place where, std::string_view cause) const { throw PlacedError(source, where, cause); }
  /// For a value beyond a limit. Its remainder would be misread as further instances, so the input ends here.
  [[noreturn]] void give_up(Place where, std::string_view cause) const {
    throw SourceError(source.message(where, cause));
  }

  template <class Class>
  void skip(Class is_in) {
    cursor.at = skip_while(text(), cursor.at, is_in);
  }
  void skip_line() { cursor.at = cursor.end - cursor.begin; }

  /// Passes separators and a comment, but no quote that lacks a partner.
  void skip_separators();
  /// If `comments` are on, whether one begins here. One that opens the instance is left to be skipped as a title.
  bool at_comment() const;
  void skip_comment();
  /// Whether a quote of this kind was opened before the cursor, and not closed.
  bool is_open(char quote);
  /// Quotes before the cursor pair with none after it.
  void forget_quotes();

  /// The characters up to a bracket, a gap or a paired quote.
  Word token();
  /// The text between the quote at the cursor and its partner.
  Word quotation();

  /// Moves to the start of the next line; false at the end of the input.
  bool next_line();
  /// Moves to the next line if it belongs to the same block: it is neither empty nor a heading.
  bool next_line_of_block();
  /// Moves to the next line that is not empty, unless something is left of this one.
  bool skip_blank_lines();

  Source& source;
  Cursor cursor;
  bool confined = false;  // behave as if the input ended with this line
  bool comments = false;
  std::size_t first_line = 0, last_comment_line = 0;

 private:
  std::string_view quoted_text() const { return source.view(quotes_from_, cursor.end); }
  std::size_t take_in_quotes();
  bool at_lone_quote();

  OpenQuotes quotes_;
  std::size_t quotes_from_ = 0;
  // The last column worked out. Counting on from it keeps a long line linear.
  std::size_t known_begin_ = 0, known_at_ = 0, known_column_ = 1;
};

}  // namespace wend::detail
