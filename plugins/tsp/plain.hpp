#pragma once

// Reads rows with no keywords: points, or a matrix and perhaps time windows. Either may stand under the number of
// cities.

#include "columns.hpp"
#include "listed.hpp"

namespace wend::plugins {

class PlainTspText {
 public:
  explicit PlainTspText(Reader& in)
      : in_(in),
        capacity_(pass_solomon_preamble(in)),
        first_(in.peek_line().value_or(Line{})),
        table_(in, tsp_columns()),
        layout_(choice_of(in, "layout", {"matrix", "points"})) {}

  TspInstance read() {
    const bool has_header = !in_.peek_line() || in_.peek_line()->place != first_.place;
    if (!has_header && ListedRows::opens_with(first_)) {
      Rows rows = ListedRows::read(in_, 2 * most_cities * most_cities);
      if (rows.empty() || (rows.size() == 1 && numbers_in(rows[0]) < 2)) fail_as_title();
      return from_rows(std::move(rows)).finish();
    }
    const std::optional<Word> count = has_header ? std::nullopt : count_in(first_);
    if (!has_header && !count && !opens_data()) fail_as_title();
    in_.commit();
    try {
      if (table_.has_columns()) {
        TspColumnText columns(in_, table_);
        return columns.read(take_rows(count), capacity_).finish();
      }
      return (count ? under_count(*count) : without_count()).finish();
    } catch (const InputError&) {
      if (table_.has_columns()) in_.expect_one_instance();
      while (!in_.peek_line().value_or(Line{}).text.empty()) in_.line();
      throw;
    }
  }

 private:
  using Rows = std::vector<Fields>;
  static constexpr std::size_t most_cities = TspInstance::most_cities;

  static bool is_numeral(const Word& word) { return TableReader::is_numeral(word.text); }
  static std::size_t numbers_in(const Fields& row) {
    return static_cast<std::size_t>(std::ranges::count_if(row, is_numeral));
  }
  static bool is_value(const Word& word) { return is_numeral(word) || TspDraft::is_no_road(word); }
  static std::size_t values_in(const Fields& row) {
    return static_cast<std::size_t>(std::ranges::count_if(row, is_value));
  }
  static bool is_end(const Fields& row) { return row.size() == 1 && lowered(row[0].text) == "eof"; }

  static std::optional<Word> count_in(Line line) {
    drop_comment(line);
    if (line.text.size() > 1000) return std::nullopt;
    const std::vector<Word> words = line.words(" \t,;\"=:");
    const bool labelled = words.size() == 2 && is_one_of(lowered(words[0].text), {"n", "cities"});
    return (words.size() == 1 || labelled) && is_numeral(words.back()) ? std::optional(words.back()) : std::nullopt;
  }

  /// Whether the first line is a row of numbers, or the labels above a matrix.
  bool opens_data() {
    if (fields_of(first_, ' ').empty()) return false;
    const Fields row = table_.peek(), below = table_.peek(true, 1);
    if (row.size() < 2 || row[0].place.line != first_.place.line) return false;
    if (numbers_in(row) > 0 && values_in(row) >= 2) return true;
    if (below.empty()) return false;
    const bool labels_below = std::ranges::count(row, below[0].text, &Word::text) > 0 && !is_numeral(below[0]);
    if (table_.delimiter() == ' ') return labels_below && values_in(below) + 1 >= row.size() && below.size() > 3;
    // A first city with a slip in it is no title.
    return labels_below || (below.size() == row.size() && (numbers_in(row) > 0 || values_in(below) == row.size()));
  }

  /// Failing on a number lets the line be skipped if it is a title.
  [[noreturn]] void fail_as_title() const {
    in_.number({first_.text, first_.place}, "a coordinate or the number of cities", 0.0, 0.0);
    in_.fail(first_.place, "expected the number of cities, or a city's coordinates");
  }

