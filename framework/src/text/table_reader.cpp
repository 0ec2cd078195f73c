#include <wend/text/table_reader.hpp>

#include <algorithm>
#include <span>

#include "characters.hpp"
#include "prose.hpp"
#include "reading.hpp"

namespace wend {
namespace {

using detail::is_alphabetic;

constexpr std::string_view table_delimiters = "\t;,| ";
constexpr std::size_t longest_header = 8192, rows_looked_at = 20, no_rank = ~std::size_t{0};
constexpr std::string_view ignored_role = "ignore";

bool is_filled(const Word& field) { return !field.text.empty(); }
bool holds_number(const Word& field) { return TableReader::is_numeral(field.text); }
bool is_whole_number(std::string_view text) { return !text.empty() && std::ranges::all_of(text, detail::is_digit); }

/// `Ready time (min)` gives `readytime`.
std::string heading_key(std::string_view heading) {
  std::string key;
  for (const char c : heading.substr(0, heading.find_first_of("([", 1)))
    if (is_alphabetic(c) || detail::is_digit(c)) key += detail::lower(c);
  return key;
}

bool is_remark_heading(std::string_view heading) {
  const std::string key = heading_key(heading);
  for (const std::string_view ending :
       {"name", "label", "comment", "comments", "note", "notes", "remark", "remarks", "description"})
    if (key.ends_with(ending)) return true;
  for (const std::string_view ending : {"_id", " id", "Id", "ID"})
    if (heading.ends_with(ending)) return true;
  return heading == "#" || key == "id" || key == "no" || key == "nr" || key == "index" || key == "key" ||
         key == "unnamed0";
}

/// Words that all begin with a capital, or none of which does. A title is likelier to have one.
bool are_written_alike(const Fields& words) {
  const auto has_capital = [](const Word& word) { return word.text[0] != detail::lower(word.text[0]); };
  const auto is_word = [](const Word& word) { return is_filled(word) && is_alphabetic(word.text.back()); };
  return std::ranges::all_of(words, is_word) &&
         (std::ranges::all_of(words, has_capital) || std::ranges::none_of(words, has_capital));
}

/// The fields of a row, without the empty ones at its end; none for a comment or a rule.
Fields table_row(Line line, char delimiter) {
  std::string& text = line.text;
  const std::size_t first = text.find_first_not_of(" \t");
  if (detail::is_blank(text) || text[first] == '%') return {};
  if (text.find_first_not_of("-=+|: \t") == text.npos && text.find("--") != text.npos) return {};
  // A spreadsheet of one column puts each line in quotes.
  if (text[first] == '"' && text.find('"', first + 1) == text.size() - 1) text[first] = text.back() = ' ';
  if (delimiter == '|' && text[first] == '|') text[first] = ' ';
  Fields row = fields_of(line, delimiter);
  for (Word& field : row)
    while (delimiter == ' ' && (field.text.ends_with(',') || field.text.ends_with(';'))) field.text.pop_back();
  while (!row.empty() && !is_filled(row.back())) row.pop_back();
  return row;
}

/// 2 if a delimiter cuts the line cleanly, 1 if it may leave values joined, and 0 if it does not cut it.
int fitness(const Line& line, char delimiter) {
  const Fields row = table_row(line, delimiter);
  const auto is_joined = [&](const Word& field) {
    const std::string& text = field.text;
    if (delimiter == ' ') return std::ranges::count(text, ',') > 1 || text.find(';') != text.npos;
    if (text.find_first_of(" \t") == text.npos) return false;
    return std::ranges::none_of(text, is_alphabetic) || (row.size() == 2 && holds_number(row[1]));
  };
  if (std::ranges::count_if(row, is_filled) < 2) return 0;
  if (std::ranges::none_of(row, is_joined)) return 2;
  return delimiter == ' ' ? 0 : 1;
}

/// Whether `mark` stands between groups of three digits, as in 1,234,567.
bool is_grouped(std::string_view text, char mark) {
  if (text.starts_with('-')) text.remove_prefix(1);
  if (text.size() < 5 || text.size() % 4 == 0 || text[0] == '0') return false;
  for (std::size_t at = 0; at < text.size(); ++at)
    if ((text.size() - at) % 4 == 0 ? text[at] != mark : !detail::is_digit(text[at])) return false;
  return true;
}

/// The text with `decimal` as a point and the other mark left out, if it is a number so.
std::optional<std::string> with_point(std::string text, char decimal) {
  const char other = decimal == ',' ? '.' : ',';
  const std::size_t mark = text.find(decimal), last_other = text.rfind(other);
  if (last_other != text.npos && (last_other > mark || !is_grouped(text.substr(0, mark), other))) return std::nullopt;
  std::erase(text, other);
  std::ranges::replace(text, ',', '.');
  return detail::is_number(text) ? std::optional(text) : std::nullopt;
}

/// With labels on one side only, this is what tells a matrix from other rows.
bool is_square_with_even_diagonal(const std::vector<Fields>& rows) {
  for (std::size_t i = 0; i < rows.size(); ++i)
    if (rows[i].size() != rows.size() || rows[i][i].text != rows[0][0].text) return false;
  return rows.size() > 2;
}

}  // namespace

TableReader::TableReader(Reader& in, std::vector<Column> columns, Instance instance)
    : in_(in), columns_(std::move(columns)), instance_(instance) {
  for (const Word& choice : Line{in.option("columns").value_or(""), {}}.words(",")) {
    const std::size_t colon = choice.text.find_first_of(":=");
    const std::string name = heading_key(choice.text.substr(0, colon));
    std::string names;
    for (const Column& column : columns_) names += column.name == ignored_role ? "" : std::string(column.name) + ", ";
    if (colon == std::string::npos ||
        (name != ignored_role && std::ranges::count(columns_, name, &Column::name) == 0)) {
      in.expect_one_instance();
      throw InputError("--option columns: write NAME:HEADING or NAME:NUMBER, where NAME is " + names + "or ignore");
    }
    chosen_.emplace_back(name, choice.text.substr(colon + 1));
  }
  const Line first = in.peek_line().value_or(Line{});
  top_ = first.place;
  std::shared_ptr<void>& above = in.reading_.series.table;
  const auto* const known = static_cast<const Layout*>(above.get());
  std::optional<Layout> header = header_at(0);
  // A row may hold the word "puzzle" too, but not in place of its puzzle.
  for (std::size_t i = 0; header && known != nullptr && i < std::min(known->roles.size(), header->headings.size());
       ++i) {
    const std::string& text = header->headings[i].text;
    if (known->roles[i] == columns_[0].name && (text.size() < 2 || !std::ranges::all_of(text, is_alphabetic)))
      header.reset();
  }
  if (header) {
    take_header(std::move(*header));
    if (instance == Instance::each_row) {
      above = std::make_shared<Layout>(layout_);
      in.skip("the table has no rows");
    }
  } else if (known != nullptr && first.text.find(known->delimiter) != std::string::npos) {
    layout_ = *known;
  } else if (const detail::Header& title = in.reading_.series.header;
             instance == Instance::each_row && chosen_.empty() && title.delimiter != ' ' &&
             fields_of(first, title.delimiter).size() == title.names.size()) {
    // What was skipped as a title heads these rows, in words that nobody asked for.
    layout_ = {title.delimiter, {}, std::vector<std::string>(title.names.size())};
    top_ = {title.line, 1};
    for (const std::string& name : title.names) layout_.headings.push_back({name, top_});
  }
  if (instance == Instance::whole_table || (!chosen_.empty() && !has_columns())) look_at_rows();
  if (!chosen_.empty() && !has_columns()) apply_option();
}

/// Which of the column's lists of synonyms has the heading.
std::size_t TableReader::rank_of(const Column& column, const std::string& heading) const {
  const std::string key = heading_key(heading);
  if (key.empty()) return no_rank;
  if (key == heading_key(column.name)) return 0;
  const std::string all = ' ' + std::string(column.synonyms) + ' ';
  const std::size_t at = all.find(' ' + key + ' ');
  return at == all.npos ? no_rank : static_cast<std::size_t>(std::ranges::count(all.substr(0, at), '|'));
}

bool TableReader::is_asked_for(const std::string& heading) const {
  return std::ranges::any_of(columns_, [&](const Column& column) { return rank_of(column, heading) != no_rank; }) ||
         std::ranges::any_of(chosen_, [&](const auto& choice) { return detail::same_name(choice.second, heading); });
}

bool TableReader::heads_square(std::size_t size, std::size_t ahead, char delimiter) {
  std::vector<Fields> rows;
  while (rows.size() <= size) {
    Fields row = table_row(in_.peek_line(ahead + 1 + rows.size()).value_or(Line{}), delimiter);
    if (row.size() != size) break;
    rows.push_back(std::move(row));
  }
  return is_square_with_even_diagonal(rows);
}

std::optional<TableReader::Layout> TableReader::header_at(std::size_t ahead) {
  Line line = in_.peek_line(ahead).value_or(Line{});
  const bool whole = instance_ == Instance::whole_table;
  if (line.text.size() > longest_header || std::ranges::none_of(line.text, is_alphabetic)) return std::nullopt;
  const bool is_marked = line.text.starts_with('#');  // as NumPy writes a header
  if (is_marked) line.text[0] = ' ';
  for (const char delimiter : table_delimiters) {
    if (delimiter == ' ' ? !whole : line.text.find(delimiter) == std::string::npos) continue;
    Fields names = table_row(line, delimiter);
    for (std::size_t i = 1; delimiter == ' ' && i < names.size(); ++i) {
      if (!is_asked_for(names[i - 1].text + names[i].text)) continue;
      names[i - 1].text += ' ' + names[i].text;
      names.erase(names.begin() + static_cast<std::ptrdiff_t>(i--));
    }
    const auto filled = std::ranges::count_if(names, is_filled);
    const auto known = std::ranges::count_if(names, [&](const Word& name) { return is_asked_for(name.text); });
    if (filled < 2 || std::ranges::any_of(names, holds_number) || (!whole && known == 0)) continue;
    Fields below;
    for (std::size_t i = 1; i < rows_looked_at && below.empty(); ++i)
      below = table_row(in_.peek_line(ahead + i).value_or(Line{}), delimiter);
    const bool fits = below.size() == names.size();
    const bool is_known = known >= 2 && (2 * known > filled || (!is_marked && (fits || delimiter != ' ')));
    // Unknown words over numbers head them too, unless they may be a title or the labels of a matrix.
    const bool is_foreign = fits && (delimiter == ' ' ? are_written_alike(names) : fitness(line, delimiter) == 2) &&
                            !is_marked && std::ranges::any_of(below, holds_number);
    const auto labels_row = [&](const Word& name) {
      return !below.empty() && is_filled(name) && name.text == below[0].text;
    };
    const bool may_be_labels = !is_known || !is_filled(names[0]);
    const bool labels_matrix =
        may_be_labels && (std::ranges::any_of(names, labels_row) || heads_square(names.size(), ahead, delimiter));
    if (whole ? (is_known || is_foreign) && !labels_matrix : below.size() > 1)
      return Layout{delimiter, std::move(names), {}};
  }
  return std::nullopt;
}

/// Finds the delimiter, unless a header has shown it, and which mark is decimal.
void TableReader::look_at_rows() {
  std::vector<Line> lines;
  for (std::size_t ahead = 0; ahead < rows_looked_at && (ahead == 0 || in_.line_waiting(ahead)); ++ahead) {
    Line line = in_.peek_line(ahead).value_or(Line{});
    if (line.text.empty() && lines.size() > 2) break;
    const bool is_long = line.text.size() > longest_header;
    if (!line.text.empty()) lines.push_back({line.text.substr(0, longest_header), line.place});
    if (is_long) break;
  }
  int best = 0;
  for (const char delimiter : has_columns() ? "" : table_delimiters) {
    int total = 0;
    for (const Line& line : lines) total += fitness(line, delimiter);
    if (total > best) layout_.delimiter = delimiter;
    best = std::max(best, total);
  }
  for (const Line& line : lines) {
    const Fields row = table_row(line, layout_.delimiter);
    // Between spaces, a word such as 0,1 may be a name.
    for (const Word& field :
         std::span(row).last(layout_.delimiter == ' ' ? std::min<std::size_t>(row.size(), 1) : row.size()))
      note_marks(field.text);
  }
}

/// Remembers a decimal mark that can be nothing else.
void TableReader::note_marks(const std::string& text) {
  if (text.find_first_of(",.") == std::string::npos) return;
  const bool by_comma = with_point(text, ',').has_value(), by_point = with_point(text, '.').has_value();
  has_decimal_commas_ = has_decimal_commas_ || (by_comma && !by_point);
  has_decimal_points_ = has_decimal_points_ || (by_point && !by_comma);
}

void TableReader::take_header(Layout header) {
  in_.line();
  in_.commit();
  layout_ = std::move(header);
  const Fields& headings = layout_.headings;
  layout_.roles.resize(headings.size());
  apply_option();
  for (const Column& column : columns_) {
    if (has(column.name) && column.name != ignored_role) continue;
    std::vector<std::size_t> ranks;
    for (std::size_t i = 0; i < headings.size(); ++i)
      ranks.push_back(layout_.roles[i].empty() ? rank_of(column, headings[i].text) : no_rank);
    const std::size_t best = std::ranges::min(ranks);
    for (std::size_t i = 0; i < headings.size(); ++i) {
      if (ranks[i] == no_rank) continue;
      const bool is_it = ranks[i] == best && column.name != ignored_role;
      if (is_it && has(column.name)) {
        const std::string name(column.name);
        refuse(headings[i].place, "both " + detail::in_quotes(headings[index_of(name)].text) + " and " +
                                      detail::in_quotes(headings[i].text) + " may be the column " + name +
                                      "; choose with --option columns=" + name + ":HEADING");
      }
      layout_.roles[i] = is_it ? column.name : ignored_role;
    }
  }
  for (std::size_t i = 0; i < headings.size(); ++i) {
    const bool is_index = i == 0 && !is_filled(headings[i]);
    if (layout_.roles[i].empty() && (is_index || is_remark_heading(headings[i].text))) layout_.roles[i] = ignored_role;
  }
}

void TableReader::apply_option() {
  const Fields& headings = layout_.headings;
  for (const auto& [name, heading] : chosen_) {
    const auto is_meant = [&wanted = heading](const Word& own) { return detail::same_name(own.text, wanted); };
    auto column = static_cast<std::size_t>(std::ranges::find_if(headings, is_meant) - headings.begin());
    const bool is_numbered = is_whole_number(heading) && heading.size() < 4 && std::stoul(heading) > 0;
    if (is_numbered) column = std::stoul(heading) - 1;
    if (column >= headings.size() && !(is_numbered && headings.empty()))
      in_.fail(top_, "--option columns: this line heads no column " + detail::in_quotes(heading));
    layout_.roles.resize(std::max(layout_.roles.size(), column + 1));
    if (!layout_.roles[column].empty() || (name != ignored_role && has(name)))
      refuse(top_, "--option columns: give each name and each column once");
    layout_.roles[column] = name;
  }
}

std::size_t TableReader::index_of(std::string_view name) const {
  return static_cast<std::size_t>(std::ranges::find(layout_.roles, name) - layout_.roles.begin());
}

/// The rows below would be misread without their header.
void TableReader::refuse(Place place, const std::string& cause) const {
  in_.commit();
  in_.expect_one_instance();
  in_.fail(place, cause);
}

void TableReader::require(std::string_view name) const {
  if (has(name)) return;
  std::string headings;
  for (const Word& heading : layout_.headings)
    headings += (headings.empty() ? " among " : ", ") + detail::in_quotes(heading.text);
  const std::string cause = "there is no column " + std::string(name) + detail::shortened(headings, 200) +
                            "; say which it is with --option columns=" + std::string(name) +
                            (headings.empty() ? ":NUMBER" : ":HEADING, or put # before a title");
  if (!has_columns()) in_.fail(top_, cause);  // the line may be a title
  refuse(top_, cause);
}

/// Whether the row is another header, or the title above one.
bool TableReader::ends_table(const Fields& row, bool after_gap) {
  if (layout_.headings.empty()) return false;
  if (std::ranges::equal(row, layout_.headings, {}, &Word::text, &Word::text)) return true;
  if (!after_gap || std::ranges::any_of(row, holds_number)) return false;
  const auto is_header = [this](std::size_t ahead) {
    const std::optional<Layout> header = header_at(ahead);
    return header &&
           std::ranges::any_of(header->headings, [this](const Word& name) { return is_asked_for(name.text); });
  };
  return is_header(0) || is_header(1) || is_header(2);
}

Fields TableReader::peek(bool past_empty_lines, std::size_t ahead) {
  detail::Scanner peek = in_.reading_;  // NOLINT(cppcoreguidelines-slicing): only the position is wanted
  for (; !peek.at_end() || peek.next_line(); peek.skip_line()) {
    if (peek.rest().empty() && !past_empty_lines && !has_columns()) break;
    Fields row = table_row({peek.source.copy(peek.rest()), peek.place()}, layout_.delimiter);
    if (!row.empty() && ahead-- == 0) return row;
  }
  return {};
}

Fields TableReader::next(bool past_empty_lines) {
  for (bool after_gap = false;; after_gap = true) {
    std::optional<Line> line = in_.peek_line();
    if (!line || (line->text.empty() && !past_empty_lines && !has_columns())) return {};
    Fields row = table_row(std::move(*line), layout_.delimiter);
    if (!row.empty() && ends_table(row, after_gap)) return {};
    in_.reading_.pass_line();
    if (row.empty()) continue;
    const auto is_open = [](const Word& field) {
      return field.text.starts_with('"') && std::ranges::count(field.text, '"') == 1;
    };
    if (const auto open = std::ranges::find_if(row, is_open); open != row.end() && layout_.delimiter != ' ')
      refuse(open->place, "this quote is not closed on its line; take the line break out of the field");
    if (has_columns()) fit(row);
    return row;
  }
}

/// Gives the row a field for each column.
void TableReader::fit(Fields& row) const {
  const std::size_t width = layout_.roles.size(), name = index_of("name");
  const bool by_spaces = layout_.delimiter == ' ', has_header = !layout_.headings.empty();
  if (by_spaces && has_header && name < width && row.size() > width) {
    const auto first = row.begin() + static_cast<std::ptrdiff_t>(name),
               last = first + std::ssize(row) - std::ssize(layout_.roles);
    for (auto word = first + 1; word <= last; ++word) first->text += ' ' + word->text;
    row.erase(first + 1, last + 1);
  }
  if ((has_header && row.size() > width) || (by_spaces && row.size() < width))
    in_.fail(row[0].place,
             "expected " + detail::counted(width, "column") + " in this row, but it has " + std::to_string(row.size()));
  if (row.size() < width) row.resize(width, {"", row.back().place});
  for (std::size_t i = 0; has_header && !ignores_others_ && i < width; ++i) {
    if (!layout_.roles[i].empty() || !is_filled(row[i])) continue;
    const Word& heading = layout_.headings[i];
    const std::string number = std::to_string(i + 1);
    std::string names;
    for (const Column& column : columns_)
      if (!has(column.name) && column.name != ignored_role) names += std::string(column.name) + ", ";
    refuse(heading.place, "the column " + detail::in_quotes(heading.text) +
                              " is not known and may change the answer; give --option columns=NAME:" + number +
                              ", where NAME is " + names + (names.empty() ? "ignore" : "or ignore"));
  }
}

const Word& TableReader::field(const Fields& row, std::string_view name) const {
  const std::size_t column = index_of(name);
  if (column == layout_.roles.size()) require(name);
  return row.at(column);
}

bool TableReader::is_numeral(std::string_view text) {
  if (text.empty() || !(detail::is_digit(text.back()) || text.back() == '.')) return false;
  return detail::is_number(text) || with_point(std::string(text), ',') || with_point(std::string(text), '.');
}

Word TableReader::numeral(Word field) {
  const bool has_comma = field.text.find(',') != std::string::npos, by_semicolons = layout_.delimiter == ';';
  if (!has_comma && !by_semicolons && !has_decimal_commas_) return field;
  note_marks(field.text);
  std::optional<std::string> by_comma = with_point(field.text, ','), by_point = with_point(field.text, '.');
  if (by_comma && by_point && by_comma != by_point) {
    std::string mark = in_.option("decimal").value_or("");
    if (mark.empty() && has_decimal_commas_ != has_decimal_points_) mark = has_decimal_commas_ ? "comma" : "point";
    if (mark.empty() && has_comma && by_semicolons) mark = "comma";
    if (mark != "comma" && mark != "point") {
      refuse(field.place, field.text + " may be " + *by_comma + " or " + *by_point +
                              "; give --option decimal=comma or --option decimal=point");
    }
    (mark == "comma" ? by_point : by_comma).reset();
  }
  if (by_comma || by_point) field.text = by_comma ? *by_comma : *by_point;
  return field;
}

std::optional<LabelledMatrix> TableReader::labelled_matrix(std::vector<Fields> rows) const {
  if (rows.size() < 2) return std::nullopt;
  const auto is_name = [](const Word& field) {
    return std::ranges::any_of(field.text, is_alphabetic) && !holds_number(field);
  };
  const std::size_t size = rows.size() - 1;
  Fields top = rows[0];
  const bool has_corner = top.size() == size + 1 && !holds_number(top[0]);
  if (has_corner) top.erase(top.begin());
  const bool counts_up = top.size() == size && (top[0].text == "0" || top[0].text == "1") &&
                         top.back().text == std::to_string(size - (top[0].text == "0" ? 1 : 0));
  // A symmetric matrix also has its first row down its side, and may have `-` on its diagonal.
  const bool corner_is_cell =
      has_corner && !top.empty() && holds_number(top[0]) && rows[1].size() > 1 && rows[1][1].text == rows[0][0].text;
  if (corner_is_cell && (is_filled(rows[0][0]) || !counts_up)) return std::nullopt;
  const auto column_of = [&](const Fields& row) { return std::ranges::find(top, row[0].text, &Word::text); };
  const auto is_labelled = [&](const Fields& row) { return row.size() <= size + 1 && column_of(row) != top.end(); };
  const auto is_whole = [&](const Fields& row) { return row.size() == size + 1; };
  const std::span below = std::span(rows).subspan(1);
  LabelledMatrix matrix;
  if (top.size() == size && std::ranges::all_of(below, is_labelled) &&
      (has_corner || std::ranges::any_of(below, is_whole))) {
    for (Fields& row : below) {
      if (std::ranges::count(matrix.labels, row[0].text, &Word::text) > 0)
        in_.fail(row[0].place, "two rows have the label " + detail::in_quotes(row[0].text));
      matrix.labels.push_back(row[0]);
      row.resize(size + 1, {"", row.back().place});
      Fields& cells = matrix.cells.emplace_back();
      for (const Fields& other : below)
        cells.push_back(row[static_cast<std::size_t>(column_of(other) - top.begin()) + 1]);
    }
    return matrix;
  }
  if (top.size() == size && ((counts_up && size > 3) || std::ranges::all_of(top, is_name))) {
    matrix = {top, {below.begin(), below.end()}};
  } else {
    for (const Fields& row : rows) {
      if (!is_name(row[0])) return std::nullopt;
      matrix.labels.push_back(row[0]);
      matrix.cells.emplace_back(row.begin() + 1, row.end());
    }
  }
  return is_square_with_even_diagonal(matrix.cells) ? std::optional(matrix) : std::nullopt;
}

}  // namespace wend
