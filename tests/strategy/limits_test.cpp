// Limits and sums at their edges, for puzzles of awkward shapes.

#include <doctest/doctest.h>

#include <map>
#include <thread>
#include <wend/search.hpp>

#include "support/random_graph.hpp"

using namespace wend::test;

namespace {

const std::vector<std::string> storing{"bfs", "dijkstra", "astar", "anytime", "greedy", "beam", "dfs", "iddfs"};

/// An endless tree with `fan` moves from each state, whose children hold `bytes` of text.
struct Wide {
  int fan;
  std::size_t bytes;
  struct State {
    std::uint64_t id;
    std::string text;
  };
  State start() const { return {0, ""}; }
  bool is_goal(const State&) const { return false; }
  int heuristic(const State&) const { return 0; }
  void successors(const State& s, auto emit) const {
    for (int i = 1; i <= fan; ++i) emit(i, {s.id * 1'000'003 + i, std::string(bytes, 'x')});
  }
};

/// An endless tree that cancels its own search at one call of `successors`.
struct Cancelling {
  std::stop_source* source;
  int* calls;
  int last_call;
  using State = std::uint64_t;
  State start() const { return 1; }
  bool is_goal(State) const { return false; }
  int heuristic(State) const { return 0; }
  void successors(State s, auto emit) const {
    if (++*calls == last_call) std::jthread([this] { source->request_stop(); }).join();
    for (const State k : {0, 1}) emit(k, s * 0x9e3779b97f4a7c15 + k + 1);
  }
};

/// Counts up to 300, with an estimate that is cut to fit its type.
template <class Estimate, class C>
struct Up {
  using State = int;
  using Cost = C;
  State start() const { return 0; }
  bool is_goal(State s) const { return s == 300; }
  void successors(State s, auto emit) const {
    if (s < 300) emit("up", s + 1, Cost(1));
  }
  Estimate heuristic(State s) const { return static_cast<Estimate>(std::min<long>(300 - s, wend::dead_end<Estimate>)); }
};

/// A square room with one wall, open at the far end.
struct Room {
  int n;
  struct State {
    int x, y;
  };
  using Move = State;
  State start() const { return {n / 2 - 1, 0}; }
  bool is_goal(State s) const { return s.x == n / 2 + 1 && s.y == 0; }
  bool is_open(State s) const { return s.x >= 0 && s.y >= 0 && s.x < n && s.y < n && (s.x != n / 2 || s.y == n - 1); }
  void moves(State s, auto emit) const {
    for (const Move m : {Move{1, 0}, Move{-1, 0}, Move{0, 1}, Move{0, -1}})
      if (is_open(apply(s, m))) emit(m);
  }
  State apply(State s, Move m) const { return {s.x + m.x, s.y + m.y}; }
  bool undoes(Move a, Move b) const { return a.x == -b.x && a.y == -b.y; }
  int heuristic(State s) const { return std::abs(s.x - n / 2 - 1) + s.y; }
};

/// Corner to corner, where entering a cell costs its height. Some cells are known to be dead ends.
struct Hills {
  std::int64_t unit;
  static constexpr int last = 149;
  struct State {
    int x, y;
  };
  using Cost = std::int64_t;
  static bool is_pit(State s) { return s.x % 7 == 3 && s.y % 5 == 2; }
  Cost height(State s) const { return unit * ((s.x * 31 + s.y * s.y * 17) % 10); }
  State start() const { return {0, 0}; }
  bool is_goal(State s) const { return s.x == last && s.y == last; }
  void successors(State s, auto emit) const {
    for (const State to : {State{s.x + 1, s.y}, State{s.x - 1, s.y}, State{s.x, s.y + 1}, State{s.x, s.y - 1}})
      if (!is_pit(s) && std::min(to.x, to.y) >= 0 && std::max(to.x, to.y) <= last) emit("step", to, height(to));
  }
  Cost heuristic(State s) const { return is_pit(s) ? wend::dead_end<Cost> : height({last, last}); }
  auto fields() const { return wend::fields(wend::field(&State::x, 0, last), wend::field(&State::y, 0, last)); }
};

}  // namespace

