#pragma once

// The board that `--option goal` asks for.

#include <numeric>
#include <utility>

#include "text.hpp"

namespace wend::plugins {

/// The tiles clockwise from the top left and inwards, with the blank last.
inline std::vector<int> spiral_of_tiles(int rows, int columns) {
  std::vector<int> tiles(static_cast<std::size_t>(rows * columns));
  const auto at = [&](int row, int column) -> int& { return tiles[static_cast<std::size_t>(row * columns + column)]; };
  const auto is_free = [&](int row, int column) {
    return row >= 0 && row < rows && column >= 0 && column < columns && at(row, column) == 0;
  };
  for (int tile = 1, row = 0, column = 0, down = 0, right = 1; tile < rows * columns; ++tile) {
    at(row, column) = tile;
    if (!is_free(row + down, column + right)) down = std::exchange(right, -down);
    row += down;
    column += right;
  }
  return tiles;
}

class TileGoalText {
 public:
  TileGoalText(Reader& in, const TilesText& board)
      : in_(in), board_(board), text_(in.option("goal").value_or("blank-last")) {}

  /// Row by row; the blank is 0.
  std::vector<int> tiles() const {
    if (text_ == "spiral" || text_ == "snail") return spiral_of_tiles(board_.rows, board_.columns);
    std::vector<int> ordered(board_.tiles.size());
    std::iota(ordered.begin(), ordered.end(), 0);
    if (text_ == "blank-last") std::rotate(ordered.begin(), ordered.begin() + 1, ordered.end());
    if (text_ == "blank-last" || text_ == "blank-first") return ordered;

    std::optional<TilesText> goal;
    const auto read = [&](Reader& written) { goal.emplace(written, board_.columns); };
    try {
      if (!in_.open(text_, read)) {
        require_board();
        std::string rows = text_;
        std::ranges::replace(rows, '/', '\n');
        in_.open_text("--option goal", rows, read);
      }
    } catch (const InputError&) {
      in_.expect_one_instance();  // the others would fail in the same way
      throw;
    }
    if (goal->rows != board_.rows || goal->columns != board_.columns) {
      in_.commit();
      in_.fail(in_.place(), "this board is " + board_.shape() + ", but the goal is " + goal->shape());
    }
    return goal->tiles;
  }

 private:
  void require_board() const {
    if (text_.find_first_of("0123456789") != std::string::npos) return;
    const std::string meant = likely_meant(text_, {"blank-last", "blank-first", "spiral", "snail"});
    throw InputError(
        "--option goal: '" + text_ + "' is not a goal; " +
        (meant.empty() ? "use blank-last, blank-first, spiral, a board or a file" : "did you mean '" + meant + "'?"));
  }

  Reader& in_;
  const TilesText& board_;
  std::string text_;
};

}  // namespace wend::plugins
