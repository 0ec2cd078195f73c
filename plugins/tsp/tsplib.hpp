#pragma once

// Reads a TSPLIB file: lines `KEYWORD : VALUE`, and sections of numbers.

#include <map>

#include "metrics.hpp"

namespace wend::plugins {

class TsplibText {
 public:
  explicit TsplibText(Reader& in) : in_(in) {}

  static bool opens_with(const Line& line) {
    const std::vector<Word> words = words_of(line);
    if (words.empty()) return false;
    const std::string key = lowered(words[0].text);
    // `name,x,y` heads a table of coordinates.
    const bool heads_table = line.text.find_first_of(":=") == line.text.npos && words.size() > 2;
    return is_section(key) || (is_keyword(key) && !heads_table);
  }

  TspInstance read() {
    in_.commit();
    top_ = in_.peek_line()->place;
    try {
      gather();
    } catch (const InputError&) {
      for (auto line = in_.line(); line && lowered(trimmed(line->text)) != "eof";) line = in_.line();
      throw;
    }
    require_plain_tour();
    const std::string metric = value("edge_weight_type");
    TspDraft draft =
        metric == "explicit" || (metric.empty() && has("edge_weight_section")) ? from_matrix() : from_points(metric);
    if (has("time_window_section")) add_windows(draft);
    return draft.finish();
  }

 private:
  struct Entry {
    Place place;
    std::vector<Word> words;
  };

  /// Which entries of each row a layout lists. By columns, a triangle reads as the other one does by rows.
  struct Layout {
    std::string_view name;
    bool below, on, above;
  };
  static constexpr std::array<Layout, 9> layouts{{{"full_matrix", true, true, true},
                                                  {"upper_row", false, false, true},
                                                  {"lower_row", true, false, false},
                                                  {"upper_diag_row", false, true, true},
                                                  {"lower_diag_row", true, true, false},
                                                  {"upper_col", true, false, false},
                                                  {"lower_col", false, false, true},
                                                  {"upper_diag_col", true, true, false},
                                                  {"lower_diag_col", false, true, true}}};

  static std::vector<Word> words_of(Line line) {
    drop_comment(line);
    return line.words(" \t:=,;\"");
  }
  static bool is_section(std::string_view key) { return key.ends_with("_section"); }
  static bool is_keyword(std::string_view key) {
    return is_one_of(
        key, {"name", "type", "comment", "dimension", "edge_weight_type", "edge_weight_format", "node_coord_type",
              "display_data_type", "edge_data_format", "capacity", "service_time", "salesmen", "vehicles", "best_known",
              "best_solution", "optimum", "optimal_value", "author", "source"});
  }

  bool has(const std::string& key) const { return entries_.contains(key); }
  Place place_of(const std::string& key) const { return has(key) ? entries_.at(key).place : top_; }
  std::string value(const std::string& key) const {
    return has(key) && !entries_.at(key).words.empty() ? lowered(entries_.at(key).words[0].text) : "";
  }

  /// Takes the lines up to `EOF`, or to the next instance's `NAME`.
  void gather() {
    constexpr std::size_t most_numbers = TspInstance::most_cities * TspInstance::most_cities;
    Entry* section = nullptr;
    bool in_comment = false;
    while (const std::optional<Line> line = in_.peek_line()) {
      std::vector<Word> words = words_of(*line);
      const std::string key = words.empty() ? "" : lowered(words[0].text);
      if (key == "name" && has("name") && section != nullptr) return;
      if (key == "eof") break;
      if (is_section(key) || is_keyword(key)) {
        if (has(key) && key != "comment") in_.fail(words[0].place, words[0].text + " appears twice");
        Entry& entry = entries_[key] = {words[0].place, {words.begin() + 1, words.end()}};
        in_comment = key == "comment";
        if (key == "dimension") dimension();
        if (is_section(key)) section = &entry;
      } else if (section != nullptr && (key.empty() || !is_letter(key[0]) || TspDraft::is_no_road(words[0]))) {
        section->words.insert(section->words.end(), words.begin(), words.end());
        if (section->words.size() > most_numbers) in_.fail(line->place, "there may be at most 256 cities");
      } else if (!key.empty()) {
        pass_over(words[0], in_comment && line->text.find(':') == std::string::npos);
      }
      in_.line();
    }
    in_.line();
  }