  /// As many as `count` says, or else all to the end of the table.
  Rows take_rows(const std::optional<Word>& count) {
    const std::size_t most = count ? take_count(*count) : most_cities + 2;
    Rows rows;
    while (rows.size() < most) {
      Fields row = table_.next(rows.empty() || count);
      if (row.empty() && !count && !table_.has_columns() && goes_on_below_gap(rows)) row = table_.next(true);
      if (row.empty() || lowered(row[0].text) == "eof") break;
      rows.push_back(std::move(row));
    }
    if (rows.size() == most_cities + 2) in_.fail(rows[most_cities][0].place, "there may be at most 256 cities");
    if (count && (rows.size() < most || numbers_in(table_.peek()) > 1))
      in_.fail(count->place, "this line announces " + count->text + " cities, but " +
                                 (rows.size() < most ? "fewer" : "more") + " follow");
    if (!rows.empty() && is_one_of(lowered(rows.back()[0].text), {"total", "totals", "sum"}))
      in_.fail(rows.back()[0].place, "this row may be a city or the sums of the columns; remove or rename it");
    if (count && is_end(table_.peek())) table_.next();
    return rows;
  }

  std::size_t take_count(const Word& count) {
    in_.line();
    return in_.number<std::size_t>(count, "the number of cities", 1, most_cities);
  }

  /// An empty line ends a list of bare points, but not one that is plainly unfinished.
  bool goes_on_below_gap(const Rows& rows) {
    const std::string said = choice_of(in_, "empty-line", {"gap", "end"});
    if (rows.empty() || said == "end") return false;
    const Fields& last = rows.back();
    const std::size_t width = values_in(last);
    const bool is_bare = width == last.size() && table_.delimiter() == ' ';
    if (is_bare && rows.size() > 2 && said.empty() && !in_.line_waiting(1)) return false;
    const Fields below = table_.peek(true);
    if (numbers_in(below) == 0 || values_in(below) < 2) return false;
    if (said == "gap") return true;
    if (values_in(below) != width && width == last.size()) return false;
    if (width > 3 || (width == 3 && is_matrix_diagonal(rows) && !is_numbered(rows)))
      return rows.size() < width + (numbers_in(rows[0]) == 0 ? 1 : 0);
    if (rows.size() == 1 || numbers_in(table_.peek(true, 1)) < 2) return true;
    if (width == 3 && is_numbered(rows)) return is_numbered({last, below});
    if (table_.peek(true, 1)[0].place.line > below[0].place.line + 1) return true;
    if (is_bare) return false;
    if (!is_numeral(below[0]) && below[0].text == rows[0][0].text) return false;
    in_.expect_one_instance();
    in_.fail(below[0].place,
             "below the empty line these may be more cities or another tour; give --option empty-line=gap or --option "
             "empty-line=end");
  }

  TspDraft without_count() {
    Rows rows = take_rows(std::nullopt);
    // Windows may stand straight under their matrix.
    const auto is_pair = [](const Fields& row) { return row.size() == 2; };
    const auto pairs = std::ranges::find_if(rows, is_pair);
    Rows windows;
    if (pairs - rows.begin() > 2 && rows.end() - pairs > 2 && std::all_of(pairs, rows.end(), is_pair) &&
        numbers_in(*pairs) == 2 && is_value(rows[1].back())) {
      windows.assign(pairs, rows.end());
      rows.erase(pairs, rows.end());
    }
    TspDraft draft = from_rows(std::move(rows), !windows.empty());
    const Fields below = is_matrix_ ? table_.peek(true) : Fields();
    if (windows.empty() && below.size() == 2 && numbers_in(below) == 2) windows = take_rows(std::nullopt);
    if (windows.empty() && numbers_in(below) == 3 && draft.cities() != 3) refuse_rest(below);
    if (!windows.empty()) add_windows(draft, windows);
    return draft;
  }

  TspDraft under_count(const Word& count) {
    const auto cities = in_.number<std::size_t>(count, "the number of cities", 1, most_cities);
    const Fields top = table_.peek(true, 1);
    const bool is_named = values_in(top) < top.size();
    if (is_named || (top.size() != cities && (top.size() == 2 || top.size() == 3)))
      return last_of_all(from_rows(take_rows(count)));
    take_count(count);
    Rows matrix = take_numbers(cities, cities, count.place, "travel times");
    const Fields below = table_.peek(true);
    const bool has_windows = (below.size() == 2 || below.size() == 2 * cities) && is_numeral(below[0]);
    TspDraft draft = from_rows(std::move(matrix), has_windows || cities == 1, true);
    if (has_windows) add_windows(draft, take_numbers(cities, 2, count.place, "times of windows"));
    return last_of_all(std::move(draft));
  }

