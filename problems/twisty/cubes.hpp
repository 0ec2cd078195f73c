#pragma once

// The 2x2x2 and 3x3x3 cubes, worked out from their geometry: x points right, y up and z to the front.

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>
#include <wend/problem.hpp>

#include "problems/twisty/definition.hpp"

namespace wend::problems::twisty {

class CubeBuilder {
 public:
  /// Without edges it is the 2x2x2.
  static Definition build(bool has_edges) {
    CubeBuilder cube;
    cube.add_cubies("CORNERS", 3);
    if (has_edges) cube.add_cubies("EDGES", 2);
    for (const Face& face : faces) cube.made_.turns.push_back({{face.name}, cube.quarter_turn(face, 1, 1)});
    for (const Face& face : faces) {
      if (face.rotation != 0) cube.add_regrip({face.rotation}, face, -1, 1);
      if (!has_edges) continue;
      cube.add_regrip({face.name, 'w'}, face, 0, 1);
      cube.add_regrip({static_cast<char>(std::tolower(face.name))}, face, 0, 1);
      if (face.slice != 0) cube.add_regrip({face.slice}, face, 0, 0);
    }
    cube.made_.is_solved_any_way_up = true;
    return cube.made_;
  }

  /// The 3x3x3 that shows 54 `stickers`: the faces U R F D L B, each row by row. Throws if no cube has such pieces.
  static Arrangement position_of(std::string_view stickers) {
    std::string centres;
    for (std::size_t face = 0; face < faces.size(); ++face) {
      const char colour = stickers[9 * face + 4];
      if (centres.find(colour) != std::string::npos)
        throw Error(std::string("two centres are ") + colour + ", so these are not the stickers of a cube");
      if (const auto count = std::ranges::count(stickers, colour); count != 9)
        throw Error("a cube has 9 stickers of each colour, and this one has " + std::to_string(count) + " of " +
                    colour);
      centres += colour;
    }
    CubeBuilder cube;
    cube.add_cubies("CORNERS", 3);
    cube.add_cubies("EDGES", 2);
    Arrangement position;
    for (const Point& at : cube.cubies_) {
      std::string shown, place;
      for (const std::size_t face : faces_of(at)) {
        shown += stickers[9 * face + index_on(faces[face], at)];
        place += faces[face].name;
      }
      const std::optional<Content> piece = cube.piece_showing(shown, centres);
      const std::string named = (shown.size() == 3 ? "the corner at " : "the edge at ") + place + " shows " + shown;
      if (!piece) throw Error(named + ", which no piece does; the order of the faces is U R F D L B");
      const auto others = position.begin() + (shown.size() == 3 ? 0 : corners);
      if (std::ranges::count(others, position.end(), piece->piece, &Content::piece) > 0)
        throw Error(named + ", and so does another");
      position.push_back(*piece);
    }
    return position;
  }

 private:
  static constexpr std::ptrdiff_t corners = 8;
  using Point = std::array<int, 3>;
  static constexpr std::size_t x = 0, y = 1, z = 2;
  struct Face {
    char name;
    std::size_t axis;
    int side;
    char rotation, slice;  ///< Those that turn the same way.
  };
  static constexpr std::array<Face, 6> faces{{{'U', y, 1, 'y', 0},
                                              {'R', x, 1, 'x', 0},
                                              {'F', z, 1, 'z', 'S'},
                                              {'D', y, -1, 0, 'E'},
                                              {'L', x, -1, 0, 'M'},
                                              {'B', z, -1, 0, 0}}};

  /// From the top layer down, in each from the back to the front, and then from left to right.
  void add_cubies(const char* name, int stickers) {
    const std::size_t first = cubies_.size();
    for (int i = 0; i < 27; ++i) {
      const Point at{i % 3 - 1, 1 - i / 9, i / 3 % 3 - 1};
      if (std::ranges::count(at, 0) == 3 - stickers) cubies_.push_back(at);
    }
    made_.add_set(name, cubies_.size() - first, stickers);
    for (std::size_t piece = 0; piece < cubies_.size() - first; ++piece) {
      made_.sets.back().kinds.push_back({static_cast<int>(piece) + 1, true});
      made_.solved.push_back({static_cast<std::uint16_t>(piece), 0});
    }
  }

  /// The axes that a cubie's stickers face along, clockwise from the one by which its twist is told.
  static std::vector<std::size_t> stickers_of(const Point& at) {
    const int handedness = at[x] * at[y] * at[z];
    if (handedness != 0) return handedness > 0 ? std::vector{y, x, z} : std::vector{y, z, x};
    if (at[y] == 0) return {z, x};
    return {y, at[x] == 0 ? z : x};
  }

  /// The faces that those stickers are on.
  static std::vector<std::size_t> faces_of(const Point& at) {
    std::vector<std::size_t> found;
    for (const std::size_t axis : stickers_of(at))
      for (std::size_t face = 0; face < faces.size(); ++face)
        if (faces[face].axis == axis && faces[face].side == at[axis]) found.push_back(face);
    return found;
  }

  /// Row by row, as the face lies in the usual net: U above F, D below it, and L F R B in a row.
  static std::size_t index_on(const Face& face, const Point& at) {
    const int down = face.axis == y ? face.side * at[z] : -at[y];
    const int right = face.axis == y ? at[x] : face.axis == z ? face.side * at[x] : -face.side * at[z];
    const int index = 3 * down + right + 4;
    return static_cast<std::size_t>(index);
  }

  std::optional<Content> piece_showing(std::string shown, const std::string& centres) const {
    for (std::size_t twist = 0; twist < shown.size(); ++twist) {
      for (std::size_t home = 0; home < cubies_.size(); ++home) {
        std::string own;
        for (const std::size_t face : faces_of(cubies_[home])) own += centres[face];
        if (own == shown) return Content{made_.solved[home].piece, static_cast<std::uint8_t>(twist)};
      }
      std::ranges::rotate(shown, shown.begin() + 1);
    }
    return std::nullopt;
  }

  /// Clockwise, of the layers from `inner` to `outer`, where the face itself is 1.
  Arrangement quarter_turn(const Face& face, int inner, int outer) const {
    const std::size_t u = (face.axis + 1) % 3, v = (face.axis + 2) % 3;
    Arrangement turn = made_.no_turn();
    for (std::size_t slot = 0; slot < cubies_.size(); ++slot) {
      const Point from = cubies_[slot];
      if (const int layer = from[face.axis] * face.side; layer < inner || layer > outer) continue;
      Point to = from;
      to[u] = face.side * from[v];
      to[v] = -face.side * from[u];
      const std::size_t faced = stickers_of(from)[0];
      const std::vector<std::size_t> stickers = stickers_of(to);
      const auto twist = std::ranges::find(stickers, faced == u ? v : faced == v ? u : faced) - stickers.begin();
      const auto target = static_cast<std::size_t>(std::ranges::find(cubies_, to) - cubies_.begin());
      turn[target] = {static_cast<std::uint16_t>(slot), static_cast<std::uint8_t>(twist)};
    }
    return turn;
  }

  /// A turn that moves the centres.
  void add_regrip(std::string name, const Face& face, int inner, int outer) {
    made_.turns.push_back({std::move(name), quarter_turn(face, inner, outer), quarter_turn(face, -1, 1)});
  }

  Definition made_;
  std::vector<Point> cubies_;
};

}  // namespace wend::problems::twisty
