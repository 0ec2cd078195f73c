#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>
#include <wend/search.hpp>

namespace wend::problems {

/// A knight on an empty board, for measuring distances.
struct Knight {
  static constexpr int side = 50;
  struct State {
    int x, y;
  };
  State from;

  State start() const { return from; }
  bool is_goal(State /*square*/) const { return false; }
  void successors(State s, auto emit) const {
    constexpr std::array<State, 8> jumps{{{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}}};
    for (const State jump : jumps)
      if (const State to{s.x + jump.x, s.y + jump.y}; to.x >= 0 && to.x < side && to.y >= 0 && to.y < side)
        emit(to, to);
  }
  auto fields() const { return wend::fields(field(&State::x, 0, side - 1), field(&State::y, 0, side - 1)); }
};

/// Two players take turns to send one knight after a pawn. The first wants the most knight moves, the second the
/// fewest.
class KillPawns {
 public:
  static constexpr std::size_t most_pawns = 30;
  using Square = Knight::State;
  struct State {
    std::uint32_t taken;
    int at;  ///< The pawn last taken; at the start, the number of pawns.
  };
  using Move = std::uint32_t;  ///< A pawn's number.

  /// All the squares must differ.
  KillPawns(Square knight, std::vector<Square> pawns)
      : squares_(std::move(pawns)), pawns_(static_cast<int>(squares_.size())) {
    if (squares_.size() > most_pawns) throw Error("there may be at most 30 pawns");
    squares_.push_back(knight);
    for (std::size_t pawn = 0; pawn + 1 < squares_.size(); ++pawn) {
      std::array<std::array<std::int16_t, Knight::side>, Knight::side> jumps{};
      const auto note = [&](Square to, std::size_t distance) {
        jumps[to.x][to.y] = static_cast<std::int16_t>(distance);
      };
      if (!distances(Knight{squares_[pawn]}, note).solved())
        throw Error("measuring the knight's distances was stopped");
      for (std::size_t at = 0; at < squares_.size(); ++at) jumps_[pawn][at] = jumps[squares_[at].x][squares_[at].y];
    }
  }

  int pawns() const { return pawns_; }
  /// A pawn's square, or for `pawns()` the knight's first.
  Square square(int number) const { return squares_[static_cast<std::size_t>(number)]; }

  State start() const { return {0, pawns_}; }
  bool maximizing(State s) const { return stage(s) % 2 == 0; }

  void moves(State s, auto emit) const {
    for (std::uint32_t left = ~s.taken & ((1U << pawns_) - 1); left != 0; left &= left - 1)
      emit(static_cast<Move>(std::countr_zero(left)));
  }
  State apply(State s, Move pawn) const { return {s.taken | 1U << pawn, static_cast<int>(pawn)}; }
  int reward(State s, Move pawn) const { return jumps_[pawn][s.at]; }
  int priority(State s, Move pawn) const { return maximizing(s) ? reward(s, pawn) : -reward(s, pawn); }

  int stage(State s) const { return std::popcount(s.taken); }
  int stages() const { return pawns_ + 1; }

  /// Every set of `count` pawns, each made from the last by carrying its lowest run of bits.
  void stage_states(int count, auto emit) const {
    if (count == 0) return emit(start());
    for (std::uint32_t taken = (1U << count) - 1; taken >> pawns_ == 0;) {
      const int lowest = std::countr_zero(taken);
      emit(State{taken, lowest});
      const std::uint32_t carried = taken + (1U << lowest);
      taken = carried | (taken ^ carried) >> 2 >> lowest;
    }
  }

  // Where the knight stands changes what a capture earns, and nothing else.
  int variants() const { return pawns_ + 1; }
  State variant(State s, int at) const { return {s.taken, at}; }

 private:
  std::vector<Square> squares_;
  int pawns_;
  std::array<std::array<std::int16_t, most_pawns + 2>, most_pawns> jumps_{};
};

}  // namespace wend::problems
