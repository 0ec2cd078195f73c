#include <wend/plugin.hpp>

#include "problems/grid_map.hpp"

namespace {

using wend::problems::Terrain;
using SharedTerrain = std::shared_ptr<const Terrain>;

constexpr std::string_view symbols = ".GS@OTW#";

/// The map that the last query used, kept for the next. A map given inline has no file.
struct LastMap {
  std::string file;
  SharedTerrain terrain;
};

std::vector<wend::Word> next_words(wend::Reader& in) { return in.peek_line().value_or(wend::Line{}).words(); }

bool next_is(wend::Reader& in, std::string_view keyword) {
  const auto words = next_words(in);
  return !words.empty() && words[0].text == keyword;
}

bool next_is_row(wend::Reader& in) {
  const auto words = next_words(in);
  return words.size() == 1 && symbols.find(words[0].text[0]) != symbols.npos;
}

/// The rows of a map, with or without the four lines that head a .map file.
SharedTerrain read_map(wend::Reader& in) {
  std::size_t height = 0, width = 0;
  for (; next_is(in, "type") || next_is(in, "height") || next_is(in, "width") || next_is(in, "map"); in.line()) {
    const auto words = next_words(in);
    if (words[0].text == "height") height = in.number(words.back(), "height", 1, Terrain::max_side);
    if (words[0].text == "width") width = in.number(words.back(), "width", 1, Terrain::max_side);
  }
  std::vector<wend::Word> lines;
  for (; height ? lines.size() < height && next_words(in).size() == 1 : next_is_row(in); in.line())
    lines.push_back(next_words(in)[0]);
  if (lines.empty() || lines.size() < height)
    in.fail(in.place(), "the map ends after " + std::to_string(lines.size()) + " rows");
  if (!width) width = lines[0].text.size();

  std::vector<std::string> rows;
  for (auto& [text, place] : lines) {
    if (const auto at = text.find_first_not_of(symbols); at != text.npos)
      in.fail({place.line, place.column + at}, "this is not a cell; '.GS' are open and '@OTW#' are blocked");
    if (text.size() != width)
      in.fail(place, "this row has " + std::to_string(text.size()) + " cells, not " + std::to_string(width));
    rows.push_back(std::move(text));
  }
  return std::make_shared<const Terrain>(std::move(rows));
}

/// The map that a scenario names: beside the scenario, or else in the folder that it gives.
SharedTerrain open_map(wend::Reader& in, const wend::Word& name) {
  SharedTerrain terrain;
  const auto read = [&](wend::Reader& file) { terrain = read_map(file); };
  const std::string beside = in.beside(name.text.substr(name.text.find_last_of("/\\") + 1));
  if (!in.open(beside, read) && !in.open(in.beside(name.text), read))
    in.fail(name.place, "cannot find the map " + beside);
  return terrain;
}

struct GridMap : wend::problems::GridMap {
  using wend::problems::GridMap::GridMap;

  static constexpr auto input_help =
      "A Moving AI .scen file with its .map beside it; or the rows of a map ('.' open, '@' blocked) and then a line\n"
      "'x1 y1 x2 y2' for each query, counted from 0. Steps go in eight directions and cut no corner.";
  static constexpr auto example = "........\n..@@@@..\n.....@..\n..@..@..\n..@.....\n0 4 7 1";

  auto fields() const {
    return wend::fields(wend::field(&State::y, 0, terrain().height() - 1).named("y"),
                        wend::field(&State::x, 0, terrain().width() - 1).named("x"));
  }

  static GridMap read(wend::Reader& in) {
    LastMap& last = in.kept<LastMap>();
    if (next_is(in, "version")) in.line();
    if (next_is(in, "type") || next_is_row(in)) {
      last = {};
      last.terrain = read_map(in);
    }
    while (in.peek_line() && next_words(in).empty()) in.line();
    const auto line = in.line();
    if (!line) in.fail(in.place(), "no query follows; give 'x1 y1 x2 y2' after a map, or a .scen file");

    // A scenario's line: bucket, map, width, height, the query, and an answer that is not used.
    const std::vector<wend::Word> words = line->words(line->text.find('\t') != line->text.npos ? "\t" : " ,");
    const bool from_scenario = words.size() == 8 || words.size() == 9;
    if (!from_scenario && words.size() != 4) in.fail(line->place, "expected 'x1 y1 x2 y2' or a line of a .scen file");
    const auto number = [&](int i, std::string_view name) {
      return in.number(words[from_scenario ? 4 + i : i], name, 0, Terrain::max_side);
    };
    const State from{number(0, "x1"), number(1, "y1")}, to{number(2, "x2"), number(3, "y2")};
    if (from_scenario) {
      if (last.file != words[1].text) last = {words[1].text, open_map(in, words[1])};
      if (number(-2, "width") != last.terrain->width() || number(-1, "height") != last.terrain->height())
        in.fail(words[2].place, "this is not the size of " + last.file + "; scaled scenarios are not supported");
    }
    if (!last.terrain) in.fail(line->place, "there is no map for this query");
    try {
      return GridMap(last.terrain, from, to);
    } catch (const wend::Error& error) {
      in.fail(line->place, error.what());
    }
  }

  std::string move_name(State s, Move move) const {
    const State next = apply(s, move);
    return std::to_string(next.x) + "," + std::to_string(next.y);
  }

  /// The part of the map round the walker, `*`. The goal is `X`.
  std::string print(State s) const {
    std::string picture = std::to_string(s.x) + "," + std::to_string(s.y);
    for (int y = std::max(s.y - 8, 0); y < std::min(s.y + 9, terrain().height()); ++y) {
      picture += '\n';
      for (int x = std::max(s.x - 24, 0); x < std::min(s.x + 25, terrain().width()); ++x)
        picture += x == s.x && y == s.y ? '*' : is_goal({x, y}) ? 'X' : terrain().rows()[y][x];
    }
    return picture;
  }
};

}  // namespace

WEND_PLUGIN(GridMap, "grid-map", "The shortest way across a map, in eight directions");
