// Pattern databases: the Towers of Hanoi with four pegs. Each table solves a few discs as if there were no others.
//
//   wend solve four_pegs.cpp 12

#include <wend/plugin.hpp>

struct FourPegs {
  int discs;

  using State = std::array<std::uint8_t, 16>;  // each disc's peg, the smallest disc first
  using Move = wend::Shift;                    // {disc, from, to}
  static constexpr int absent = 4;
  static constexpr bool reversible = true;

  static State tower(int height, int peg) {
    State s;
    for (int disc = 0; disc < 16; ++disc) s[disc] = disc < height ? peg : absent;
    return s;
  }
  State start() const { return tower(discs, 0); }
  std::array<State, 1> goals() const { return {tower(discs, 3)}; }
  bool is_goal(const State& s) const { return s == tower(discs, 3); }

  void moves(const State& s, auto emit) const {
    std::array top{discs, discs, discs, discs, discs};
    for (int disc = discs - 1; disc >= 0; --disc) top[s[disc]] = disc;
    for (int from = 0; from < 4; ++from)
      for (int to = 0; to < 4; ++to)
        if (top[from] < top[to]) emit({top[from], from, to});
  }
  void apply(State& s, Move move) const { s[move.piece] = move.to; }

  // One table for the ten largest discs, and one for the rest. With `shift` the two are summed.
  void smaller_puzzles(wend::SmallerPuzzles<State>& all) const {
    wend::Patterns tables{.name = "four-pegs-" + std::to_string(discs), .places = 4};
    tables.groups.resize(discs > 10 ? 2 : 1);
    for (int disc = 0; disc < discs; ++disc) tables.groups[disc < discs - 10 ? 1 : 0].push_back(disc);
    all.add_projections(*this, tables, [this](auto kept) { return forget(kept); });
  }
  int place(const State& s, int disc) const { return s[disc]; }
  wend::Shift shift(const State&, Move move) const { return move; }
  State forget(wend::Placement kept) const {
    State s = tower(0, 0);
    for (const auto [disc, peg] : kept) s[disc] = peg;
    return s;
  }

  static FourPegs read(wend::Reader& in) { return {in.number("discs", 1, 16)}; }
};

WEND_PLUGIN(FourPegs, "four-pegs", "The Towers of Hanoi with four pegs");
