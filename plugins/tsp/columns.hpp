#pragma once

// Cities in a table whose columns are named.

#include "metrics.hpp"

namespace wend::plugins {

inline std::vector<Column> tsp_columns() {
  return {
      {"x", "xcoord xcoordinate coordx xpos posx easting east xkm"},
      {"y", "ycoord ycoordinate coordy ypos posy northing north ykm"},
      {"lat", "latitude stoplat latdeg"},
      {"lon", "lng long longitude stoplon londeg"},
      {"name", "cityname stopname | city town place stop location label customer site station | address"},
      {"id", "cityid stopid nodeid customerid custno | node number no nr index"},
      {"earliest", "earliesttime ready readytime release releasetime open opens opening opentime twstart windowstart"},
      {"latest", "latesttime due duedate duetime deadline close closes closing closetime twend windowend"},
      {"service", "servicetime serviceduration"},
      {"z", "zcoord zcoordinate"},
      {"demand"},
      {"ignore",
       "population pop size country state region province county district street zip postcode type "
       "category color colour phone url"}};
}

/// Solomon's and Dumas's files open with a title, perhaps the number and capacity of the vehicles, and `CUST NO.`.
/// Passes over all above that line, and gives the capacity.
inline std::optional<Word> pass_solomon_preamble(Reader& in) {
  constexpr std::size_t longest = 10;  // lines
  std::vector<Word> fleet;
  bool names_capacity = false;
  for (std::size_t ahead = 0; ahead < longest && (ahead == 0 || in.line_waiting(ahead)); ++ahead) {
    const Line line = in.peek_line(ahead).value_or(Line{});
    const std::string text = lowered(trimmed(line.text).substr(0, 200));
    const std::vector<Word> words = Line{line.text.substr(0, 200), line.place}.words();
    if (text.starts_with("cust no")) {
      while (ahead-- > 0) in.line();
      if (fleet.empty()) return std::nullopt;
      in.commit();
      in.expect_one_instance();
      if (fleet.size() != 2 || fleet[0].text != "1") in.fail(fleet[0].place, "only a tour of one vehicle is supported");
      return fleet[1];
    }
    if (!words.empty() && is_number(words[0].text)) {
      if (!names_capacity || !fleet.empty()) break;
      fleet = words;
    }
    if (text.find(',') != std::string::npos) break;
    names_capacity = names_capacity || text.ends_with("capacity");
  }
  return std::nullopt;
}

class TspColumnText {
 public:
  TspColumnText(Reader& in, TableReader& table)
      : in_(in), table_(table), in_degrees_(table.has("lat") || table.has("lon")) {
    table.require(in_degrees_ ? "lat" : "x");
    table.require(in_degrees_ ? "lon" : "y");
  }

  TspDraft read(std::vector<Fields> rows, const std::optional<Word>& capacity) {
    rows_ = std::move(rows);
    // Dumas's files end with a customer 999 that is all zeros.
    if (rows_.size() > 1 && table_.has("latest") && rows_.back()[0].text == "999" &&
        std::all_of(rows_.back().begin() + 1, rows_.back().end(), is_zero)) {
      rows_.pop_back();
    }
    if (rows_.empty()) in_.fail(in_.place(), "there are no cities");
    if (in_degrees_ && (table_.has("x") || table_.has("y")))
      in_.fail(rows_[0][0].place,
               "there are both degrees and x and y; leave out one pair, as in --option columns=ignore:x,ignore:y");
    require_zeros("z", "points in three dimensions are not supported");
    require_zeros("service", "service times are not supported; add them to a matrix of travel times");
    if (capacity) require_room(*capacity);
    TspDraft draft(in_, rows_.size(), 0);
    std::vector<TspPoint> points;
    for (const Fields& row : rows_) {
      for (const char* const column : {"id", "name"})
        if (table_.has(column)) draft.name(points.size(), table_.field(row, column).text);
      points.push_back(in_degrees_
                           ? TspPoint{table_.number(row, "lat", -90.0, 90.0), table_.number(row, "lon", -180.0, 360.0)}
                           : TspPoint::read(in_, numeral(row, "x"), numeral(row, "y")));
    }
    fill_plain_distances(in_, draft, points, in_degrees_);
    if (table_.has("earliest") || table_.has("latest")) add_windows(draft);
    return draft;
  }

 private:
  static bool is_zero(const Word& word) { return word.text.find_first_not_of("0.,") == std::string::npos; }
  Word numeral(const Fields& row, std::string_view name) { return table_.numeral(table_.field(row, name)); }

  void require_zeros(std::string_view name, const std::string& cause) const {
    for (const Fields& row : rows_) {
      if (table_.has(name) && !is_zero(table_.field(row, name)))
        in_.fail(table_.field(row, name).place, cause + ", or give --option columns=ignore:HEADING");
    }
  }

  void require_room(const Word& capacity) {
    double load = 0;
    for (const Fields& row : rows_) load += table_.number(row, "demand", 0.0, 1e15);
    if (load > in_.number(capacity, "the capacity", 0.0, 1e18))
      in_.fail(capacity.place, "the demands are more than this capacity, and only one tour is supported");
  }

  void add_windows(TspDraft& draft) {
    if (in_degrees_)
      in_.fail(table_.field(rows_[0], "latest").place,
               "windows need travel times, and degrees give kilometres; give a matrix of times");
    for (std::size_t city = 0; city < rows_.size(); ++city) {
      const Word latest = numeral(rows_[city], "latest");
      draft.set_window(city, table_.has("earliest") ? numeral(rows_[city], "earliest") : Word{"0", latest.place},
                       latest);
    }
  }

  Reader& in_;
  TableReader& table_;
  bool in_degrees_;
  std::vector<Fields> rows_;
};

}  // namespace wend::plugins
