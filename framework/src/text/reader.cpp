#include <wend/text/reader.hpp>

#include "lists.hpp"
#include "numbers.hpp"
#include "prose.hpp"
#include "reading.hpp"

namespace wend {

using detail::Reading;

Word Reader::token(std::string_view name) {
  reading_.begin_value(name, Reading::Shape::single);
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
  return std::move(word.text);
}

std::vector<Word> Reader::words(std::string_view name) {
  reading_.begin_value(name, Reading::Shape::list);
  std::vector<Word> list = detail::read_list(reading_);
  reading_.end_value();
  return list;
}

std::vector<std::vector<Word>> Reader::word_rows(std::string_view name, std::size_t lines) {
  reading_.begin_value(name, Reading::Shape::list);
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
  return detail::skip_while(reading_.rest(), 0, filler) < reading_.rest().size();
}

std::optional<Line> Reader::line() {
  if (reading_.at_end() && !reading_.next_line()) return std::nullopt;
  Line result{std::string(reading_.rest()), reading_.place()};
  reading_.last = result.place;
  reading_.skip_line();
  return result;
}

namespace {

/// Moves to what `line()` would give after `ahead` other calls.
bool look_ahead(detail::Scanner& scout, std::size_t ahead, bool wait) {
  for (std::size_t steps = scout.at_end() ? ahead + 1 : ahead; steps > 0; --steps) {
    if (!wait && (scout.confined || !scout.source.line_arrives(scout.cursor.end + 1))) return false;
    if (!scout.next_line()) return false;
  }
  return true;
}

}  // namespace

std::optional<Line> Reader::peek_line(std::size_t ahead) {
  detail::Scanner scout = reading_;  // NOLINT(cppcoreguidelines-slicing): only the position is wanted
  if (!look_ahead(scout, ahead, true)) return std::nullopt;
  return Line{std::string(scout.rest()), scout.place()};
}

bool Reader::line_waiting(std::size_t ahead) {
  detail::Scanner scout = reading_;  // NOLINT(cppcoreguidelines-slicing): only the position is wanted
  return look_ahead(scout, ahead, false);
}

Place Reader::place() const { return reading_.last; }
void Reader::fail(Place place, std::string_view cause) const { reading_.fail(place, cause); }
void Reader::commit() { reading_.committed = true; }
void Reader::note(std::string_view text) { reading_.notes.emplace_back(text); }

std::optional<std::string> Reader::option(std::string_view key) const {
  const auto found = reading_.series.options.find(std::string(key));
  if (found == reading_.series.options.end()) return std::nullopt;
  return found->second;
}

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

void Reader::skip(std::string_view cause_if_none) { throw detail::Skipped{std::string(cause_if_none)}; }

std::shared_ptr<void>& Reader::kept_slot(const char* type) {
  auto& kept = reading_.series.kept;
  const auto found = kept.find(type);
  return found != kept.end() ? found->second : kept[type];
}

const std::string& Reader::path() const { return reading_.series.path; }

std::string Reader::beside(std::string_view file) const {
  const std::size_t slash = path().rfind('/');
  if (file.starts_with('/') || slash == std::string::npos) return std::string(file);
  return path().substr(0, slash + 1) + std::string(file);
}

bool Reader::open(const std::string& file, detail::FunctionRef<void(Reader&)> read) {
  const auto source = detail::Source::from_file(file, detail::Source::Kind::regular);
  if (!source) return false;
  detail::Series series;
  series.options = reading_.series.options;
  series.path = file;
  Reading reading(*source, series, {});
  try {
    reading.skip_blank_lines();
    Reader reader(reading);
    read(reader);
  } catch (const InputError& error) {
    throw InputError(error.what());  // no longer tied to a place in this input, nor the end of it
  }
  for (std::string& text : reading.notes) reading_.notes.push_back(std::move(text));
  return true;
}

}  // namespace wend
