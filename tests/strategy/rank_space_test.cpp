// Searches that rank each child as it is made, against the same searches over hashed keys.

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

/// The same graph with costs.
struct Tolls : Scatter {
  using Cost = int;
  void successors(State s, auto emit) const {
    Scatter::successors(s, [&](int move, State next) { emit(move, next, 1 + (s.x + 3 * next.y + move) % 9); });
  }
};

/// Its ranks are no weighted sum of its members, so the states of a batch are kept beside them.
struct TollsInAList : Tolls {
  auto fields() const {
    return wend::fields(std::vector{wend::field(&State::x, 0, side - 1)}, wend::field(&State::y, 0, side - 1));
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

TEST_CASE("a best-first search over ranks finds the same costs") {
  for (const int fan : {2, 20'000}) {
    const Tolls rules{{301, fan}};
    const auto hashed = wend::dijkstra(rules, {.encoding = "bytes"});
    // A shorter search would end before it changes to a cell for each rank.
    REQUIRE(hashed.stats.generated > 40'000);
    for (const auto& path : {wend::dijkstra(rules, {.encoding = "ranked"}).states,
                             wend::dijkstra(TollsInAList{rules}, {.encoding = "ranked"}).states}) {
      int total = 0;
      for (std::size_t i = 1; i < path.size(); ++i)
        rules.successors(path[i - 1], [&](int, Tolls::State next, int cost) {
          total += next.x == path[i].x && next.y == path[i].y ? cost : 0;
        });
      CHECK(total == hashed.value);
      CHECK(rules.is_goal(path.back()));
    }
  }
}
