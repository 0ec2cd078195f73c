#include "splitter.hpp"

#include <stdexcept>

#include "limits.hpp"
#include "missing_file.hpp"
#include "prose.hpp"

namespace wend::detail {
namespace {

/// A good one-line instance this near below a bad line shows that the lines between are instances too.
constexpr std::size_t nearby_lines = 64;

/// Whether a list on this line goes on below.
bool is_continued(std::string_view line) {
  return (line.ends_with(',') || is_opener(line.back())) &&
         std::ranges::count_if(line, is_opener) > std::ranges::count_if(line, is_closer);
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
    if (first) throw InputError(source_->name() + ": " + cause_if_none_);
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
  }
}

bool InstanceInput::Splitter::find_instance(Read read) {
  Titles titles;
  start_ = end_ = {};
  for (;;) {
    scanner_.skip_line();
    do {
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
    } while (is_blank(scanner_.text()));

    Attempt result = attempt(read, scanner_.cursor, false);
    if (result.result == Attempt::Result::title && hold_as_title(result, titles)) continue;
    say(titles.notes);
    titles = {};
    const Cursor start = scanner_.cursor;
    const bool bad = result.result == Attempt::Result::bad || result.result == Attempt::Result::title;
    ++series_.index;
    if (bad && !series_.single) recover(read, result);
    scanner_.cursor = result.end;
    if (result.result == Attempt::Result::skipped) {
      start_ = end_ = {};
      continue;
    }
    start_ = start;
    end_ = result.end;
    if (end_.line == start_.line) last_one_line_instance_ = end_.line;
    if (bad) throw InputError(result.error);
    require_announced_count(false);
    say(result.notes);
    return true;
  }
}

InstanceInput::Splitter::Attempt InstanceInput::Splitter::attempt(Read read, Cursor from, bool confined) {
  Reading reading(*source_, series_, from);
  reading.confined = confined;
  Attempt result;
  const auto reject = [&](std::string error) {
    result.result = Attempt::Result::bad;
    result.error = std::move(error);
  };
  try {
    Reader reader(reading);
    read(reader);
    reading.finish();
  } catch (const Skipped& skipped) {
    result.result = Attempt::Result::skipped;
    if (!skipped.cause_if_none.empty()) cause_if_none_ = skipped.cause_if_none;
  } catch (const SourceError&) {
    throw;
  } catch (const PlacedError& error) {
    reject(error.what());
    if (!reading.committed && error.place.line == from.line && is_title(source_->line(from.begin))) {
      result.result = Attempt::Result::title;
    }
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
  result.ran_on = reading.ran_on;
  result.notes = std::move(reading.notes);
  return result;
}

bool InstanceInput::Splitter::hold_as_title(const Attempt& line, Titles& titles) {
  const std::string_view text = scanner_.text();
  const bool comment = is_comment(text);
  if (!comment && (scanner_.cursor.line <= no_titles_through_ || titles.notes.size() >= max_titles)) return false;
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
  Scanner scout = scanner_;
  Cursor last = start;
  while (!one_a_line && (scout.cursor.line < bad.end.line || source_->line_arrives(scout.cursor.end + 1)) &&
         scout.next_line_of_block()) {
    if (attempt(read, scout.cursor, true).result == Attempt::Result::read) {
      one_a_line = scout.cursor.line <= start.line + nearby_lines;
      break;
    }
    last = scout.cursor;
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
  if (ended_ || !source_->can_block()) return true;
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
