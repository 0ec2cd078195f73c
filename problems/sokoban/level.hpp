#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <wend/problem.hpp>

namespace wend::problems {

/// A Sokoban level, checked and cut down to the smallest rectangle that holds all that matters.
///
/// Cells are numbered row after row. A row has one spare cell at its end, so that no step wraps round.
class SokobanLevel {
 public:
  static constexpr int max_width = 62;
  static constexpr std::size_t max_cells = 4096;
  static constexpr std::string_view symbols = "#@+$*. -_";

  std::vector<std::string> rows;
  std::vector<int> floor, boxes, goals;
  int player = 0, stride = 0, cells = 0;
  bool is_open = false;  ///< The player can reach the end of the rows, beyond which all is wall.

  /// Takes rows in XSB notation. Throws wend::Error if they are no level.
  explicit SokobanLevel(std::vector<std::string> xsb) : rows(std::move(xsb)) {
    const std::vector<Point> inside = cells_in_play();
    int right = 0;
    left_ = inside[0].second;
    top_ = inside[0].first;
    for (const auto& [y, x] : inside) {
      left_ = std::min(left_, x);
      right = std::max(right, x);
    }
    if (right - left_ >= max_width)
      throw Error("a level is at most " + std::to_string(max_width) + " cells wide between its walls");
    stride = right - left_ + 2;
    for (const auto& [y, x] : inside) {
      const int cell = (y - top_) * stride + x - left_;
      floor.push_back(cell);
      if (is_one_of(rows[y][x], "$*")) boxes.push_back(cell);
      if (is_one_of(rows[y][x], ".*+")) goals.push_back(cell);
      if (is_one_of(rows[y][x], "@+")) player = cell;
      rows[y][x] = is_one_of(rows[y][x], ".*+") ? '.' : ' ';
    }
    cells = floor.back() + 1;
    if (boxes.size() != goals.size())
      throw Error("boxes and goals must be equally many, and the level has " + std::to_string(boxes.size()) + " and " +
                  std::to_string(goals.size()));
  }

  /// The place of a cell in `picture`, a copy of `rows`. In `rows` the boxes and the player are rubbed out.
  char& symbol_at(std::vector<std::string>& picture, int cell) const {
    return picture[top_ + cell / stride][left_ + cell % stride];
  }

 private:
  using Point = std::pair<int, int>;  // Row, then column.

  static bool is_one_of(char symbol, std::string_view set) { return set.find(symbol) != set.npos; }

  static void add_cell(std::vector<Point>& found, int y, int x) {
    if (found.size() == max_cells) throw Error("a level has at most " + std::to_string(max_cells) + " cells");
    found.emplace_back(y, x);
  }

  std::vector<Point> find_all(std::string_view set) const {
    std::vector<Point> found;
    for (int y = 0; y < int(rows.size()); ++y)
      for (int x = 0; x < int(rows[y].size()); ++x)
        if (is_one_of(rows[y][x], set)) add_cell(found, y, x);
    return found;
  }

  /// In order: the player's room, and any box or goal outside it that keeps the level from being solved.
  std::vector<Point> cells_in_play() {
    for (const std::string& row : rows)
      if (const auto at = row.find_first_not_of(symbols); at != row.npos)
        throw Error(std::string("'") + row[at] + "' is not a cell; use '#', '@', '+', '$', '*', '.' or a space");
    std::vector<Point> found = find_all("@+");
    if (found.size() != 1) throw Error("a level has one player, '@' or '+', not " + std::to_string(found.size()));

    std::vector<std::string> unseen = rows;
    unseen[found[0].first][found[0].second] = '#';
    for (std::size_t i = 0; i < found.size(); ++i) {
      const auto [row, column] = found[i];
      for (const auto& [y, x] : {Point{row, column - 1}, {row, column + 1}, {row - 1, column}, {row + 1, column}}) {
        const bool outside = y < 0 || x < 0 || y >= int(rows.size()) || x >= int(rows[y].size());
        is_open = is_open || outside;
        if (!outside && std::exchange(unseen[y][x], '#') != '#') add_cell(found, y, x);
      }
    }
    for (const auto& [y, x] : find_all("$."))
      if (unseen[y][x] != '#') add_cell(found, y, x);
    std::sort(found.begin(), found.end());
    return found;
  }

  int left_ = 0, top_ = 0;
};

}  // namespace wend::problems
