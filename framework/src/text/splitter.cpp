#include "splitter.hpp"

#include <stdexcept>
#include <utility>

#include "limits.hpp"
#include "named_files.hpp"
#include "prose.hpp"

namespace wend::detail {
namespace {

/// A good one-line instance this near below a bad line shows that the lines between are instances too.
constexpr std::size_t nearby_lines = 64;

class BeingRead {
 public:
  explicit BeingRead(const Source& source) : before_(std::exchange(source_being_read, &source)) {}
  BeingRead(const BeingRead&) = delete;
  BeingRead& operator=(const BeingRead&) = delete;
  ~BeingRead() { source_being_read = before_; }

 private:
  const Source* before_;
};

/// Whether a list on this line goes on below.
bool is_continued(std::string_view line) {
  return (line.ends_with(',') || is_opener(line.back())) &&
         std::ranges::count_if(line, is_opener) > std::ranges::count_if(line, is_closer);
}

/// A remark for the error in a row, if the line above was a header in words that the puzzle does not know.
std::string unknown_header(const Reading& reading, std::string_view row) {
  const Header& header = reading.series.header;
  const std::size_t columns = header.names.size();
  if (header.delimiter == ' ' || header.column_of(reading.first_name) < columns ||
      split_fields(row, header.delimiter, columns + 1).size() != columns) {
    return "";
  }
  return " (the header on line " + std::to_string(header.line) + " has no column " +
         (reading.first_name.empty() ? "that this puzzle knows" : in_quotes(reading.first_name)) + ")";
}

}  // namespace

InstanceInput::Splitter::Splitter(std::unique_ptr<Source> source, std::string path, Options options, Note note)
    : source_(std::move(source)), scanner_(*source_), note_(std::move(note)) {
  series_.path = std::move(path);
  series_.options = std::move(options);
  source_->note = note_;
}

bool InstanceInput::Splitter::next(Read read) {
  if (ended_) return false;
  const bool first = !gave_result_;
  try {
    if (find_instance(read)) return gave_result_ = true;
    ended_ = true;
    require_announced_count(true);
    if (first && !series_.serves_others) throw InputError(cause_if_none());
    return false;
  } catch (const SourceError&) {
    ended_ = true;
    throw;
  } catch (const InputError&) {
    gave_result_ = true;
    ended_ = ended_ || series_.single;
    const std::string missing = first && !argument.empty() ? missing_file_message(argument) : "";
    if (missing.empty()) throw;
    ended_ = true;
    throw InputError(missing);
  } catch (...) {
    // Where the instance ends is not known.
    ended_ = true;
    if (!series_.single) say({source_->name() + ": nothing after this instance is read"});
    throw;
  }
}

InstanceInput::Options InstanceInput::Splitter::last_options() const {
  Options options = series_.options;
  for (const auto& [key, value] : series_.recorded_options) {
    options.erase(key);
    if (value) options.emplace(key, *value);
  }
  return options;
}

void InstanceInput::Splitter::forget_last() {
  series_.recorded_options.clear();
  start_ = end_ = {};
  if (same_text_) return;
  Cursor& cursor = scanner_.cursor;
  cursor.begin = cursor.end;
  cursor.at = 0;
  source_->release(cursor.begin);
  source_->shrink();
}

bool InstanceInput::Splitter::find_instance(Read read) {
  Titles titles;
  start_ = end_ = {};
  for (;;) {
    if (find_in_same_text(read)) return true;
    scanner_.skip_line();
    empty_rows_ = 0;
    for (;;) {
      if (titles.notes.empty()) source_->release(scanner_.cursor.begin);
      if (!scanner_.next_line()) {
        if (titles.error.empty()) {
          say(titles.notes);
          return false;
        }
        no_titles_through_ = scanner_.cursor.line;
        scanner_.cursor = titles.after_error;
        ++series_.index;
        throw InputError(titles.error);
      }
      if (!is_blank(scanner_.text())) break;
      empty_rows_ = scanner_.text().empty() ? 0 : empty_rows_ + 1;
    }

    Attempt result = attempt(read, scanner_.cursor, false);
    if (result.result == Attempt::Result::title && hold_as_title(result, titles)) continue;
    say(titles.notes);
    titles = {};
    const Cursor start = scanner_.cursor;
    const bool bad = result.result == Attempt::Result::bad || result.result == Attempt::Result::title;
    ++series_.index;
    if (bad && !series_.single) recover(read, result);
    scanner_.cursor = result.end;
    if (result.another_instance) same_text_ = start;
    if (result.result == Attempt::Result::skipped) {
      start_ = end_ = {};
      continue;
    }
    start_ = start;
    end_ = result.end;
    if (end_.line == start_.line) last_one_line_instance_ = end_.line;
    if (bad) throw InputError(result.error);
    require_announced_count(false);
    if (result.comment_line != 0 && !std::exchange(noted_comment_, true)) {
      say({source_->name() + ':' + std::to_string(result.comment_line) +
           ": skipped a comment, here and wherever one follows a value"});
    }
    say(result.notes);
    return true;
  }
}

bool InstanceInput::Splitter::find_in_same_text(Read read) {
  while (same_text_) {
    scanner_.skip_line();
    const Attempt result = attempt(read, scanner_.cursor, true);
    const Cursor start = *same_text_;
    ++series_.index;
    if (!result.another_instance) same_text_.reset();
    if (result.result == Attempt::Result::skipped) continue;
    start_ = start;
    end_ = scanner_.cursor;
    if (result.result != Attempt::Result::read) throw InputError(result.error);
    say(result.notes);
    return true;
  }
  return false;
}

InstanceInput::Splitter::Attempt InstanceInput::Splitter::attempt(Read read, Cursor from, bool confined) {
  Reading reading(*source_, series_, from);
  reading.confined = confined;
  reading.is_same_text = same_text_.has_value();
  reading.empty_rows_above = confined ? 0 : empty_rows_;
  Attempt result;
  const auto reject = [&](std::string error) {
    result.result = Attempt::Result::bad;
    result.error = std::move(error);
  };
  try {
    const BeingRead being_read(*source_);
    Reader reader(reading);
    read(reader);
    reading.finish();
  } catch (const Skipped& skipped) {
    result.result = Attempt::Result::skipped;
    if (!skipped.cause_if_none.empty()) cause_if_none_ = skipped.cause_if_none;
  } catch (const NoHeader&) {
    series_.header = {};
    return attempt(read, from, confined);
  } catch (const SourceError&) {
    throw;
  } catch (const PlacedError& error) {
    reject(error.what() + unknown_header(reading, source_->line(from.begin)));
    if (!reading.committed) judge_as_title(reading, from, error.place.line == from.line, result);
  } catch (const InputError& error) {
    reject(error.what());
  } catch (const std::bad_alloc&) {
    ended_ = true;
    throw;
  } catch (const std::exception& error) {
    // The puzzle's constructor, or its own parsing, refused the values.
    reject(source_->message({from.line, 1}, error.what()));
  }
  result.end = reading.cursor;
  // It may have stopped inside one field of its line.
  if (source_->view(result.end.end, result.end.end + 1) != "\n") result.end = from;
  result.comment_line = reading.last_comment_line;
  result.ran_on = reading.ran_on;
  result.another_instance = reading.another_instance;
  result.notes = std::move(reading.notes);
  return result;
}

/// For the first line of an instance that could not be read. Where a number was wanted, less is needed to show that it
/// is no data.
void InstanceInput::Splitter::judge_as_title(const Reading& reading, Cursor from, bool at_fault,
                                             Attempt& result) const {
  const std::string_view text = source_->line(from.begin);
  const bool marked = text.substr(skip_while(text, 0, is_space)).starts_with('#') && !is_error_cell(text);
  result.is_comment = is_comment(text) || (marked && reading.refused_as_number);
  result.header = Header::of(text, from.line);
  const std::size_t columns = result.header.names.size();
  const auto named = std::ranges::count_if(result.header.names, [](const auto& name) { return !name.empty(); });
  const bool names_a_value = result.header.column_of(reading.first_name) < columns;
  const bool is_prose = result.is_comment || (reading.refused_as_number && named > 1) || is_title(text);
  if (at_fault ? names_a_value || is_prose : names_a_value && named > 1) result.result = Attempt::Result::title;
}

bool InstanceInput::Splitter::hold_as_title(const Attempt& line, Titles& titles) {
  const std::string_view text = scanner_.text();
  const bool comment = line.is_comment;
  if (!comment && (scanner_.cursor.line <= no_titles_through_ || titles.notes.size() >= max_titles)) return false;
  if (line.header.names.size() > 1 && (line.header.delimiter != ' ' || series_.header.delimiter == ' ')) {
    series_.header = line.header;
  }
  if (!comment && titles.error.empty()) {
    titles.error = line.error;
    titles.after_error = scanner_.cursor;
  }
  titles.notes.push_back(source_->name() + ':' + std::to_string(scanner_.cursor.line) + ": skipped the " +
                         (comment ? "comment " : "title ") + in_quotes(text.substr(skip_while(text, 0, is_space))));
  // Comments need no data after them, so they need not wait for it.
  if (titles.error.empty() || titles.notes.size() > 2 * max_titles) {
    say(titles.notes);
    titles = {};
  }
  return true;
}

/// Sets `bad.end` to the last line of a bad instance.
///
/// If its values ran on over a line end, it is either one short line among one-line instances, or a block of
/// lines. Trying the lines below, each alone, tells which.
void InstanceInput::Splitter::recover(Read read, Attempt& bad) {
  const Cursor start = scanner_.cursor;
  if (series_.announced || !(bad.ran_on || (bad.end.line == start.line && is_continued(scanner_.text())))) return;
  bool one_a_line = last_one_line_instance_ != 0 && last_one_line_instance_ + 1 == start.line;
  Scanner peek = scanner_;
  Cursor last = start;
  while (!one_a_line && (peek.cursor.line < bad.end.line || source_->line_arrives(peek.cursor.end + 1)) &&
         peek.next_line_of_block()) {
    if (attempt(read, peek.cursor, true).result == Attempt::Result::read) {
      one_a_line = peek.cursor.line <= start.line + nearby_lines;
      break;
    }
    last = peek.cursor;
  }
  if (one_a_line) {
    --series_.index;
    Attempt alone = attempt(read, start, true);
    ++series_.index;
    if (!alone.error.empty()) bad.error = std::move(alone.error);
    bad.end = start;
    return;
  }
  if (last.line > bad.end.line) bad.error += " (skipped to the end of line " + std::to_string(last.line) + ")";
  bad.end = last;
}

void InstanceInput::Splitter::require_announced_count(bool at_end) {
  if (!series_.announced) return;
  const auto [first, count, place] = *series_.announced;
  const std::size_t found = series_.index - first;
  if (at_end && found < count) {
    throw InputError(source_->message(
        place, counted(count, "case") + " announced here, but the input has " + std::to_string(found)));
  }
  if (!at_end && found > count) {
    throw InputError(source_->message({start_.line, 1}, "this is case " + std::to_string(found) + ", but line " +
                                                            std::to_string(place.line) + " announced " +
                                                            std::to_string(count)));
  }
}

void InstanceInput::Splitter::say(const std::vector<std::string>& notes) const {
  if (!note_) return;
  for (const std::string& text : notes) note_(text);
}

bool InstanceInput::Splitter::buffered() const {
  if (ended_ || same_text_ || !source_->can_block()) return true;
  // The next instance has arrived if the empty line after it has, or if it is one line of many.
  constexpr std::size_t lines_like_the_last = 2;
  std::size_t data_lines = 0;
  for (std::size_t offset = scanner_.cursor.end + 1; source_->holds(offset);) {
    const std::string_view line = source_->line(offset);
    offset += line.size() + 1;
    if (is_blank(line)) {
      if (data_lines > 0) return true;
    } else if ((is_digit(line[0]) || !is_title(line)) && ++data_lines == lines_like_the_last &&
               start_.line == end_.line) {
      return true;
    }
  }
  return false;
}

std::string InstanceInput::Splitter::last_text() const {
  constexpr std::size_t longest = 120;
  if (start_.line == 0) return {};
  std::string text;
  for (const char c : source_->view(start_.begin, end_.end)) {
    if (text.size() > longest) break;
    if (c == '\n') {
      text += " / ";
    } else if (!is_space(c) || (!text.empty() && text.back() != ' ')) {
      text += is_space(c) ? ' ' : c;
    }
  }
  return shortened(text, longest);
}

}  // namespace wend::detail
