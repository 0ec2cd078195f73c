// Moves of chance: roll a die, and then keep its face or pay to roll again. What is the best expected gain?
//
//   wend solve rerolls.cpp '6 1'
//   wend solve rerolls.cpp '6 1' --after roll:3 --each-move

#include <wend/plugin.hpp>

struct Rerolls {
  int sides, fee;

  struct State {
    int face;  // 0 before the first roll.
    bool is_kept;
  };
  using Cost = int;
  static constexpr bool maximize = true;

  State start() const { return {0, false}; }
  bool is_goal(State s) const { return s.is_kept; }
  void successors(State s, auto emit) const {
    if (s.is_kept) return;
    if (s.face > 0) emit("keep", {s.face, true}, s.face);
    for (int face = 1; face <= sides; ++face)
      emit("roll", {face, false}, s.face > 0 ? -fee : 0, wend::chance(1.0 / sides));
  }
};

WEND_PLUGIN(Rerolls, "rerolls", "When to stop rolling a die");
