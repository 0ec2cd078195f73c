#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <wend/problem.hpp>

#include "sokoban/cell_set.hpp"
#include "sokoban/level.hpp"
#include "sokoban/matching.hpp"

namespace wend::problems {

/// Sokoban in the fewest pushes: a move is a push, and the walk to it is free.
template <int MaxCells, int MaxBoxes>
class Sokoban {
 public:
  struct State {
    /// In rising order, then zeros.
    std::array<std::uint16_t, MaxBoxes> boxes;
    std::uint16_t player;
  };
  /// `direction` is an index into "LURD".
  struct Move {
    std::uint16_t box;
    std::uint8_t direction;
  };
  static constexpr auto heuristic_name = "matching";

  static bool fits(const SokobanLevel& level) { return level.cells <= MaxCells && level.boxes.size() <= MaxBoxes; }

  /// Throws wend::Error unless the level fits.
  explicit Sokoban(SokobanLevel level) : level_(std::move(level)), box_count_(int(level_.boxes.size())) {
    if (!fits(level_))
      throw Error("a level has at most " + std::to_string(MaxCells) + " cells and " + std::to_string(MaxBoxes) +
                  " boxes");
    for (const int cell : level_.floor) floor_.flip(cell);
    for (const int cell : level_.goals) goals_.flip(cell);
    pushes_.assign(std::size_t(level_.cells) * box_count_, unreachable);
    for (int goal = 0; goal < box_count_; ++goal) measure_pushes_to(goal);
  }

  const SokobanLevel& level() const { return level_; }

  State start() const {
    State s{{}, std::uint16_t(level_.player)};
    std::copy(level_.boxes.begin(), level_.boxes.end(), s.boxes.begin());
    return s;
  }
  bool is_goal(const State& s) const { return std::equal(level_.goals.begin(), level_.goals.end(), s.boxes.begin()); }

  void moves(const State& s, auto emit) const { pushes_onto(floor_, boxes_of(s), s.player, emit); }

  /// The pushes that neither strand a box where it can reach no goal nor freeze one off a goal.
  void branches(const State& s, auto emit) const {
    const Cells boxes = boxes_of(s);
    pushes_onto(live_, boxes, s.player, [&](Move move) {
      const Cells others = boxes - Cells::of(move.box), pushed = Cells::of(move.box + step(move.direction));
      if ((around(pushed) & others).empty() || (frozen(others | pushed) - goals_).empty()) emit(move);
    });
  }

  State apply(State s, Move move) const {
    const auto target = std::uint16_t(move.box + step(move.direction));
    int i = 0;
    while (s.boxes[i] != move.box) ++i;
    for (; i > 0 && s.boxes[i - 1] > target; --i) s.boxes[i] = s.boxes[i - 1];
    for (; i + 1 < box_count_ && s.boxes[i + 1] < target; ++i) s.boxes[i] = s.boxes[i + 1];
    s.boxes[i] = target;
    s.player = move.box;
    return s;
  }

  /// Puts the player on the first cell that it can walk to.
  State normalize(State s) const {
    s.player = std::uint16_t(room(s.player, floor_ - boxes_of(s)).first());
    return s;
  }

  /// The fewest pushes if each box had the level to itself and a goal of its own.
  int heuristic(const State& s) const {
    std::array<const std::uint16_t*, MaxBoxes> costs;
    for (int i = 0; i < box_count_; ++i) costs[i] = &pushes_[std::size_t(s.boxes[i]) * box_count_];
    const int total = cheapest_matching<MaxBoxes>(costs, box_count_);
    if (total < unreachable) return total;
    return dead_end<int>;
  }

  /// A shortest walk to the push in small letters, then the push as a capital: `ulR`.
  std::string lurd(const State& s, Move move) const {
    const Cells open = floor_ - boxes_of(s);
    std::vector<Cells> within{Cells::of(move.box - step(move.direction))};
    while (!within.back().contains(s.player)) within.push_back(within.back() | (around(within.back()) & open));
    std::string word;
    Cells player = Cells::of(s.player);
    for (within.pop_back(); !within.empty(); within.pop_back()) {
      int direction = 0;
      while ((player.moved(step(direction)) & within.back()).empty()) ++direction;
      player = player.moved(step(direction));
      word += walks[direction];
    }
    return word + shoves[move.direction];
  }

