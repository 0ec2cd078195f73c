// Breadth-first search over the ranks of plain numbers, against the same search over hashed keys.

#include <doctest/doctest.h>

#include <wend/search.hpp>

namespace {

/// A scrambled graph on the cells of a square. The first cell has `fan` moves.
struct Scatter {
  int side, fan, slip = 0;
  struct State {
    short x;
    int y;
  };

  State start() const { return {0, 0}; }
  bool is_goal(State s) const { return s.x == side - 1 && s.y == 7; }
  void successors(State s, auto emit) const {
    for (int move = 1; move <= (s.x + s.y == 0 ? fan : 2); ++move) {
      const int cell = ((s.x * side + s.y) * 2 + move) % (side * side);
      emit(move, State{static_cast<short>(cell / side), cell % side + slip});
    }
  }
  auto fields() const { return wend::fields(wend::field(&State::x, 0, side - 1), wend::field(&State::y, 0, side - 1)); }
};
static_assert(wend::detail::HasPlainRanks<Scatter>);

/// Its first range begins below the least `short`.
struct LooseScatter : Scatter {
  auto fields() const {
    return wend::fields(wend::field(&State::x, -40'000, side - 1), wend::field(&State::y, 0, side - 1));
  }
};

}  // namespace

TEST_CASE("ranking children as they are made finds the same layers and paths") {
  for (const int fan : {2, 20'000}) {
    const Scatter rules{301, fan};
    const auto hashed = wend::explore(rules, {.encoding = "bytes"});
    for (const unsigned threads : {1, 3}) {
      const wend::Options ranked{.encoding = "ranked", .threads = threads};
      CHECK(wend::explore(rules, ranked).layers == hashed.layers);
      const auto path = wend::bfs(rules, ranked);
      CHECK(path.value == wend::bfs(rules, {.encoding = "bytes"}).value);
      CHECK(rules.is_goal(path.states.back()));
    }
  }
  CHECK(wend::explore(LooseScatter{{31, 2}}, {.encoding = "ranked"}).count == "961");
  CHECK_THROWS_WITH(wend::explore(Scatter{301, 2, 1}), doctest::Contains("holds 301"));
}
