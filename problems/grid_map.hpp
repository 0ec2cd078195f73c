#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <memory>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include <wend/problem.hpp>

namespace wend::problems {

/// A map of open and blocked cells, with the steps that leave each one. Any number of queries may share it.
class Terrain {
 public:
  static constexpr int max_side = 32767;
  /// The four straight directions, then the four diagonals.
  static constexpr std::array<int, 8> dx = {1, 0, -1, 0, 1, -1, -1, 1}, dy = {0, 1, 0, -1, 1, 1, -1, -1};

  /// `.`, `G` and `S` are land, `W` is water, and all else is blocked. No step goes between land and water.
  /// Throws wend::Error unless the rows make a rectangle.
  /// `poll` is called every few milliseconds on a large map, and may throw to stop the work.
  explicit Terrain(std::vector<std::string> rows, const std::function<void()>& poll = {}) : rows_(std::move(rows)) {
    if (rows_.empty() || rows_.size() > max_side || rows_[0].empty() || rows_[0].size() > max_side)
      throw Error("a map has from 1 to " + std::to_string(max_side) + " rows and columns");
    width_ = int(rows_[0].size());
    for (const std::string& row : rows_)
      if (row.size() != rows_[0].size()) throw Error("the rows of a map must be equally long");
    exits_.reserve(rows_.size() * rows_[0].size());
    for (int y = 0; y < height(); ++y) {
      for (int x = 0; x < width(); ++x) {
        exits_.push_back(find_exits(x, y));
        if (exits_.size() % cells_between_polls == 0 && poll) poll();
      }
    }
  }

  int width() const { return width_; }
  int height() const { return int(rows_.size()); }
  const std::vector<std::string>& rows() const { return rows_; }
  bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width() && y < height(); }
  bool is_open(int x, int y) const { return ground(x, y) != Ground::blocked; }

  /// A bit for each direction in which a step is legal.
  unsigned exits(int x, int y) const { return exits_[y * width_ + x]; }

 private:
  static constexpr std::size_t cells_between_polls = 1 << 18;
  enum class Ground : std::uint8_t { blocked, land, water };

  Ground ground(int x, int y) const {
    const char cell = contains(x, y) ? rows_[y][x] : '@';
    return cell == '.' || cell == 'G' || cell == 'S' ? Ground::land : cell == 'W' ? Ground::water : Ground::blocked;
  }

  std::uint8_t find_exits(int x, int y) const {
    const Ground own = ground(x, y);
    if (own == Ground::blocked) return 0;
    const auto leads_on = [&](int d) { return unsigned{ground(x + dx[d], y + dy[d]) == own} << d; };
    unsigned found = 0;
    for (int d = 0; d < 4; ++d) found |= leads_on(d);
    // A diagonal cuts no corner: it needs the straight steps on both its sides.
    for (int d = 0; d < 4; ++d)
      if (found >> d & found >> (d + 1) % 4 & 1) found |= leads_on(4 + d);
    return std::uint8_t(found);
  }

  std::vector<std::string> rows_;
  int width_ = 0;
  std::vector<std::uint8_t> exits_;
};

/// The shortest way between two cells of a map, in eight directions. A diagonal step is √2 long.
class GridMap {
 public:
  /// From 0, with y downwards.
  struct State {
    int x, y;
  };
  /// An index into Terrain::dx and Terrain::dy.
  using Move = std::uint8_t;
  using Cost = double;
  static constexpr bool reversible = true;
  static constexpr auto heuristic_name = "octile";

  /// Throws wend::Error unless both ends are open cells.
  GridMap(std::shared_ptr<const Terrain> terrain, State from, State to)
      : terrain_(std::move(terrain)), from_(from), to_(to) {
    require_open("start", from);
    require_open("goal", to);
  }

  const Terrain& terrain() const { return *terrain_; }

  State start() const { return from_; }
  std::array<State, 1> goals() const { return {to_}; }
  bool is_goal(State s) const { return s.x == to_.x && s.y == to_.y; }

  void moves(State s, auto emit) const {
    for (unsigned rest = terrain_->exits(s.x, s.y); rest; rest &= rest - 1) emit(Move(std::countr_zero(rest)));
  }
  State apply(State s, Move move) const { return {s.x + Terrain::dx[move], s.y + Terrain::dy[move]}; }
  Cost cost(State, Move move) const { return lengths[move / 4]; }
  bool undoes(Move later, Move earlier) const { return later == (earlier ^ 2); }

  /// The length of the way if nothing were blocked.
  Cost heuristic(State s) const { return heuristic_between(s, to_); }
  Cost heuristic_between(State from, State to) const {
    const int across = std::abs(from.x - to.x), down = std::abs(from.y - to.y);
    return std::max(across, down) + (std::numbers::sqrt2 - 1) * std::min(across, down);
  }

 private:
  static constexpr std::array<Cost, 2> lengths = {1, std::numbers::sqrt2};

  void require_open(const std::string& role, State s) const {
    if (terrain_->is_open(s.x, s.y)) return;
    throw Error("the " + role + ", " + std::to_string(s.x) + "," + std::to_string(s.y) +
                (terrain_->contains(s.x, s.y) ? ", is a blocked cell" : ", is off the map"));
  }

  std::shared_ptr<const Terrain> terrain_;
  State from_, to_;
};

}  // namespace wend::problems
