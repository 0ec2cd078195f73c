// The best way costs 2. Its estimate is too high, so A* proves 5, by a way that does not refute the estimate.

#include <wend/plugin.hpp>

struct Misled {
  using State = int;
  using Cost = int;

  State start() const { return 0; }
  bool is_goal(State s) const { return s == 3; }
  void successors(State s, auto emit) const {
    if (s == 0) emit("cheap", 1, 1);
    if (s == 0) emit("dear", 2, 4);
    if (s == 1 || s == 2) emit("end", 3, 1);
  }
  int heuristic(State s) const { return s == 1 ? 9 : 0; }
};

WEND_PLUGIN(Misled, "misled", "Go by a false estimate");
