// The number of knight's tours of a small board that begin in a corner.
#include <wend/plugin.hpp>

struct KnightTours {
  int squares;
  std::vector<std::vector<int>> jumps;

  struct State { std::uint64_t visited; int at; };
  static constexpr bool tree = true;

  State start() const { return {1, 0}; }
  bool is_goal(State s) const { return std::popcount(s.visited) == squares; }
  void successors(State s, auto emit) const {
    for (const int to : jumps[s.at])
      if (!(s.visited >> to & 1)) emit(to, {s.visited | 1ULL << to, to});
  }

  static KnightTours read(wend::Reader& in) {
    const int h = in.number("height", 1, 8), w = in.number("width", 1, 8);
    std::vector<std::vector<int>> jumps(h * w);
    for (int a = 0; a < h * w; ++a)
      for (int b = 0; b < h * w; ++b)
        if (std::abs((a / w - b / w) * (a % w - b % w)) == 2) jumps[a].push_back(b);
    return {h * w, jumps};
  }
};

WEND_PLUGIN(KnightTours, "knight-tours", "Count knight's tours");
