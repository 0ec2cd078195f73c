#pragma once

#include <cstdlib>
#include <wend/smaller_puzzles.hpp>

#include "fault.hpp"

namespace wend::test {

/// Sort three pieces by lifting any one into the hole. A move is the place that is left.
struct Hole : Faulty {
  struct State {
    std::array<int, 4> pieces;
    int gap;
  };
  using Move = int;
  static constexpr bool reversible = true;
  static constexpr int nameless = 9;

  State start() const { return {{0, 2, 3, 1}, 0}; }
  std::array<State, 1> goals() const { return {State{{0, 1, 2, 3}, 0}}; }
  bool is_goal(const State& s) const { return s.pieces == goals()[0].pieces; }

  void moves(const State& s, auto emit) const {
    const bool is_hindered = is("pdb") && place(s, nameless) < 4;
    for (int from = 0; from < 4; ++from)
      if (s.pieces[from] != 0 && !(is_hindered && std::abs(from - place(s, 0)) > 1)) emit(from);
  }
  void apply(State& s, Move from) const {
    std::swap(s.pieces[place(s, 0)], s.pieces[from]);
    s.gap = is("stale-gap") && from == 2 ? 0 : from;
  }
  auto fields() const { return wend::fields(permutation(&State::pieces, 4, &State::gap)); }

  void smaller_puzzles(SmallerPuzzles<State>& all) const {
    const Patterns patterns{.name = "hole-" + fault, .places = 4, .groups = {{1}, {2}, {3}}, .context = {0}};
    all.add_projections(*this, patterns, with_only);
  }
  int place(const State& s, int piece) const {
    return static_cast<int>(std::find(s.pieces.begin(), s.pieces.end(), piece) - s.pieces.begin());
  }
  Shift shift(const State& s, Move from) const {
    return {s.pieces[from], from, is("shift") && from == 2 ? from : place(s, 0)};
  }
  static State with_only(Placement kept) {
    State s{{nameless, nameless, nameless, nameless}, kept[0].place};
    for (const auto [piece, at] : kept) s.pieces[at] = piece;
    return s;
  }
};

}  // namespace wend::test
