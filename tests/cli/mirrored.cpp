// A walk across a square, which is its own mirror image. Each state carries some ballast.

#include <wend/plugin.hpp>

struct Mirrored {
  int side, ballast;
  struct State {
    int x, y;
    std::string ballast;
  };

  State start() const { return {0, 0, std::string(ballast, 'x')}; }
  bool is_goal(const State& s) const { return s.x == side && s.y == side; }
  void successors(const State& s, auto emit) const {
    if (s.x < side) emit("right", {s.x + 1, s.y, s.ballast});
    if (s.y < side) emit("down", {s.x, s.y + 1, s.ballast});
  }
  State canonical(const State& s) const { return {std::min(s.x, s.y), std::max(s.x, s.y), s.ballast}; }
};

WEND_PLUGIN(Mirrored, "mirrored", "Cross a square");