  TspDraft last_of_all(TspDraft draft) {
    const Fields below = table_.peek(true);
    if (below.size() > 1 && numbers_in(below) == below.size()) refuse_rest(below);
    if (is_end(below)) table_.next(true);
    return draft;
  }

  [[noreturn]] void refuse_rest(const Fields& row) {
    in_.expect_one_instance();
    in_.fail(row[0].place,
             "unexpected numbers: windows are two a city, under a matrix, and another instance needs its number of "
             "cities above it");
  }

  /// A long row may be wrapped, but a line that holds the end of one row and a part of the next shows a slip.
  Rows take_numbers(std::size_t rows, std::size_t width, Place announced, const std::string& what) {
    Rows table(rows);
    for (std::size_t count = 0; count < rows * width;) {
      Fields row = table_.next(true);
      if (row.empty() || is_end(row)) {
        in_.fail(announced, std::to_string(rows) + " cities need " + std::to_string(rows * width) + ' ' + what +
                                ", but the input has " + std::to_string(count));
      }
      const std::size_t left = width - count % width;
      if (row.size() > left && (left != width || row.size() != rows * width - count)) {
        in_.fail(row[0].place, "expected " + std::to_string(width) + ' ' + what + " in each row; " +
                                   (left == width ? "this one has more" : "the one above has fewer"));
      }
      for (Word& word : row) table[count++ / width].push_back(std::move(word));
    }
    return table;
  }

  void add_windows(TspDraft& draft, const Rows& windows) {
    in_.require_rectangle(windows);
    if (windows.size() != draft.cities())
      in_.fail(windows[0][0].place, "a matrix of " + std::to_string(draft.cities()) +
                                        " cities needs as many windows, not " + std::to_string(windows.size()));
    for (std::size_t city = 0; city < windows.size(); ++city)
      draft.set_window(city, table_.numeral(windows[city][0]), table_.numeral(windows[city][1]));
  }

  /// Whether the first column counts up by one.
  static bool is_numbered(const Rows& rows) {
    if (!is_digits(rows[0][0].text) || rows[0][0].text.size() > 15) return false;
    for (std::size_t city = 0; city < rows.size(); ++city)
      if (rows[city][0].text != std::to_string(std::stoull(rows[0][0].text) + city)) return false;
    return true;
  }

  /// Whether the diagonal holds one value all along, as a matrix's does.
  static bool is_matrix_diagonal(const Rows& rows) {
    for (std::size_t city = 0; city < rows.size(); ++city)
      if (city >= rows[city].size() || rows[city][city].text != rows[0][0].text) return false;
    return true;
  }

  /// Whether the first row counts up as the first column does, and a way through the first city would be a short cut.
  static bool may_be_labelled(const Rows& rows) {
    bool has_short_cut = false;
    for (std::size_t from = 1; from < rows.size(); ++from) {
      if (rows[0][from].text != rows[from][0].text) return false;
      for (std::size_t to = 1; to < rows.size(); ++to)
        has_short_cut =
            has_short_cut || std::strtod(rows[from][to].text.c_str(), nullptr) > static_cast<double>(from + to);
    }
    return has_short_cut;
  }

  TspDraft from_rows(Rows rows, bool is_surely_matrix = false, bool is_counted = false) {
    if (layout_ == "points") return from_points(std::move(rows));
    if (const std::optional<LabelledMatrix> matrix = table_.labelled_matrix(rows)) {
      TspDraft draft = from_matrix(matrix->cells);
      for (std::size_t city = 0; city < draft.cities(); ++city) draft.name(city, matrix->labels[city].text);
      return draft;
    }
    if (is_surely_matrix || layout_ == "matrix") return from_matrix(rows);
    const std::size_t size = rows.size();
    const bool is_square = size > 1 && std::ranges::all_of(rows, [&](const Fields& row) { return row.size() == size; });
    const auto has_name = [](const Fields& row) { return values_in(row) < row.size(); };
    if (!is_square || std::ranges::all_of(rows, has_name)) return from_points(std::move(rows));
    const bool numbered = size > 2 && is_numbered(rows), diagonal = is_matrix_diagonal(rows);
    if (size > 3 && numbered && !is_counted && may_be_labelled(rows))
      in_.fail(rows[0][0].place,
               "the first row and column may be labels or distances; leave this corner empty, or give --option "
               "layout=matrix");
    if (size > 3 ? diagonal || (is_counted && !numbered) : size == 3 && diagonal && !numbered) return from_matrix(rows);
    if (!diagonal && (size == 2 || (size == 3 && numbered))) return from_points(std::move(rows));
    in_.fail(rows[0][0].place,
             std::string("these rows may be a matrix or points; give --option layout=matrix, or ") +
                 (size == 2 || (size == 3 && numbered) ? "--option layout=points"
                                                       : "name their columns, as in --option columns=x:2,y:3"));
  }

