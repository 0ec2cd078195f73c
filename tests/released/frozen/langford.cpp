// Backtracking: Langford's problem. Line up two each of 1 to n, with k numbers between the two k's.
//
//   wend solve langford.cpp 4
//   wend count langford.cpp 11

#include <wend/plugin.hpp>

struct Langford {
  int n;

  struct State {
    std::array<std::uint8_t, 32> row;  // 0 is an empty place
    int next;                          // the largest number not yet placed
  };
  using Move = int;  // where the first of the pair goes, from 0

  // The numbers are placed in a fixed order, so no row is reached twice and the search need store nothing.
  static constexpr bool tree = true;

  State start() const { return {{}, n}; }
  bool is_goal(const State& s) const { return s.next == 0; }

  void moves(const State& s, auto emit) const {
    for (int place = 0; s.next > 0 && place + s.next + 1 < 2 * n; ++place)
      if (s.row[place] == 0 && s.row[place + s.next + 1] == 0) emit(place);
  }
  void apply(State& s, Move place) const {
    s.row[place] = s.row[place + s.next + 1] = s.next;
    --s.next;
  }

  std::string print(const State& s) const {
    std::string text;
    for (int place = 0; place < 2 * n; ++place) text += (place == 0 ? "" : " ") + std::to_string(s.row[place]);
    return text;
  }
  std::vector<std::string> board(const State& s, const std::vector<Move>&) const { return {print(s)}; }

  static Langford read(wend::Reader& in) { return {in.number("n", 1, 16)}; }
};

WEND_PLUGIN(Langford, "langford", "Line up pairs with k numbers between the two k's");
