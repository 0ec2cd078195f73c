#pragma once

// Reads rows of numbers with no keywords: coordinates, or a matrix and perhaps time windows. Either may stand under
// the number of cities.

#include "metrics.hpp"

namespace wend::plugins {

class PlainTspText {
 public:
  explicit PlainTspText(Reader& in) : in_(in) {}

  TspInstance read() {
    const Line first = in_.peek_line().value_or(Line{});
    if (first.text.find_first_of("[(") != std::string::npos && !is_title(row_of(first)))
      return from_rows(listed_rows()).finish();
    try {
      return from_lines(first).finish();
    } catch (const InputError&) {
      while (is_data_ && !in_.peek_line().value_or(Line{}).text.empty()) in_.line();
      throw;
    }
  }

 private:
  using Row = std::vector<Word>;
  using Table = std::vector<Row>;
  static constexpr std::size_t absent = ~std::size_t{0};

  /// Semicolons between the values show that a comma is a decimal point.
  static Row row_of(Line line) {
    drop_comment(line);
    const bool semicolons = trimmed(line.text, "; \t").find(';') != std::string::npos;
    if (semicolons && line.text.find('.') == std::string::npos && line.text.find(", ") == std::string::npos) {
      std::ranges::replace(line.text, ',', '.');
    }
    Row row = line.words(" \t,;|\"'=:[]()");
    // A name may be several words.
    while (row.size() > 3 && !is_number(row[0].text) && !is_number(row[1].text) && is_number(row.back().text)) {
      row.erase(row.begin() + 1);
    }
    return row;
  }

  static bool is_title(const Row& row) {
    return row.size() > 1 && std::ranges::count_if(row, [](const Word& word) { return is_number(word.text); }) < 2;
  }

  /// The next row, which is not consumed; empty at the end, and at an empty line unless `past_gaps`.
  Row peek_row(bool past_gaps) {
    for (; const std::optional<Line> line = in_.peek_line(); in_.line()) {
      Row row = row_of(*line);
      if (row.size() == 1 && lowered(row[0].text) == "eof") {
        in_.line();
        break;
      }
      if (!row.empty()) return row;
      if (!past_gaps && trimmed(line->text, " \t,;").empty()) break;
    }
    return {};
  }

  Table take_rows(std::size_t most, bool past_gaps) {
    Table rows;
    while (rows.size() < most) {
      Row row = peek_row(past_gaps && rows.empty());
      if (row.empty()) break;
      rows.push_back(std::move(row));
      in_.line();
    }
    return rows;
  }

  Table listed_rows() {
    Table rows = in_.word_rows("");
    if (rows.empty()) in_.fail(in_.place(), "there are no cities");
    return rows;
  }

  TspDraft from_lines(const Line& first) {
    Row row = row_of(first);
    const bool labelled_count = row.size() == 2 && is_one_of(lowered(row[0].text), {"n", "cities"});
    if (labelled_count) row.erase(row.begin());
    if (row.empty() || (!is_number(row.back().text) && !take_header(first)) || (is_title(row) && x_ == absent)) {
      // Failing on a number lets the line be skipped if it is a title.
      in_.number({first.text, first.place}, "a coordinate or the number of cities", 0.0, 0.0);
      in_.fail(first.place, "expected the number of cities, or a city's coordinates");
    }
    in_.commit();
    is_data_ = true;
    if (x_ != absent) return from_header(first);
    if (row.size() > 1) return from_rows(take_rows(TspInstance::most_cities + 1, false));
    const auto cities = in_.number<std::size_t>(row[0], "the number of cities", 1, TspInstance::most_cities);
    in_.line();
    return under_count(cities, row[0].place);
  }

  TspDraft under_count(std::size_t cities, Place place) {
    const std::size_t width = peek_row(true).size();
    if (width != cities && (width == 2 || width == 3)) {
      const Table rows = take_rows(cities, false);
      if (const Row more = peek_row(false); rows.size() != cities || more.size() > 1) {
        in_.fail(place, "this line announces " + std::to_string(cities) + " cities, but " +
                            (more.empty() ? "fewer" : "more") + " follow");
      }
      return from_rows(rows);
    }
    const Table matrix = take_numbers(cities, cities, place, "travel times");
    const std::size_t next = peek_row(true).size();
    if (next != 2 && next != 2 * cities) return cities > 3 || cities == 1 ? from_matrix(matrix) : from_rows(matrix);
    TspDraft draft = from_matrix(matrix);
    const Table windows = take_numbers(cities, 2, place, "times of windows");
    for (std::size_t city = 0; city < cities; ++city) draft.set_window(city, windows[city][0], windows[city][1]);
    if (const Row more = peek_row(false); more.size() > 1)
      in_.fail(more[0].place, "unexpected numbers after the last city's window");
    return draft;
  }