  /// The push that ends `word`, if every step of it is legal. The walk need not be a shortest one.
  std::optional<Move> from_lurd(const State& s, std::string_view word) const {
    if (word.empty() || shoves.find(word.back()) == shoves.npos) return std::nullopt;
    const Cells boxes = boxes_of(s), open = floor_ - boxes;
    Cells player = Cells::of(s.player);
    for (const char letter : word.substr(0, word.size() - 1)) {
      if (walks.find(letter) == walks.npos) return std::nullopt;
      player = player.moved(step(int(walks.find(letter)))) & open;
    }
    const auto direction = std::uint8_t(shoves.find(word.back()));
    const Cells box = player.moved(step(direction)) & boxes;
    if ((box.moved(step(direction)) & open).empty()) return std::nullopt;
    return Move{std::uint16_t(box.first()), direction};
  }

 private:
  using Cells = CellSet<(MaxCells + 63) / 64>;
  static constexpr std::string_view walks = "lurd", shoves = "LURD";
  static constexpr std::uint16_t unreachable = 0xFFFF;

  int step(int direction) const { return (direction & 1 ? level_.stride : 1) * (direction & 2 ? 1 : -1); }
  Cells around(const Cells& cells) const {
    return cells.moved(1) | cells.moved(-1) | cells.moved(level_.stride) | cells.moved(-level_.stride);
  }

  Cells boxes_of(const State& s) const {
    Cells boxes;
    for (int i = 0; i < box_count_; ++i) boxes.flip(s.boxes[i]);
    return boxes;
  }

  Cells room(int player, const Cells& open) const {
    for (Cells reached = Cells::of(player);;) {
      const Cells wider = reached | (around(reached) & open);
      if (wider == reached) return reached;
      reached = wider;
    }
  }

  void pushes_onto(const Cells& targets, const Cells& boxes, int player, auto emit) const {
    const Cells reached = room(player, floor_ - boxes), vacant = targets - boxes;
    for (std::uint8_t direction = 0; direction < 4; ++direction)
      (boxes & reached.moved(step(direction)) & vacant.moved(-step(direction))).for_each([&](int box) {
        emit(Move{std::uint16_t(box), direction});
      });
  }

  /// The boxes that can never move: what is left after lifting out, again and again, all that have room to.
  Cells frozen(Cells boxes) const {
    for (;;) {
      const Cells open = floor_ - boxes;
      Cells loose;
      for (const int axis : {1, level_.stride})
        loose = loose | (open.moved(axis) & open.moved(-axis) & (live_.moved(axis) | live_.moved(-axis)));
      if ((boxes & loose).empty()) return boxes;
      boxes = boxes - loose;
    }
  }

  /// Floods outwards from a goal by pulls, each of which needs floor for the box and for the player beyond it.
  void measure_pushes_to(int goal) {
    Cells edge = Cells::of(level_.goals[goal]), reached = edge;
    for (std::uint16_t pushes = 0; !edge.empty(); ++pushes) {
      edge.for_each([&](int cell) { pushes_[std::size_t(cell) * box_count_ + goal] = pushes; });
      Cells pulled;
      for (int d = 0; d < 4; ++d) pulled = pulled | (edge.moved(step(d)) & floor_ & floor_.moved(-step(d)));
      edge = pulled - reached;
      reached = reached | edge;
    }
    live_ = live_ | reached;
  }

  SokobanLevel level_;
  int box_count_;
  /// `live_` has the cells from which a box can reach some goal.
  Cells floor_, goals_, live_;
  /// For each cell and then each goal, the fewest pushes that take a lone box there.
  std::vector<std::uint16_t> pushes_;
};

}  // namespace wend::problems
