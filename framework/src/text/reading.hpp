#pragma once

// The state behind a Reader.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <wend/text/instance_input.hpp>

#include "scanner.hpp"

namespace wend::detail {

/// What lasts from instance to instance of one input.
struct Series {
  struct Announcement {
    std::size_t first, count;  // `count` instances, from the one with index `first`
    Place place;
  };

  InstanceInput::Options options;
  std::string path;
  std::size_t index = 0;
  std::optional<Announcement> announced;
  bool single = false;
  std::map<std::string, std::shared_ptr<void>, std::less<>> kept;
};

/// Thrown by `Reader::skip`. It is no std::exception, so a puzzle's own handlers let it through.
struct Skipped {
  std::string cause_if_none;
};

/// One attempt to read one instance: finds each value, by position or by label.
struct Reading : Scanner {
  /// A number may stand inside brackets that mean nothing; a list owns the bracket that it starts with.
  enum class Shape { single, list };

  Reading(Source& in, Series& of, Cursor from) : Scanner(in), series(of) {
    cursor = from;
    last = {from.line, 1};
  }

  /// Puts the cursor on the value called `name`. Call `end_value` after taking it.
  void begin_value(std::string_view name, Shape shape);
  void end_value();
  /// Checks that nothing is left over.
  void finish();

  /// Whether `name =` stands at the cursor.
  bool at_label() const;
  /// Goes on to the next line in the middle of a value or between two.
  bool run_on();

  Series& series;
  Place last;
  std::size_t line_of_last_value = 0;
  bool committed = false;
  bool ran_on = false;  // the instance may really have been one short line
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
  std::optional<Word> foreign_label_;  // its text is the complaint, should a second value be asked for
};

/// What a message calls a value.
inline std::string called(std::string_view name) { return name.empty() ? "the value" : std::string(name); }

}  // namespace wend::detail