  TspDraft from_matrix(const Rows& rows) {
    is_matrix_ = true;
    in_.require_rectangle(rows);
    if (rows.size() != rows[0].size() || rows.size() > most_cities)
      in_.fail(rows[0][0].place, "a matrix must be square, with at most 256 cities");
    TspDraft draft(in_, rows.size(), 0);
    for (std::size_t from = 0; from < rows.size(); ++from) {
      for (std::size_t to = 0; to < rows.size(); ++to) {
        // A table of distances often shows only one half.
        const bool is_mirrored =
            rows[from][to].text.empty() && (from < to ? rows[0].back() : rows.back()[0]).text.empty();
        draft.set_travel(from, to, table_.numeral(is_mirrored ? rows[to][from] : rows[from][to]));
      }
    }
    return draft;
  }

  /// Takes the words that stand before or after the coordinates out of the row. `Shop 1 250 40` has a number in its
  /// name.
  std::string take_name(Fields& row, bool names_hold_numbers) const {
    if (table_.delimiter() == '\t') drop_empty(row);
    if (row.size() < 3) return "";
    const auto first = std::ranges::find_if_not(row, is_numeral);
    auto last = row.end();
    if (first - row.begin() < 2) {
      const auto coordinates = std::find_if_not(row.rbegin(), row.rend(), is_numeral).base();
      last = names_hold_numbers ? row.end() - 2 : std::min(coordinates, row.end() - 2);
    }
    const auto is_filled = [](const Word& word) { return !word.text.empty(); };
    if (table_.delimiter() != ' ' && std::count_if(first, last, is_filled) > 1) return "";  // several columns
    std::string name;
    for (auto word = first; word != last; ++word) name += ' ' + word->text;
    row.erase(first, last);
    return std::string(trimmed(name, " :"));
  }

  TspDraft from_points(Rows rows) {
    if (rows.size() > most_cities) in_.fail(rows[most_cities][0].place, "there may be at most 256 cities");
    const auto is_plainly_named = [&](const Fields& row) {
      const auto begins_alike = [&](const Fields& other) { return other[0].text == row[0].text; };
      return !is_numeral(row[0]) && (numbers_in(row) == 2 || std::ranges::count_if(rows, begins_alike) > 1);
    };
    const bool names_hold_numbers = table_.delimiter() == ' ' && std::ranges::any_of(rows, is_plainly_named);
    std::vector<std::string> names;
    for (Fields& row : rows) names.push_back(take_name(row, names_hold_numbers));
    in_.require_rectangle(rows);
    const std::size_t width = rows[0].size();
    if (width != 2 && !(width == 3 && is_numbered(rows))) {
      in_.fail(rows[0][0].place,
               "expected 'X Y', 'NUMBER X Y' with numbers that count up, or a square matrix; for other "
               "columns write a header, or name them as in --option columns=id:1,x:2,y:3");
    }
    TspDraft draft(in_, rows.size(), 0);
    std::vector<TspPoint> points;
    for (const Fields& row : rows) {
      if (width == 3) draft.name(points.size(), row[0].text);
      draft.name(points.size(), names[points.size()]);
      points.push_back(TspPoint::read(in_, table_.numeral(row[width - 2]), table_.numeral(row[width - 1])));
    }
    fill_plain_distances(in_, draft, points, false);
    return draft;
  }

  Reader& in_;
  std::optional<Word> capacity_;
  Line first_;
  TableReader table_;
  std::string layout_;
  bool is_matrix_ = false;
};

}  // namespace wend::plugins
