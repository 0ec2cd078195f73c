#include <wend/text/reader.hpp>

#include "characters.hpp"
#include "limits.hpp"
#include "lists.hpp"
#include "named_files.hpp"
#include "prose.hpp"
#include "reading.hpp"

namespace wend {

using detail::Reading;

Word Reader::token(std::string_view name) {
  reading_.begin_numbers(name, Reading::Shape::single);
  reading_.skip(detail::is_separator);
  Word word = reading_.token();
  reading_.last = word.place;
  if (!reading_.committed) reading_.committed = detail::is_number(word.text);
  reading_.end_value();
  return word;
}

std::string Reader::word(std::string_view name) {
  reading_.begin_value(name, Reading::Shape::single);
  Word word = detail::is_quote(reading_.peek()) ? reading_.quotation() : reading_.token();
  reading_.last = word.place;
  reading_.end_value();
  if (detail::has_extension(word.text) || word.text.find('/') != std::string::npos)
    reading_.series.files->mention(word.text);
  return std::move(word.text);
}

std::vector<Word> Reader::words(std::string_view name) {
  reading_.begin_value(name, Reading::Shape::list);
  return take_words();
}

void Reader::begin_numbers(std::string_view name) { reading_.begin_numbers(name, Reading::Shape::list); }

bool Reader::take_plain_list(const detail::IntegerSink& sink) {
  if (detail::read_plain_list(reading_, sink) == 0) return false;
  reading_.end_value();
  return true;
}

bool Reader::take_plain_rows(const detail::IntegerSink& sink, std::size_t lines) {
  if (!detail::read_plain_rows(reading_, sink, lines)) return false;
  reading_.end_value();
  return true;
}

std::vector<Word> Reader::take_words() {
  std::vector<Word> list = detail::read_list(reading_);
  reading_.end_value();
  return list;
}

std::vector<std::vector<Word>> Reader::word_rows(std::string_view name, std::size_t lines) {
  reading_.begin_value(name, Reading::Shape::list);
  return take_word_rows(lines);
}

std::vector<std::vector<Word>> Reader::take_word_rows(std::size_t lines) {
  detail::Table table = detail::read_table(reading_, lines);
  reading_.end_value();
  return table;
}

void Reader::require_rectangle(const std::vector<std::vector<Word>>& table) const {
  for (const auto& row : table) {
    if (row.size() == table[0].size()) continue;
    fail(row[std::min(table[0].size(), row.size() - 1)].place, "this row has " + detail::counted(row.size(), "value") +
                                                                   " and the first has " +
                                                                   std::to_string(table[0].size()));
  }
}

bool Reader::more() {
  const auto filler = [](char c) { return detail::is_separator(c) || detail::is_closer(c); };
  detail::Scanner peek = reading_;  // NOLINT(cppcoreguidelines-slicing): only the position is wanted
  peek.skip(filler);
  reading_.more_promised = !peek.at_end() && !peek.at_comment();
  return reading_.more_promised;
}

void Reader::allow_comments() { reading_.comments = reading_.comments_allowed = true; }

/// A minus is a sign unless it joins two words or numbers, as in `2-4`.
std::vector<Word> Reader::integer_words() {
  const std::optional<Line> prose = line();
  if (!prose) fail(reading_.place(), "a line with numbers is missing");
  const std::string_view text = prose->text;
  const auto alphanumeric = [](char c) { return detail::is_digit(c) || detail::is_letter(c); };
  std::vector<Word> words;
  Place where = prose->place;
  for (std::size_t counted = 0, at = 0; (at = text.find_first_of("0123456789", at)) != text.npos;) {
    const bool negative = at > 0 && text[at - 1] == '-' && (at == 1 || !alphanumeric(text[at - 2]));
    const std::size_t begin = negative ? at - 1 : at;
    at = detail::skip_while(text, at, detail::is_digit);
    // A fraction stays one word, to be refused and not taken for two numbers.
    if (at + 1 < text.size() && text[at] == '.' && detail::is_digit(text[at + 1])) {
      at = detail::skip_while(text, at + 1, detail::is_digit);
    }
    where.column += detail::count_characters(text.substr(counted, begin - counted));
    counted = begin;
    words.push_back({reading_.source.copy(text.substr(begin, at - begin)), where});
    detail::require_room(reading_, words.size(), where);
  }
  if (words.empty()) fail(prose->place, "there is no number in this line");
  return words;
}

std::string Reader::whole_text() {
  expect_one_instance();
  commit();
  std::string text;
  const Place first = reading_.place();
  while (const std::optional<Line> next = line()) {
    const std::size_t size = text.size() + next->text.size();
    if (size >= text.capacity() && size > detail::mebibyte) poll(size);
    text += next->text;
    text += '\n';
  }
  while (text.ends_with("\n\n")) text.pop_back();
  reading_.last = first;
  return text;
}

namespace {

/// A puzzle makes a few copies of a line as it takes it apart, so the limits are asked for those too.
Line rest_of_line(detail::Scanner& scanner) {
  constexpr std::size_t copies = 3;
  const std::string_view text = scanner.rest();
  if (text.size() > detail::long_text_bytes) scanner.source.poll(copies * text.size());
  return {std::string(text), scanner.place()};
}

}  // namespace

std::optional<Line> Reader::line() {
  if (reading_.at_end() && !reading_.next_line()) return std::nullopt;
  Line result = rest_of_line(reading_);
  reading_.last = result.place;
  reading_.skip_line();
  reading_.forget_quotes();
  return result;
}

namespace {

/// Moves to what `line()` would give after `ahead` other calls.
bool look_ahead(detail::Scanner& peek, std::size_t ahead, bool wait) {
  for (std::size_t steps = peek.at_end() ? ahead + 1 : ahead; steps > 0; --steps) {
    if (!wait && (peek.confined || !peek.source.line_arrives(peek.cursor.end + 1))) return false;
    if (!peek.next_line()) return false;
  }
  return true;
}

}  // namespace

std::optional<Line> Reader::peek_line(std::size_t ahead) {
  detail::Scanner peek = reading_;  // NOLINT(cppcoreguidelines-slicing): only the position is wanted
  if (!look_ahead(peek, ahead, true)) return std::nullopt;
  return rest_of_line(peek);
}

bool Reader::line_waiting(std::size_t ahead) {
  detail::Scanner peek = reading_;  // NOLINT(cppcoreguidelines-slicing): only the position is wanted
  return look_ahead(peek, ahead, false);
}

Place Reader::place() const { return reading_.last; }
void Reader::fail(Place place, std::string_view cause) const { reading_.fail(place, cause); }
void Reader::commit() { reading_.committed = true; }
void Reader::note(std::string_view text) { reading_.notes.emplace_back(text); }

std::optional<std::string> Reader::option(std::string_view key) const {
  const auto found = reading_.series.options.find(std::string(key));
  if (found == reading_.series.options.end()) return std::nullopt;
  reading_.series.files->mention(found->second);
  return found->second;
}

void Reader::record_option(const std::string& key, const std::optional<std::string>& value) {
  reading_.series.recorded_options[key] = value;
}

bool Reader::flag(std::string_view key) {
  const auto found = reading_.series.options.find(std::string(key));
  if (found == reading_.series.options.end()) return false;
  for (const char* const yes : {"", "1", "true", "yes", "on"}) {
    if (detail::same_name(found->second, yes)) return true;
  }
  for (const char* const no : {"0", "false", "no", "off"}) {
    if (detail::same_name(found->second, no)) return false;
  }
  expect_one_instance();  // the others would fail in the same way
  throw InputError("--option " + found->first + ": give it no value, or yes or no, not " +
                   detail::in_quotes(found->second));
}

std::size_t Reader::empty_rows_above() const { return reading_.empty_rows_above; }

void Reader::poll(std::size_t bytes_wanted) const { reading_.source.poll(bytes_wanted); }

std::size_t Reader::index() const { return reading_.series.index; }

void Reader::expect_instances(std::size_t count) {
  reading_.series.announced = {index(), count, place()};
  reading_.committed = true;
  if (count == 0) fail(place(), "the number of cases is 0");
  if (!reading_.skip_blank_lines()) {
    fail(place(), detail::counted(count, "case") + " announced here, but none follows");
  }
}

void Reader::expect_one_instance() { reading_.series.single = true; }

void Reader::expect_another_instance() { reading_.another_instance = true; }
bool Reader::is_same_text() const { return reading_.is_same_text; }

void Reader::skip(std::string_view cause_if_none) { throw detail::Skipped{std::string(cause_if_none)}; }

void Reader::leave_to_others(std::string_view cause_if_none) {
  reading_.series.serves_others = !other_inputs().empty();
  skip(cause_if_none);
}

const std::vector<std::string>& Reader::other_inputs() const { return reading_.series.other_inputs; }

std::shared_ptr<void>& Reader::kept_slot(const char* type) {
  auto& kept = reading_.series.kept;
  const auto found = kept.find(type);
  return found != kept.end() ? found->second : kept[type];
}

const std::string& Reader::path() const { return reading_.series.path; }

std::string Reader::beside(std::string_view file) const {
  const std::size_t slash = path().rfind('/');
  std::string whole(file);
  if (!file.starts_with('/') && slash != std::string::npos) whole.insert(0, path(), 0, slash + 1);
  reading_.series.files->mention(whole);
  return whole;
}

bool Reader::depends_on(const std::string& file) { return reading_.series.files->add(file, reading_.source.on_poll); }

namespace {

/// Reads a second source on behalf of `outer`.
void read_nested(Reading& outer, detail::Source& source, const std::string& path,
                 detail::FunctionRef<void(Reader&)> read) {
  source.on_poll = outer.source.on_poll;
  detail::Series series;
  series.files = outer.series.files;
  series.options = outer.series.options;
  series.path = path;
  Reading reading(source, series, {});
  try {
    reading.skip_blank_lines();
    Reader reader(reading);
    read(reader);
    if (path.empty()) reading.finish();
  } catch (const InputError& error) {
    throw InputError(error.what());  // no longer tied to a place in this input, nor the end of it
  }
  for (std::string& text : reading.notes) outer.notes.push_back(std::move(text));
}

}  // namespace

bool Reader::open(const std::string& file, detail::FunctionRef<void(Reader&)> read) {
  return depends_on(file) && peek(file, read);
}

bool Reader::peek(const std::string& file, detail::FunctionRef<void(Reader&)> read) {
  const auto source = detail::Source::from_file(file, detail::Source::Kind::regular);
  if (!source) return false;
  source->set_encoding(reading_.source.encoding());
  read_nested(reading_, *source, file, read);
  return true;
}

void Reader::open_text(const std::string& name, const std::string& text, detail::FunctionRef<void(Reader&)> read) {
  read_nested(reading_, *detail::Source::from_text(name, text), "", read);
}

template List<int> Reader::list<int>(std::string_view, std::int64_t, std::int64_t, bool);
template List<std::int64_t> Reader::list<std::int64_t>(std::string_view, std::int64_t, std::int64_t, bool);
template std::vector<List<int>> Reader::table<int>(std::string_view, std::int64_t, std::int64_t, std::size_t);

}  // namespace wend
