#pragma once

// Reads Moving AI maps and scenarios, and maps with their queries in one text.

#include <algorithm>
#include <array>
#include <memory>

#include "../text/words.hpp"
#include "problems/grid_map.hpp"

namespace wend::plugins {

class GridMapText {
 public:
  using Terrain = problems::Terrain;
  using SharedTerrain = std::shared_ptr<const Terrain>;

  struct Query {
    SharedTerrain terrain;
    problems::GridMap::State from, to;
    Place place;
  };

  explicit GridMapText(Reader& in) : in_(in), last_(in.kept<LastMap>()) {}

  /// The next query, after the map that stands above it, if one does.
  Query read_query() {
    if (keyword(in_) == "version") {
      in_.line();
      in_.skip();
    }
    if (at_map()) {
      read_inline_map();
      while (is_comment(in_.peek_line())) in_.line();
    }
    std::optional<Line> line = next_filled_line();
    if (line && take_header(*line)) line = next_filled_line();
    if (!line) in_.fail(in_.place(), "no query follows; give 'x1 y1 x2 y2' after a map, or a .scen file");

    // A scenario's line: bucket, map, width, height, the query, and an answer that is not used.
    std::vector<Word> words = line->words("\t");  // the map's name may hold spaces
    if (words.size() < 8) words = query_words(*line);
    if (words.size() >= 8 && words[0].text.find_first_not_of("0123456789") == std::string::npos) {
      require_at_most(words, 9);
      if (words.size() == 9) in_.number(words[8], "the length", -1, 1e18);
      use_map(words[1], words[2], words[3]);
      words = {words.begin() + 4, words.begin() + 8};
    } else if (words.size() == 8 && line->text.find('=') != std::string::npos) {
      words = {labelled(words, "x1"), labelled(words, "y1"), labelled(words, "x2"), labelled(words, "y2")};
    } else if (words.size() == 4) {
      words = {words[last_.columns[0]], words[last_.columns[1]], words[last_.columns[2]], words[last_.columns[3]]};
    }
    if (words.size() < 4) in_.fail(line->place, "expected 'x1 y1 x2 y2' or a line of a .scen file");
    require_at_most(words, 4);
    if (!last_.terrain) in_.fail(line->place, "there is no map for this query");
    const int right = last_.terrain->width() - 1, bottom = last_.terrain->height() - 1;
    return {last_.terrain,
            {in_.number(words[0], "x1", 0, right), in_.number(words[1], "y1", 0, bottom)},
            {in_.number(words[2], "x2", 0, right), in_.number(words[3], "y2", 0, bottom)},
            words[0].place};
  }

 private:
  static constexpr std::string_view symbols = ".GS@OTW#";

  /// The map that the last query used, kept for the next. A map given inline has no file.
  struct LastMap {
    std::string file;
    SharedTerrain terrain;
    std::array<std::size_t, 4> columns{0, 1, 2, 3};  // of x1, y1, x2 and y2
  };

  /// Below a map, where no row can stand.
  static bool is_comment(std::optional<Line> line) {
    if (line) drop_comment(*line);
    return line && line->text.empty();
  }

  /// The first word of a line that heads a file, such as `height 49`.
  static std::string keyword(Reader& in) {
    const Line line = in.peek_line().value_or(Line{});
    const std::vector<Word> words = line.words(" \t,;");
    if (words.empty()) return "";
    const std::string first = lowered(words[0].text);
    const bool with_value = first == "version" || first == "type" || first == "height" || first == "width";
    return (with_value && words.size() == 2) || (first == "map" && words.size() == 1) ? first : "";
  }

  /// A header, a list, or a line that is mostly cells.
  bool at_map() {
    if (!keyword(in_).empty()) return true;
    const std::string text = in_.peek_line().value_or(Line{}).text;
    const auto cells = std::ranges::count_if(text, [](char c) { return symbols.find(c) != symbols.npos; });
    const bool listed = text.find('[') != text.npos && text.find_first_of("0123456789") == text.npos;
    return listed || (cells > 0 && 2 * cells >= std::ssize(text) - std::ranges::count(text, ' '));
  }