TEST_CASE("a limit on states holds with 20,000 moves from each") {
  for (const std::string& strategy : storing) {
    CAPTURE(strategy);
    const auto result = wend::solve(Wide{20'000, 0}, {.strategy = strategy, .max_states = 50'000});
    CHECK(result.limit == wend::Limit::states);
    CHECK(result.stats.generated == 60'000);
  }
}

TEST_CASE("the children of one state are charged before they fill the memory") {
  for (const std::string& strategy : storing) {
    CAPTURE(strategy);
    const auto result = wend::solve(Wide{20'000, 100'000}, {.strategy = strategy, .max_memory = 8 << 20});
    CHECK(result.limit == wend::Limit::memory);
    CHECK(result.stats.generated == 0);
  }
}

TEST_CASE("a search that another thread cancels calls no further hook for moves") {
  for (const std::string& strategy : storing) {
    CAPTURE(strategy);
    std::stop_source source;
    int calls = 0;
    const auto result =
        wend::solve(Cancelling{&source, &calls, 5000}, {.strategy = strategy, .cancel = source.get_token()});
    CHECK(result.status == wend::Status::limit);
    CHECK(result.limit == wend::Limit::cancelled);
    CHECK(calls == 5000);
  }
}

TEST_CASE("an estimate at the top of a narrow type is no dead end") {
  CHECK(wend::astar(Up<std::uint8_t, int>()).value == 300);
  CHECK(wend::astar(Up<std::int8_t, double>()).value == 300);
  CHECK(wend::astar(Up<std::uint8_t, std::uint8_t>()).value == 300);
  CHECK(wend::astar(Up<int, std::uint8_t>()).value == 300);
}

TEST_CASE("a sum that overflows is an error only if every solution has it") {
  constexpr std::int64_t huge = wend::dead_end<std::int64_t> - 1;
  for (const char* const strategy : {"dijkstra", "astar", "anytime", "bidirectional", "iddfs", "weighted-astar"}) {
    CAPTURE(strategy);
    Graph<std::int64_t> graph{.nodes = 5, .edges = {{0, 1, 3}, {0, 2, 2}, {2, 3, huge}}, .firsts = {0}, .lasts = {1}};
    CHECK(wend::solve(graph, {.strategy = strategy}).value == 3);
    graph.lasts = {4};
    CHECK(wend::solve(graph, {.strategy = strategy}).status == wend::Status::unsolvable);
    graph.lasts = {3};
    CHECK_THROWS_WITH_AS(wend::solve(graph, {.strategy = strategy}), doctest::Contains("overflows"), wend::Error);
  }
}

TEST_CASE("an estimate that is far too high costs no solution") {
  constexpr std::int64_t huge = wend::dead_end<std::int64_t> - 1;
  const Graph<std::int64_t> graph{
      .nodes = 3, .edges = {{0, 1, 5}, {1, 2, 5}}, .firsts = {0}, .lasts = {2}, .estimates = {0, huge, 0}};
  for (const char* const strategy : {"astar", "anytime", "weighted-astar", "greedy", "beam"})
    CHECK(wend::solve(graph, {.strategy = strategy}).value == 10);
}

TEST_CASE("distances are least costs where moves have costs") {
  const Graph<int> graph{.nodes = 3, .edges = {{0, 1, 10}, {0, 2, 2}, {2, 1, 3}}, .firsts = {0}, .lasts = {2}};
  std::vector<std::pair<int, long>> seen;
  const auto result = wend::distances(graph, [&](int node, long cost) { seen.emplace_back(node, cost); });
  CHECK(seen == std::vector<std::pair<int, long>>{{0, 0}, {2, 2}, {1, 5}});
  CHECK(result.count == "3");
}

TEST_CASE("the default leaves a strategy that stalls, in the same way each time") {
  const auto result = wend::solve(Room{40}, {.max_states = 20'000'000});
  CHECK(result.value == 80);
  CHECK(result.optimal);
  CHECK(result.strategy == "astar");
  CHECK(wend::solve(Room{40}).stats.generated == result.stats.generated);
  CHECK(wend::idastar(Room{40}, {.max_states = 2 * result.stats.generated}).status == wend::Status::limit);
}

TEST_CASE("a large search over ranks agrees with one over hashed keys, whatever its costs") {
  for (const std::int64_t unit : {0L, 1L, 1L << 22}) {
    CAPTURE(unit);
    const Hills hills{unit};
    const auto hashed = wend::dijkstra<wend::encoding::Packed>(hills);
    for (const auto& ranked : {wend::dijkstra(hills), wend::astar(hills)}) {
      CHECK(ranked.encoding == "ranked");
      CHECK(ranked.value == hashed.value);
      std::int64_t total = 0;
      for (const auto& state : std::span(ranked.states).subspan(1)) total += hills.height(state);
      CHECK(total == hashed.value);
    }
    CHECK(wend::astar(hills, {.moves = false}).value == hashed.value);
  }
}
