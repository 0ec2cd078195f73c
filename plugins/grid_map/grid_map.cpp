#include <wend/plugin.hpp>

#include "text.hpp"

namespace {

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
    const auto [map, from, to, place] = wend::plugins::GridMapText(in).read_query();
    try {
      return GridMap(map, from, to);
    } catch (const wend::Error& error) {
      in.fail(place, error.what());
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
  wend::PictureCell picture_cell(State s) const { return {s.y, s.x, terrain().rows()}; }
};

}  // namespace

WEND_PLUGIN(GridMap, "grid-map", "The shortest way across a map, in eight directions");