  /// A long row may be wrapped, but a line that holds the end of one row and a part of the next shows a slip.
  Table take_numbers(std::size_t rows, std::size_t width, Place announced, const std::string& what) {
    Table table(rows);
    for (std::size_t count = 0; count < rows * width; in_.line()) {
      Row row = peek_row(true);
      if (row.empty()) {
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

  TspDraft from_matrix(const Table& rows) const {
    TspDraft draft(in_, rows.size(), 0);
    for (std::size_t from = 0; from < rows.size(); ++from) {
      for (std::size_t to = 0; to < rows.size(); ++to) draft.set_travel(from, to, rows[from][to]);
    }
    return draft;
  }

  /// Whether the first column counts up by one, from 0 or 1.
  static bool is_numbered(const Table& rows) {
    const std::size_t first = rows[0][0].text == "1" ? 1 : 0;
    for (std::size_t city = 0; city < rows.size(); ++city) {
      if (rows[city][0].text != std::to_string(first + city)) return false;
    }
    return true;
  }

  TspDraft from_rows(const Table& rows) {
    if (rows.size() > TspInstance::most_cities)
      in_.fail(rows[TspInstance::most_cities][0].place, "there may be at most 256 cities");
    in_.require_rectangle(rows);
    const std::size_t width = rows[0].size();
    const bool named = !is_number(rows[0][0].text);
    bool like_matrix = width == rows.size();
    for (std::size_t city = 0; like_matrix && width <= 3 && city < width; ++city)
      like_matrix = is_one_of(rows[city][city].text, {"0", "0.0"});
    if (like_matrix && (width > 3 || (width == 3 && !is_numbered(rows)))) return from_matrix(rows);
    if (width != 2 && width != 3) in_.fail(rows[0][0].place, "expected 'X Y', 'NUMBER X Y', or a square matrix");
    if (like_matrix) in_.note("these rows could be a matrix, and are read as coordinates");
    if (width == 3 && !named && !is_numbered(rows)) {
      if (!is_digits(rows[0][0].text))
        in_.fail(rows[0][0].place, "expected a city's number here; points have two coordinates");
      in_.note("the first of the three columns is read as the cities' numbers");
    }
    number_ = width == 3 && !named ? 0 : absent;
    x_ = width - 2;
    y_ = width - 1;
    return from_points(rows);
  }

  static char delimiter_of(const Line& header) {
    const std::size_t first = header.text.find_first_of(",;\t");
    return first == std::string::npos ? ' ' : header.text[first];
  }
  Row columns_of(const Line& line, char delimiter) const {
    Row row = delimiter == ' ' ? line.words() : fields_of(line, delimiter, in_);
    for (Word& word : row) {
      if (delimiter == ';') std::ranges::replace(word.text, ',', '.');
    }
    return row;
  }

  bool take_header(const Line& line) {
    const Row names = columns_of(line, delimiter_of(line));
    std::size_t x = absent;
    for (std::size_t column = 0; column < names.size(); ++column) {
      std::string name = lowered(names[column].text);
      std::erase_if(name, [](char c) { return !is_letter(c); });
      if (is_one_of(name, {"x", "xcoord", "xcoordinate", "lon", "lng", "long", "longitude"})) x = column;
      if (is_one_of(name, {"y", "ycoord", "ycoordinate", "lat", "latitude"})) y_ = column;
      if (number_ == absent && is_one_of(name, {"id", "city", "cityid", "node", "number", "no", "index"}))
        number_ = column;
      in_degrees_ = in_degrees_ || name.starts_with("lat");
      has_depth_ = has_depth_ || name == "z";
    }
    // `Cities by x and y` is a title.
    const auto below = in_.peek_line(1);
    if (y_ != absent && below && columns_of(*below, delimiter_of(line)).size() == names.size()) x_ = x;
    return x_ != absent;
  }

  TspDraft from_header(const Line& header) {
    if (has_depth_) in_.fail(header.place, "points in three dimensions are not supported");
    const char delimiter = delimiter_of(header);
    Table rows{columns_of(*in_.line(), delimiter)};
    while (rows.size() <= TspInstance::most_cities && !peek_row(false).empty())
      rows.push_back(columns_of(*in_.line(), delimiter));
    if (const Row more = peek_row(false); !more.empty()) in_.fail(more[0].place, "there may be at most 256 cities");
    in_.require_rectangle(rows);
    rows.erase(rows.begin());
    if (rows.empty()) in_.fail(header.place, "there are no cities");
    if (number_ != absent && !is_digits(rows[0][number_].text)) number_ = absent;
    if (in_degrees_) in_.note("degrees are read as points of a plane; for kilometres, write a TSPLIB file of type GEO");
    return from_points(rows);
  }

  TspDraft from_points(const Table& rows) const {
    TspDraft draft(in_, rows.size(), 0);
    std::vector<TspPoint> points;
    double farthest = 0;
    bool whole = true;
    for (const Row& row : rows) {
      if (number_ != absent) draft.number(points.size(), row[number_]);
      const TspPoint point = points.emplace_back(TspPoint::read(in_, row[x_], row[y_]));
      farthest = std::max(farthest, TspMetric::euclidean(points[0], point));
      whole = whole && point.x == std::trunc(point.x) && point.y == std::trunc(point.y);
    }
    if (!whole && farthest < 100)
      in_.note("distances are rounded to whole numbers, as in EUC_2D; multiply these small coordinates to lose less");
    tsp_metrics[0].fill(draft, points);
    return draft;
  }

  Reader& in_;
  std::size_t x_ = absent, y_ = absent, number_ = absent;  // the columns
  bool is_data_ = false, in_degrees_ = false, has_depth_ = false;
};

}  // namespace wend::plugins
