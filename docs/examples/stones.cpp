// A game with stages and variants. Two players take turns to take 1, 2 or 3 stones from a heap. Each stone scores a
// point, or two if the move takes as many as the move before it. The value is the first player's lead at the end.
//
//   wend solve stones.cpp 1000

#include <wend/plugin.hpp>

struct Stones {
  int heap;

  struct State {
    int taken;
    bool first_to_move;
    int last;  // how many the move before took; 0 at the start
  };
  using Move = int;

  State start() const { return {0, true, 0}; }
  bool maximizing(State s) const { return s.first_to_move; }

  void moves(State s, auto emit) const {
    for (int take = 1; take <= 3 && s.taken + take <= heap; ++take) emit(take);
  }
  State apply(State s, Move take) const { return {s.taken + take, !s.first_to_move, take}; }
  int reward(State s, Move take) const { return (s.first_to_move ? take : -take) * (take == s.last ? 2 : 1); }

  auto fields() const {
    return wend::fields(wend::field(&State::taken, 0, heap), wend::field(&State::first_to_move, false, true),
                        wend::field(&State::last, 0, 3));
  }

  // Every move raises the number of stones taken.
  int stage(State s) const { return s.taken; }
  int stages() const { return heap + 1; }
  void stage_states(int taken, auto emit) const {
    for (const bool first_to_move : {false, true}) emit(State{taken, first_to_move, 0});
  }

  // `last` is the last field, and only `reward` reads it.
  int variants() const { return 4; }
  State variant(State s, int last) const { return {s.taken, s.first_to_move, last}; }

  static Stones read(wend::Reader& in) { return {in.number("stones", 0, 1'000'000)}; }
};

WEND_PLUGIN(Stones, "stones", "Take stones from a heap, and score double for copying the last move");
