#include "reading.hpp"

#include <utility>

#include "limits.hpp"
#include "prose.hpp"

namespace wend::detail {
namespace {

struct Label {
  std::string_view name;
  std::size_t length = 0;  // with its sign; 0 if there is no label
  bool certain = false;    // `Level: 3` may as well be a title

  explicit operator bool() const { return length > 0; }
};

/// `name =`, `name:` or JSON's `"name":`, whose opening quote has been passed.
Label label_at(std::string_view text) {
  if (text.empty() || !is_letter(text[0])) return {};
  const std::size_t end =
      skip_while(text, 0, [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '-'; });
  const bool enclosed = end < text.size() && is_quote(text[end]);
  const std::size_t sign = skip_while(text, enclosed ? end + 1 : end, is_space);
  if (sign == text.size() || (text[sign] != '=' && text[sign] != ':')) return {};
  return {text.substr(0, end), sign + 1, enclosed || text[sign] == '='};
}

}  // namespace

bool Reading::at_label() const { return label_at(rest()).certain; }

void Reading::pass_line() {
  if (at_end()) next_line();
  last = place();
  skip_line();
  forget_quotes();
}

bool Reading::run_on() {
  if (!next_line_of_block()) return false;
  ran_on = true;
  return true;
}

void Reading::begin_value(std::string_view name, Shape shape) {
  if (foreign_label_) fail(foreign_label_->place, foreign_label_->text);
  const auto require_value = [&] {
    if (!find_value(shape)) fail(place(), (name.empty() ? "a value" : std::string(name)) + " is missing");
  };
  more_promised = false;
  if (values_ == 0) first_name = name;
  const auto passed = std::ranges::find_if(passed_, [&](const Passed& p) { return same_name(p.label.text, name); });
  if (passed != passed_.end()) {
    resume_ = cursor;
    cursor = passed->begin;
    passed_end_ = passed->end;
    passed_.erase(passed);
    require_value();
  } else if (!series.header.names.empty() && find_column(name, shape)) {
    require_value();
  } else {
    require_value();
    const Cursor value = cursor;
    if (is_quote(peek())) ++cursor.at;
    const Label label = label_at(rest());
    const bool certain = label.certain;
    if (label && (find_label(name) || certain)) {
      take_label(name);
      require_value();
    } else {
      cursor = value;
    }
  }
  last = place();
}

void Reading::begin_numbers(std::string_view name, Shape shape) {
  comments = comments_allowed || !more_promised;
  begin_value(name, shape);
}

/// Confines the cursor to the field that the header calls `name`. False while the values come in their own order.
bool Reading::find_column(std::string_view name, Shape shape) {
  const Header& header = series.header;
  if (values_ == 0 && cursor.at == 0 && !at_label()) {
    fields_ = split_fields(text(), header.delimiter, header.names.size() + 1);
    line_of_fields_ = cursor;
  }
  if (fields_.size() != header.names.size()) return false;
  const std::size_t column = header.column_of(name);
  const bool named = column < header.names.size();
  unnamed_ = unnamed_ || !named;
  const bool would_overrun = shape == Shape::list && column + 1 < fields_.size() && !unnamed_;
  if (!by_column_ && (!named || (column == values_ && !would_overrun))) return false;
  if (unnamed_ && header.delimiter == ' ') throw NoHeader{};
  if (unnamed_) {
    committed = true;
    fail({first_line, 1}, "the header on line " + std::to_string(header.line) +
                              (named ? " has " + std::string(name) + " out of place, and does not name every value"
                                     : " has no column for " + called(name)));
  }
  by_column_ = true;
  cursor = line_of_fields_;
  cursor.at = fields_[column].begin;
  cursor.end = cursor.begin + fields_[column].end;
  was_confined_ = std::exchange(confined, true);
  resume_ = line_of_fields_;
  resume_->at = resume_->end - resume_->begin;
  passed_end_ = cursor;
  passed_end_.at = fields_[column].end;
  return true;
}

void Reading::end_value() {
  ++values_;
  line_of_last_value = cursor.line;
  comments = comments_allowed;
  if (!resume_) return;
  skip(is_separator);
  while (is_closer(peek()) && cursor.begin + cursor.at < passed_end_.begin + passed_end_.at) {
    close_bracket();
    skip(is_separator);
  }
  comments = true;
  if (cursor.begin + cursor.at < passed_end_.begin + passed_end_.at && !at_comment()) fail_on_junk();
  comments = comments_allowed;
  if (by_column_) confined = was_confined_;
  cursor = *resume_;
  resume_.reset();
}

/// Passes separators, line ends and enclosing brackets. It stops on a quote that opens something.
bool Reading::find_value(Shape shape) {
  // A quote that touches the last value closes it.
  if (cursor.at > 0 && is_quote(peek()) && !is_gap(text()[cursor.at - 1]) && line_of_last_value == cursor.line &&
      text()[cursor.at - 1] != '=' && text()[cursor.at - 1] != ':') {
    ++cursor.at;
  }
  for (;;) {
    skip(is_gap);
    skip_comment();
    const std::size_t after_quotes = skip_while(rest(), 0, is_quote);
    if (after_quotes > 0 && (after_quotes == rest().size() || is_opener(rest()[after_quotes]))) {
      cursor.at += after_quotes;
    } else if (at_end()) {
      if (!run_on()) return false;
    } else if (is_closer(peek())) {
      close_bracket();
    } else if (!is_opener(peek())) {
      return true;
    } else {
      const std::string_view inside = rest().substr(skip_while(rest(), 1, is_separator));
      const bool record = label_at(inside).certain || (peek() == '{' && inside.empty() && values_ == 0);
      if (shape == Shape::list && !record) return true;
      if (open_.size() == max_open_brackets) {
        fail(place(), "brackets may nest at most " + std::to_string(max_open_brackets) + " deep");
      }
      open_.push_back({peek(), place()});
      ++cursor.at;
    }
  }
}

/// From one label, goes on to the label `name`, remembering those in between. Stays put if there is none.
bool Reading::find_label(std::string_view name) {
  if (name.empty()) return false;
  const Cursor from = cursor;
  const std::size_t known = passed_.size();
  const bool had_run_on = ran_on;
  for (Label label = label_at(rest()); label && passed_.size() < max_labels_passed; label = label_at(rest())) {
    if (same_name(label.name, name)) return true;
    // A label seen twice belongs to the next instance.
    if (std::ranges::any_of(passed_, [&](const Passed& p) { return same_name(p.label.text, label.name); })) break;
    Passed entry{{std::string(label.name), place()}, {}, {}};
    cursor.at += label.length;
    entry.begin = cursor;
    const bool may_be_title = !label.certain && passed_.empty() && values_ == 0 && open_.empty();
    if (may_be_title && at_end()) break;
    pass_value();
    entry.end = cursor;
    passed_.push_back(std::move(entry));
    // A whole instance on one line never waits for the next line.
    const bool alone_on_line =
        passed_.back().label.place.line != (passed_.size() > 1 ? passed_[passed_.size() - 2].label.place.line : 0);
    if (at_end() && alone_on_line && (values_ > 0 || source.line_arrives(cursor.end + 1)) && run_on())
      skip(is_separator);
  }
  cursor = from;
  passed_.resize(known);
  ran_on = had_run_on;
  return false;
}

/// Moves to the next label, or to the end of the line on which the value's brackets close.
void Reading::pass_value() {
  for (std::size_t depth = 0;;) {
    skip(is_separator);
    if (at_end()) {
      if (depth == 0 || !run_on()) return;
    } else if (label_at(rest()) || (is_closer(peek()) && depth == 0)) {
      return;
    } else if (is_opener(peek()) || is_closer(peek())) {
      depth = is_opener(peek()) ? depth + 1 : depth - 1;
      ++cursor.at;
    } else {
      skip([](char c) { return !ends_token(c); });
    }
  }
}

/// Any label will do for an instance of one value, since nothing can be mixed up.
void Reading::take_label(std::string_view name) {
  const Label label = label_at(rest());
  if (name.empty()) {
    if (values_ == 1) notes.emplace_back("this puzzle does not name its values, so they are taken in order");
  } else if (!same_name(label.name, name)) {
    Word complaint{"expected " + std::string(name) + ", but this is labelled " + in_quotes(label.name), place()};
    if (values_ > 0) fail(complaint.place, complaint.text);
    foreign_label_ = std::move(complaint);
  }
  cursor.at += label.length;
}

void Reading::close_bracket() {
  if (open_.empty() || closer_of(open_.back().opener) != peek()) {
    fail(place(), in_quotes(rest().substr(0, 1)) + " closes no bracket");
  }
  open_.pop_back();
  ++cursor.at;
}

void Reading::fail_on_junk() { fail(place(), "unexpected " + in_quotes(rest()) + " after the last value"); }

void Reading::finish() {
  if (!passed_.empty())
    fail(passed_[0].label.place, in_quotes(passed_[0].label.text) + " is not a value of this puzzle");
  // The header says what the further columns are.
  const bool in_columns = !fields_.empty() && fields_.size() == series.header.names.size() && !unnamed_;
  if (in_columns && series.header.delimiter != ' ' && cursor.line == first_line && open_.empty()) skip_line();
  // `(R U)'` does not mean `(R U)`.
  if (cursor.at > 0 && is_closer(text()[cursor.at - 1]) && peek() == '\'' && !is_open('\'')) fail_on_junk();
  comments = true;
  for (skip(is_separator); !at_end() || !open_.empty(); skip(is_separator)) {
    if (is_closer(peek())) {
      close_bracket();
    } else if (at_comment()) {
      skip_comment();
    } else if (!at_end()) {
      fail_on_junk();
    } else if (!run_on()) {
      fail(open_.back().place, "this bracket is never closed");
    }
  }
}

}  // namespace wend::detail
