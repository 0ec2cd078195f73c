// A heuristic that is the table of a smaller puzzle: Rubik's cube, guided by Korf's table of its corners.
//
//   wend solve cube.cpp "R U F2 L' D"

#include <wend/plugin.hpp>

// Which piece is in each place, and how it is twisted.
template <std::size_t Count>
struct Pieces {
  std::array<std::uint8_t, Count> piece, twist;
  bool operator==(const Pieces&) const = default;
};

// A move is three times its face (U R F D L B), plus its quarter turns less one. A face moves a ring of four places.
using Rings = std::array<std::array<int, 4>, 6>;
constexpr Rings corner_rings{{{0, 3, 2, 1}, {4, 7, 3, 0}, {0, 1, 5, 4}, {4, 5, 6, 7}, {1, 2, 6, 5}, {2, 3, 7, 6}}};
constexpr Rings edge_rings{{{0, 3, 2, 1}, {0, 8, 4, 11}, {1, 9, 5, 8}, {4, 5, 6, 7}, {2, 10, 6, 9}, {3, 11, 7, 10}}};

template <int Ways, std::size_t Count>
void turn(Pieces<Count>& pieces, const Rings& rings, int move, bool twists) {
  const Pieces<Count> before = pieces;
  const int quarters = move % 3 + 1;
  for (int i = 0; i < 4; ++i) {
    const int to = rings[move / 3][i], from = rings[move / 3][(i + quarters) % 4];
    pieces.piece[to] = before.piece[from];
    pieces.twist[to] = (before.twist[from] + (twists && quarters != 2 ? 1 + i % (Ways - 1) : 0)) % Ways;
  }
}

// The smaller puzzle: a cube with no edges, which has 88,179,840 states. If they are not `Named`, it has 2,187.
template <bool Named>
struct Corners {
  using State = Pieces<8>;
  using Move = int;
  static constexpr bool reversible = true;

  static State of(State s) { return Named ? s : State{{}, s.twist}; }
  std::array<State, 1> goals() const { return {of({{0, 1, 2, 3, 4, 5, 6, 7}, {}})}; }
  void moves(const State&, auto emit) const {
    for (int move = 0; move < 18; ++move) emit(move);
  }
  void apply(State& s, Move move) const { turn<3>(s, corner_rings, move, move / 3 % 3 != 0); }
  auto fields() const {
    if constexpr (Named)
      return wend::fields(wend::permutation(&State::piece, 8), wend::fixed_sum(&State::twist, 8, 3));
    else
      return wend::fields(wend::fixed_sum(&State::twist, 8, 3));
  }
};

struct Cube {
  struct State {
    Pieces<8> corners{{0, 1, 2, 3, 4, 5, 6, 7}, {}};
    Pieces<12> edges{{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, {}};
    bool operator==(const State&) const = default;
  };
  using Move = int;
  State given;

  State start() const { return given; }
  bool is_goal(const State& s) const { return s == State{}; }
  void moves(const State& s, auto emit) const { Corners<true>().moves(s.corners, emit); }
  void apply(State& s, Move move) const {
    Corners<true>().apply(s.corners, move);
    turn<2>(s.edges, edge_rings, move, move / 3 % 3 == 2);
  }
  bool undoes(Move later, Move earlier) const { return later / 3 == earlier / 3; }
  bool moves_commute(Move a, Move b) const { return a / 3 % 3 == b / 3 % 3; }

  // The table, and the map onto it. The large one, at four bits an entry, is built only once a search proves long.
  void smaller_puzzles(wend::SmallerPuzzles<State>& all) const {
    const auto use = [&](auto small, const char* name) {
      const auto table = all.add(small, {.name = name, .every_rank_is_a_state = true});
      all.estimate(table.at([](const State& s) { return decltype(small)::of(s.corners); }));
    };
    if (all.room() >= 88'179'840 / 2)
      use(Corners<true>(), "corners");
    else
      use(Corners<false>(), "twists");
  }

  static std::string name(Move move) { return std::string(1, "URFDLB"[move / 3]) + std::array{"", "2", "'"}[move % 3]; }
  std::string move_name(const State&, Move move) const { return name(move); }

  static Cube read(wend::Reader& in) {
    Cube cube;
    for (const auto& word : in.words("scramble")) {
      int move = 0;
      while (move < 18 && name(move) != word.text) ++move;
      if (move == 18) in.fail(word.place, "'" + word.text + "' is not a turn such as R, R2 or R'");
      cube.apply(cube.given, move);
    }
    return cube;
  }
};

WEND_PLUGIN(Cube, "cube", "Rubik's cube");
