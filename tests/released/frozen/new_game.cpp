// wend solve new_game.cpp 5    the game's value and best play
// wend play new_game.cpp 5     play against the solver
// wend check new_game.cpp 5    look for mistakes

#include <wend/plugin.hpp>

// Take one, two or three stones in turn; whoever takes the last wins. Replace these rules with your own.
struct NewGame {
  int stones;

  // Numbers, strings, containers and plain structs will all do. Write no hash and no ==.
  struct State {
    int left;
    bool first_to_move;
  };

  State start() const { return {stones, true}; }
  bool maximizing(const State& s) const { return s.first_to_move; }

  // Call emit(the move's name, the next state) for each move. The game ends where there is none.
  void successors(const State& s, auto emit) const {
    for (int take = 1; take <= std::min(3, s.left); ++take) emit(take, {s.left - take, !s.first_to_move});
  }

  // What a finished game is worth to the maximiser.
  int outcome(const State& s) const { return s.first_to_move ? -1 : 1; }

  static NewGame read(wend::Reader& in) { return {in.number("stones", 1, 10'000)}; }
};

WEND_PLUGIN(NewGame, "new_game", "Take up to three stones; the last one wins");