  /// The rows of a map, with or without the four lines that head a .map file.
  static SharedTerrain read_map(Reader& in) {
    int height = 0, width = 0;
    for (std::string word; !(word = keyword(in)).empty();) {
      const Word value = in.line()->words(" \t,;").back();
      if (word == "height") height = in.number(value, "height", 1, Terrain::max_side);
      if (word == "width") width = in.number(value, "width", 1, Terrain::max_side);
    }
    Grid rows = in.grid("map", symbols, static_cast<std::size_t>(height));
    if (width != 0 && rows.width() != width) {
      in.fail(rows.place(0, 0),
              "this row has " + std::to_string(rows.width()) + " cells, not " + std::to_string(width));
    }
    return std::make_shared<const Terrain>(std::move(rows), [&in] { in.poll(); });
  }

  void read_inline_map() {
    in_.commit();
    last_ = {};
    try {
      SharedTerrain terrain = read_map(in_);
      if (in_.peek_line()) last_.terrain = std::move(terrain);  // not when one row is tried alone, after an error
    } catch (const Error&) {
      next_filled_line();  // the map and its first query are one instance
      throw;
    }
  }

  /// Where to look for a scenario's map, in order: beside the scenario; then by its whole name from the scenario's
  /// folder, from the current one, and from those above the scenario's.
  std::vector<std::string> paths_of_map(std::string name) const {
    std::ranges::replace(name, '\\', '/');
    const std::string base = name.substr(name.rfind('/') + 1);
    std::vector<std::string> paths{in_.beside(base), in_.beside(name), name};
    if (name == base || name.starts_with('/') || in_.path().empty()) return paths;
    const std::string folder = in_.path().substr(0, in_.path().rfind('/') + 1);
    for (const char* const up : {"../", "../../", "../../../"}) paths.push_back(folder + up + name);
    return paths;
  }

  static std::vector<Word> query_words(Line line) {
    drop_comment(line);
    return line.words(" \t,;\"'()[]=");
  }

  /// A line with the four names of a query, in the order of the columns below it.
  bool take_header(const Line& line) {
    const std::vector<Word> words = query_words(line);
    std::array<std::size_t, 4> columns{};
    for (std::size_t value = 0; const char* const name : {"x1", "y1", "x2", "y2"}) {
      const auto found = std::ranges::find_if(words, [&](const Word& word) { return lowered(word.text) == name; });
      if (words.size() != 4 || found == words.end()) return false;
      columns[value++] = static_cast<std::size_t>(found - words.begin());
    }
    last_.columns = columns;
    return true;
  }

  void use_map(const Word& name, const Word& width, const Word& height) {
    const int columns = in_.number(width, "width", 1, Terrain::max_side),
              rows = in_.number(height, "height", 1, Terrain::max_side);
    if (last_.file != name.text) {
      const auto read = [&](Reader& file) {
        SharedTerrain terrain = read_map(file);
        while (const auto line = file.line()) {
          if (!line->text.empty()) file.fail(line->place, "unexpected text after the map's last row");
        }
        last_ = {name.text, std::move(terrain)};
      };
      const std::vector<std::string> paths = paths_of_map(name.text);
      if (std::ranges::none_of(paths, [&](const std::string& path) { return in_.open(path, read); }))
        in_.fail(name.place, "cannot find the map " + paths[0]);
    }
    if (columns != last_.terrain->width() || rows != last_.terrain->height()) {
      in_.fail(width.place, "this is not the size of " + last_.file + "; scaled scenarios are not supported");
    }
  }

  std::optional<Line> next_filled_line() {
    std::optional<Line> line = in_.line();
    while (line && line->text.empty()) line = in_.line();
    return line;
  }

  Word labelled(const std::vector<Word>& words, const std::string& name) const {
    for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
      if (lowered(words[i].text) == name) return words[i + 1];
    }
    in_.fail(words[0].place, name + " is missing");
  }

  void require_at_most(const std::vector<Word>& words, std::size_t count) const {
    if (words.size() > count) in_.fail(words[count].place, "unexpected '" + words[count].text + "' after the query");
  }

  Reader& in_;
  LastMap& last_;
};

}  // namespace wend::plugins
