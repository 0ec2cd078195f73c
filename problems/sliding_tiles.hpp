#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <string>
#include <vector>
#include <wend/smaller_puzzles.hpp>

#include "sliding_tiles/few_tiles.hpp"

namespace wend::problems {

enum class TileGoal : std::uint8_t { blank_last, blank_first };

/// Slide tiles into the blank until they stand in order, on a board of up to `Capacity` cells.
template <std::size_t Capacity>
class SlidingTiles {
 public:
  using Cell = std::uint8_t;
  struct State {
    std::array<std::uint8_t, Capacity> tiles;  ///< Row by row; 0 is the blank.
    Cell blank;
  };
  struct Move {
    unsigned from, to;  ///< Whole words, which compilers keep in registers more readily than bytes.
  };
  static constexpr bool reversible = true;
  static constexpr auto heuristic_name = "manhattan";

  /// `tiles` holds each of 0 to `rows * columns - 1` once.
  SlidingTiles(int rows, int columns, const std::vector<int>& tiles, TileGoal goal = TileGoal::blank_last)
      : SlidingTiles(rows, columns, tiles, in_order(rows * columns, goal)) {}

  /// The goal is any board of the same tiles.
  SlidingTiles(int rows, int columns, const std::vector<int>& tiles, const std::vector<int>& goal)
      : rows_(rows), columns_(columns), start_(state_of(tiles)), goal_(state_of(goal)) {
    for (int cell = 0; cell < cells(); ++cell) {
      row_of_[cell] = static_cast<Cell>(cell / columns);
      column_of_[cell] = static_cast<Cell>(cell % columns);
    }
    for (int cell = 0; cell < cells(); ++cell) {
      for (int other = 0; other < cells(); ++other) {
        const int steps = steps_between(cell, other);
        if (steps == 1)
          exits_[cell] |= other == cell - columns ? 1 : other == cell + columns ? 8 : other < cell ? 2 : 4;
        if (other != goal_.blank) from_home_[goal_.tiles[other]][cell] = static_cast<std::uint8_t>(steps);
      }
    }
  }

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  int cells() const { return rows_ * columns_; }

  State start() const { return start_; }
  std::array<State, 1> goals() const { return {goal_}; }
  bool is_goal(const State& s) const { return s.tiles == goal_.tiles; }

  std::string shared_rules() const {
    std::string rules = std::to_string(rows_) + "x" + std::to_string(columns_);
    if (has_goal(TileGoal::blank_last)) return rules;
    if (has_goal(TileGoal::blank_first)) return rules + "-blank-first";
    for (int cell = 0; cell < cells(); ++cell) rules += "-" + std::to_string(goal_.tiles[cell]);
    return rules;
  }

  void moves(const State& s, auto emit) const {
    const unsigned blank = s.blank, exits = exits_[blank], columns = static_cast<unsigned>(columns_);
    emit(Move{blank - columns, blank}, (exits & 1) != 0);
    emit(Move{blank - 1, blank}, (exits & 2) != 0);
    emit(Move{blank + 1, blank}, (exits & 4) != 0);
    emit(Move{blank + columns, blank}, (exits & 8) != 0);
  }
  void apply(State& s, Move move) const {
    s.tiles[move.to] = s.tiles[move.from];
    s.tiles[move.from] = 0;
    s.blank = static_cast<Cell>(move.from);
  }
  bool undoes(Move later, Move earlier) const { return later.from == earlier.to; }

  int heuristic(const State& s) const {
    int sum = 0;
    for (int cell = 0; cell < cells(); ++cell) sum += from_home_[s.tiles[cell]][cell];
    return sum;
  }
  int heuristic_between(const State& from, const State& to) const {
    std::array<Cell, Capacity> place{};
    for (int cell = 0; cell < cells(); ++cell) place[to.tiles[cell]] = static_cast<Cell>(cell);
    int sum = 0;
    for (int cell = 0; cell < cells(); ++cell)
      sum += cell == from.blank ? 0 : steps_between(cell, place[from.tiles[cell]]);
    return sum;
  }
  int heuristic_change(const State& s, Move move) const {
    const auto& from_home = from_home_[s.tiles[move.from]];
    return from_home[move.to] - from_home[move.from];
  }

  std::optional<std::string> unsolvable() const {
    if (can_reach(goal_)) return std::nullopt;
    if (rows_ == 1 || columns_ == 1) return "tiles in a single line cannot pass each other";
    const bool is_last = has_goal(TileGoal::blank_last);
    std::string reason = "the board's parity differs from the goal's";
    if (can_reach(goal_state(is_last ? TileGoal::blank_first : TileGoal::blank_last)))
      reason += is_last ? "; it can reach the other goal, with --option goal=blank-first"
                        : "; it can reach the other goal, with --option goal=blank-last";
    return reason;
  }

 private:
  int steps_between(int a, int b) const {
    return std::abs(row_of_[a] - row_of_[b]) + std::abs(column_of_[a] - column_of_[b]);
  }

  State state_of(const std::vector<int>& tiles) const {
    if (tiles.size() > Capacity || static_cast<int>(tiles.size()) != cells())
      throw Error("the tiles do not fit the board");
    State state{};
    for (std::size_t cell = 0; cell < Capacity; ++cell)
      state.tiles[cell] = static_cast<std::uint8_t>(cell < tiles.size() ? tiles[cell] : 0);
    state.blank = static_cast<Cell>(std::find(tiles.begin(), tiles.end(), 0) - tiles.begin());
    return state;
  }

  static std::vector<int> in_order(int count, TileGoal kind) {
    std::vector<int> tiles(static_cast<std::size_t>(count));
    std::iota(tiles.begin(), tiles.end(), 0);
    if (kind == TileGoal::blank_last) std::rotate(tiles.begin(), tiles.begin() + 1, tiles.end());
    return tiles;
  }