  void pass_over(const Word& word, bool continues_comment) {
    const std::string meant =
        likely_meant(word.text, {"DIMENSION", "EDGE_WEIGHT_TYPE", "EDGE_WEIGHT_FORMAT", "EDGE_WEIGHT_SECTION",
                                 "NODE_COORD_SECTION", "TIME_WINDOW_SECTION"});
    if (word.text.size() > 6 && !meant.empty())
      in_.fail(word.place, "'" + word.text + "' is no keyword; did you mean " + meant + "?");
    if (is_number(word.text))
      in_.fail(word.place, "numbers need a line NODE_COORD_SECTION or EDGE_WEIGHT_SECTION above them");
    if (!continues_comment)
      in_.fail(word.place,
               "'" + word.text + "' is no keyword of TSPLIB; if the line is a remark, put COMMENT: before it");
  }

  /// Refuses whatever would make it another problem.
  void require_plain_tour() const {
    if (!is_one_of(value("type"), {"", "tsp", "atsp", "stsp", "tsptw"})) {
      in_.fail(place_of("type"),
               "only the types TSP, ATSP and TSPTW are read, not " + entries_.at("type").words[0].text);
    }
    for (const auto& [key, entry] : entries_) {
      if (is_section(key) && !is_one_of(key, {"node_coord_section", "edge_weight_section", "display_data_section",
                                              "time_window_section", "depot_section"})) {
        in_.fail(entry.place, "this section is not supported");
      }
    }
    if (!is_one_of(value("service_time"), {"", "0"}))
      in_.fail(place_of("service_time"), "add the service time to the travel times");
    for (const char* const key : {"salesmen", "vehicles"}) {
      if (!is_one_of(value(key), {"", "1"})) in_.fail(place_of(key), "only a tour of one vehicle is supported");
    }
    if (value("type") == "tsptw") section("time_window_section", "TIME_WINDOW_SECTION");
  }

  std::size_t dimension() const {
    if (value("dimension").empty()) in_.fail(place_of("dimension"), "DIMENSION, the number of cities, is missing");
    return in_.number<std::size_t>(entries_.at("dimension").words[0], "the number of cities", 1,
                                   TspInstance::most_cities);
  }

  const Entry& section(const std::string& key, const std::string& shown) const {
    if (!has(key)) in_.fail(top_, "the file has no " + shown);
    return entries_.at(key);
  }

  void require_size(const Entry& entry, std::size_t wanted, const std::string& why) const {
    if (entry.words.size() == wanted) return;
    in_.fail(entry.words.size() > wanted ? entry.words[wanted].place : entry.place,
             "this section has " + std::to_string(entry.words.size()) + " numbers, but " + why + " takes " +
                 std::to_string(wanted));
  }

  /// A section with a line for each city: its number and two more.
  void require_triples(const Entry& entry, std::size_t cities) const {
    for (std::size_t i = 0; i + 2 < entry.words.size(); i += 3) {
      if (entry.words[i].place.line == entry.words[i + 2].place.line) continue;
      in_.fail(entry.words[i].place, "expected a city's number and two more numbers on each line");
    }
    require_size(entry, 3 * cities, "DIMENSION " + std::to_string(cities));
  }

