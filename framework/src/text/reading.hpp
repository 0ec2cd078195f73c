#pragma once

// The state behind a Reader.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <wend/text/instance_input.hpp>

#include "columns.hpp"
#include "named_files.hpp"
#include "scanner.hpp"

namespace wend::detail {

/// What lasts from instance to instance of one input.
struct Series {
  struct Announcement {
    std::size_t first, count;  // `count` instances, from the one with index `first`
    Place place;
  };

  InstanceInput::Options options;
  std::map<std::string, std::optional<std::string>> recorded_options;  // by the last instance
  std::string path;
  std::vector<std::string> other_inputs;
  bool serves_others = false;
  std::size_t index = 0;
  std::optional<Announcement> announced;
  bool single = false;
  Header header;
  std::shared_ptr<void> table;  // the header that a TableReader took, where each row is an instance
  std::shared_ptr<NamedFiles> files = std::make_shared<NamedFiles>();  // shared with the files that it opens
  std::map<std::string, std::shared_ptr<void>, std::less<>> kept;
};

/// Thrown by `Reader::skip`. It is no std::exception, so a puzzle's own handlers let it through.
struct Skipped {
  std::string cause_if_none;
};

/// Thrown when a line of words turns out to be a title and no header, so that the instance is read again.
struct NoHeader {};

/// One attempt to read one instance: finds each value, by position or by label.
struct Reading : Scanner {
  /// A number may stand inside brackets that mean nothing; a list owns the bracket that it starts with.
  enum class Shape { single, list };

  Reading(Source& in, Series& of, Cursor from) : Scanner(in), series(of) {
    cursor = from;
    last = {from.line, 1};
    first_line = from.line;
    forget_quotes();
  }

  /// Puts the cursor on the value called `name`. Call `end_value` after taking it.
  void begin_value(std::string_view name, Shape shape);
  /// The same for a value made of numbers, which no comment can be mistaken for.
  void begin_numbers(std::string_view name, Shape shape);
  void end_value();
  /// Checks that nothing is left over.
  void finish();

  /// Takes what `Reader::line` would give, which must be there.
  void pass_line();

  /// Whether `name =` stands at the cursor.
  bool at_label() const;
  /// Goes on to the next line in the middle of a value or between two.
  bool run_on();

  Series& series;
  Place last;
  std::size_t line_of_last_value = 0;
  bool committed = false;
  bool ran_on = false;  // the instance may really have been one short line
  bool is_same_text = false, another_instance = false;
  bool comments_allowed = false;
  bool more_promised = false;      // the next value is on this line, even if it looks like a comment
  bool refused_as_number = false;  // a word of the first line is not the number that it should be
  std::string first_name;          // of the first value
  std::size_t empty_rows_above = 0;
  std::vector<std::string> notes;

 private:
  struct Bracket {
    char opener;
    Place place;
  };
  /// A labelled value that was passed over on the way to another.
  struct Passed {
    Word label;
    Cursor begin, end;
  };

  bool find_column(std::string_view name, Shape shape);
  bool find_value(Shape shape);
  bool find_label(std::string_view name);
  void pass_value();
  void take_label(std::string_view name);
  void close_bracket();
  [[noreturn]] void fail_on_junk();

  std::vector<Bracket> open_;
  std::vector<Passed> passed_;
  std::optional<Cursor> resume_;  // set while a passed value is being read
  Cursor passed_end_;
  std::size_t values_ = 0;
  std::vector<FieldSpan> fields_;  // of the first line, if it has one for each name of the header
  Cursor line_of_fields_;
  bool by_column_ = false, unnamed_ = false, was_confined_ = false;
  std::optional<Word> foreign_label_;  // its text is the complaint, should a second value be asked for
};

/// What a message calls a value.
inline std::string called(std::string_view name) { return name.empty() ? "the value" : std::string(name); }

}  // namespace wend::detail