  State goal_state(TileGoal kind) const { return state_of(in_order(cells(), kind)); }
  bool has_goal(TileGoal kind) const { return is_goal(goal_state(kind)); }

  /// A sideways slide keeps the order of the tiles, and one up or down carries a tile past `columns - 1` others.
  bool can_reach(const State& goal) const {
    std::array<int, Capacity> home{};
    for (int cell = 0; cell < cells(); ++cell) home[goal.tiles[cell]] = cell;
    int inversions = 0;
    for (int i = 0; i < cells(); ++i)
      for (int j = i + 1; j < cells(); ++j)
        inversions += i != start_.blank && j != start_.blank && home[start_.tiles[j]] < home[start_.tiles[i]] ? 1 : 0;
    if (rows_ == 1 || columns_ == 1) return inversions == 0;
    return (inversions + (columns_ - 1) * (start_.blank / columns_ + goal.blank / columns_)) % 2 == 0;
  }

  int rows_, columns_;
  State start_, goal_;
  std::array<std::uint8_t, Capacity> exits_{};  // A bit for each neighbour: above, left, right, below.
  std::array<std::array<std::uint8_t, Capacity>, Capacity> from_home_{};
  std::array<Cell, Capacity> row_of_{}, column_of_{};
};

/// The same with additive pattern databases, which pay on boards of up to about 30 cells.
template <std::size_t Capacity>
class PatternedTiles : public SlidingTiles<Capacity> {
  using Base = SlidingTiles<Capacity>;
  static_assert(Capacity <= FewTiles::most_cells);

 public:
  using Base::Base;
  using typename Base::Cell;
  using typename Base::Move;
  using typename Base::State;

  void smaller_puzzles(SmallerPuzzles<State>& all) const {
    constexpr std::uint64_t most_patience = 100'000'000;
    std::size_t size = std::clamp<std::size_t>(static_cast<std::size_t>(this->cells()) / 2, 1, FewTiles::most);
    while (size > 1 && entries(size) > all.room()) --size;
    all.worth_after(std::min(entries(size) / 2, most_patience));
    const State goal = this->goals()[0];
    all.add_patterns(*this, patterns_of(size), [&](const std::vector<int>& group) {
      std::vector<int> homes;
      for (const int tile : group) homes.push_back(place(goal, tile));
      return FewTiles(this->rows(), this->columns(), homes, goal.blank);
    });
  }

  int place(const State& s, int tile) const {
    if (tile == 0) return s.blank;
    // A sum has no branch to mispredict, and compiles to vector instructions.
    Cell found = 0;
    for (Cell cell = 0; cell < Capacity; ++cell) found += s.tiles[cell] == static_cast<Cell>(tile) ? cell : Cell{0};
    return found;
  }
  Shift shift(const State& s, Move move) const {
    return {s.tiles[move.from], static_cast<int>(move.from), static_cast<int>(move.to)};
  }

 private:
  // Tiles that are close in the goal share a table. They are taken by columns, and last those of the blank's row; but
  // six at a time on the 5x5 board they make Korf and Felner's blocks.
  //   _ c c c      _ a a b b
  //   a a b b      a a a b b
  //   a a b b      c c a b b
  //   a a b b      c c d d d
  //                c c d d d
  std::vector<std::vector<int>> groups_of(std::size_t size) const {
    const int rows = this->rows(), columns = this->columns(), cells = this->cells();
    const State goal = this->goals()[0];
    std::vector<int> order;
    for (int column = 0; column < columns; ++column)
      for (int row = 0; row < rows; ++row)
        if (row != goal.blank / columns) order.push_back(row * columns + column);
    for (int column = 0; column < columns; ++column)
      if (column != goal.blank % columns) order.push_back(goal.blank / columns * columns + column);
    if (rows == 5 && columns == 5 && size == 6 && goal.blank % (cells - 1) == 0) {
      order = {1, 2, 5, 6, 7, 12, 3, 4, 8, 9, 13, 14, 10, 11, 15, 16, 20, 21, 17, 18, 19, 22, 23, 24};
      for (int& cell : order) cell = goal.blank == 0 ? cell : cells - 1 - cell;
    }
    std::vector<std::vector<int>> groups(1);
    for (const int cell : order) {
      if (groups.back().size() == size) groups.emplace_back();
      groups.back().push_back(goal.tiles[cell]);
    }
    return groups;
  }

  std::uint64_t entries(std::size_t size) const {
    const auto cells = static_cast<std::size_t>(this->cells());
    std::uint64_t total = 0;
    for (std::size_t first = 1; first < cells; first += size) {
      std::uint64_t placements = 1;
      for (std::size_t tile = first; tile < std::min(first + size, cells); ++tile) placements *= cells;
      total += placements;
    }
    return total;
  }

  Patterns patterns_of(std::size_t size) const {
    const int rows = this->rows(), columns = this->columns(), cells = this->cells();
    const State goal = this->goals()[0];
    Patterns all{.name = "tiles-" + this->shared_rules(), .places = cells, .groups = groups_of(size)};
    // The mirror must leave the blank's home where it is.
    if (rows != columns || goal.blank / columns != goal.blank % columns) return all;
    all.mirror_pieces.resize(static_cast<std::size_t>(cells));
    for (int cell = 0; cell < cells; ++cell) {
      all.mirror_places.push_back(cell % columns * columns + cell / columns);
      all.mirror_pieces[goal.tiles[cell]] = goal.tiles[all.mirror_places.back()];
    }
    return all;
  }
};

}  // namespace wend::problems