  TspDraft from_matrix() const {
    const Entry& matrix = section("edge_weight_section", "EDGE_WEIGHT_SECTION");
    const std::string name = has("edge_weight_format") ? value("edge_weight_format") : "full_matrix";
    const auto* const layout =
        std::find_if(layouts.begin(), layouts.end(), [&](const Layout& own) { return own.name == name; });
    if (layout == layouts.end())
      in_.fail(place_of("edge_weight_format"), "this is no layout of a matrix, such as FULL_MATRIX or UPPER_ROW");
    const std::size_t cities = dimension();
    const bool full = layout->below && layout->above;
    require_size(matrix, cities * (cities - 1) / (full ? 1 : 2) + (layout->on ? cities : 0),
                 name + " of " + std::to_string(cities) + " cities");
    TspDraft draft(in_, cities, 1);
    auto word = matrix.words.begin();
    for (std::size_t from = 0; from < cities; ++from) {
      for (std::size_t to = 0; to < cities; ++to) {
        if (!(to < from ? layout->below : to == from ? layout->on : layout->above)) continue;
        draft.set_travel(from, to, *word);
        if (!full) draft.set_travel(to, from, *word);
        ++word;
      }
    }
    return draft;
  }

  TspDraft from_points(const std::string& name) const {
    const auto* const metric = std::find_if(tsp_metrics.begin(), tsp_metrics.end(),
                                            [&](const TspMetric& own) { return name.empty() || own.name == name; });
    if (metric == tsp_metrics.end()) {
      in_.fail(place_of("edge_weight_type"),
               "this metric is not supported; use EXPLICIT, EUC_2D, CEIL_2D, GEO, ATT, MAN_2D or MAX_2D");
    }
    if (has("edge_weight_section"))
      in_.fail(place_of("edge_weight_section"), "a matrix needs EDGE_WEIGHT_TYPE: EXPLICIT");
    const Entry& entry = section("node_coord_section", "NODE_COORD_SECTION");
    const std::size_t cities = has("dimension") ? dimension() : std::max<std::size_t>(entry.words.size() / 3, 1);
    if (cities > TspInstance::most_cities) in_.fail(entry.place, "there may be at most 256 cities");
    require_triples(entry, cities);
    TspDraft draft(in_, cities, 1);
    std::vector<TspPoint> points;
    std::set<std::string> numbers;
    for (std::size_t city = 0; city < cities; ++city) {
      const Word& number = entry.words[3 * city];
      draft.name(city, std::to_string(in_.number<std::int64_t>(number, "a city's number", 0, 999'999'999'999)));
      if (!numbers.insert(draft.name_of(city)).second) in_.fail(number.place, "city " + number.text + " appears twice");
      points.push_back(TspPoint::read(in_, entry.words[3 * city + 1], entry.words[3 * city + 2]));
    }
    const std::string distance = choice_of(in_, "distance", {"exact", "rounded"});
    if (name.empty() && distance.empty())
      in_.fail(top_,
               "with no EDGE_WEIGHT_TYPE the distances may be rounded or not; add one, or give --option "
               "distance=rounded or --option distance=exact");
    if (distance == "exact" && metric != tsp_metrics.begin())
      in_.fail(place_of("edge_weight_type"), "--option distance=exact is only for EUC_2D");
    if (distance == "exact")
      fill_plain_distances(in_, draft, points, false);
    else
      metric->fill(draft, points);
    return draft;
  }

  void add_windows(TspDraft& draft) const {
    const Entry& entry = entries_.at("time_window_section");
    require_triples(entry, draft.cities());
    for (std::size_t city = 0; city < draft.cities(); ++city) {
      const std::string& number = draft.name_of(city);
      if (entry.words[3 * city].text != number)
        in_.fail(entry.words[3 * city].place, "expected the window of city " + number);
      draft.set_window(city, entry.words[3 * city + 1], entry.words[3 * city + 2]);
    }
    if (has("depot_section") && value("depot_section") != draft.name_of(0)) {
      in_.fail(place_of("depot_section"), "the depot must be the first city");
    }
  }

  Reader& in_;
  Place top_;
  std::map<std::string, Entry> entries_;
};

}  // namespace wend::plugins
