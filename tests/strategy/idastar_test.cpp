// IDA* under estimates of every kind, beside the hooks that prune its moves, and at its limits.

#include <doctest/doctest.h>

#include <wend/check.hpp>
#include <wend/search.hpp>

#include "support/process.hpp"
#include "support/random_graph.hpp"

using wend::Limit;
using wend::Status;
using wend::test::pick;

namespace {

/// Walk round a ring to cell 0, with estimates from a table. A `Change` that is unsigned or narrow wraps.
template <class Estimate, class Change = Estimate>
struct Ring {
  using State = int;
  using Move = int;

  int from;
  std::vector<Estimate> estimates;
  int pit = -1;  ///< No move leaves this cell.

  int cells() const { return static_cast<int>(estimates.size()); }
  State start() const { return from; }
  bool is_goal(State s) const { return s == 0; }
  void moves(State s, auto emit) const {
    emit(-1, s != pit);
    emit(1, s != pit);
  }
  State apply(State s, Move move) const { return (s + move + cells()) % cells(); }
  bool undoes(Move later, Move earlier) const { return later == -earlier; }
  Estimate heuristic(State s) const { return estimates.at(static_cast<std::size_t>(s)); }
  Change heuristic_change(State s, Move move) const {
    return static_cast<Change>(static_cast<std::uint64_t>(heuristic(apply(s, move))) -
                               static_cast<std::uint64_t>(heuristic(s)));
  }
};

template <class Estimate, class Change = Estimate>
Ring<Estimate, Change> ring(int cells, int from, auto of_distance) {
  Ring<Estimate, Change> made{from, {}};
  for (int cell = 0; cell < cells; ++cell)
    made.estimates.push_back(static_cast<Estimate>(of_distance(std::int64_t{std::min(cell, cells - cell)})));
  return made;
}

/// Dials, each turned by its own moves, which therefore commute with the others'. A turn by `k` costs `prices[k]`.
struct Dials {
  using State = std::array<int, 3>;
  struct Move {
    int dial, turn;
  };
  static constexpr int marks = 5;

  State from;
  std::vector<int> turns;
  bool lies = false;  ///< Turning the first dial drags the second when the third shows 0.

  State start() const { return from; }
  bool is_goal(const State& s) const { return s == State{}; }
  void moves(const State&, auto emit) const {
    for (int dial = 0; dial < 3; ++dial)
      for (const int turn : turns) emit(Move{dial, turn});
  }
  void apply(State& s, Move move) const {
    if (lies && move.dial == 0 && s[2] == 0) s[1] = (s[1] + 1) % marks;
    int& shown = s.at(static_cast<std::size_t>(move.dial));
    shown = (shown + move.turn) % marks;
  }
  int heuristic(const State&) const { return 0; }
};

struct CommutingDials : Dials {
  bool moves_commute(Move a, Move b) const { return a.dial != b.dial; }
  bool undoes(Move later, Move earlier) const {
    return later.dial == earlier.dial && later.turn + earlier.turn == marks;
  }
};

struct PricedDials : CommutingDials {
  using Cost = int;
  std::array<int, marks> prices;
  int cost(const State&, Move move) const { return prices.at(static_cast<std::size_t>(move.turn)); }
};

/// Offers one best move only, which need not be the one that dictionary order would keep.
struct NarrowedDials : CommutingDials {
  void branches(const State& s, auto emit) const {
    for (int dial = 2; dial >= 0; --dial)
      if (s.at(static_cast<std::size_t>(dial)) != 0) return emit(Move{dial, 1});
  }
};

/// An endless tree with `fan` moves from each state, and `bytes` of text in a state.
struct Wide {
  struct State {
    int depth;
    std::string text;
  };
  int fan;
  std::size_t bytes;

  State start() const { return {0, std::string(bytes, 'x')}; }
  bool is_goal(const State& s) const { return s.depth < 0; }
  void successors(const State& s, auto emit) const {
    for (int i = 0; i < fan; ++i) emit(i, State{s.depth + 1, s.text});
  }
  int heuristic(const State& s) const { return std::max(0, 1000 - s.depth); }
};

using Graph = wend::test::Graph<std::int64_t>;

Graph free_clique(int nodes) {
  Graph graph{.nodes = nodes + 1, .firsts = {0}, .lasts = {nodes}};
  for (int from = 0; from < nodes; ++from)
    for (int to = 0; to < nodes; ++to) graph.edges.push_back({from, to, 0});
  return graph;
}

}  // namespace

TEST_CASE("an incremental estimate may be below 0, in any type") {
  for (const int from : {1, 2, 150, 299}) {
    CAPTURE(from);
    const int distance = std::min(from, 300 - from);
    CHECK(wend::idastar(ring<int>(300, from, [](auto d) { return d - 1; })).value == distance);
    CHECK(wend::idastar(ring<int>(300, from, [](auto d) { return d % 2 == 0 ? d : -7; })).value == distance);
    CHECK(wend::idastar(ring<std::int64_t>(300, from, [](auto d) { return d % 2 == 0 ? d : -(d << 40); })).value ==
          distance);
    CHECK(wend::idastar(ring<std::uint8_t>(300, from, [](auto d) { return d; })).value == distance);
    CHECK(wend::idastar(ring<std::size_t, unsigned>(300, from, [](auto d) { return d; })).value == distance);
  }
  CHECK(wend::idastar(ring<std::uint8_t>(600, 300, [](auto d) { return std::min<std::int64_t>(d, 255); })).value ==
        300);
}

TEST_CASE("check accepts an incremental estimate that is below 0 or wraps") {
  CHECK(wend::check(ring<int>(9, 4, [](auto d) { return d - 2; })).passed());
  CHECK(wend::check(ring<std::uint8_t>(9, 4, [](auto d) { return d; })).passed());
}

TEST_CASE("under an incremental estimate that is too high a goal is still seen, and refutes it") {
  const wend::Options limits{.max_memory = 64 << 20, .max_states = 1'000'000};
  const doctest::Contains refuted("overestimates");
  for (const int from : {1, 4, 7}) {
    CHECK_THROWS_WITH(wend::idastar(ring<int>(11, from, [](auto d) { return 2 * d; }), limits), refuted);
    CHECK_THROWS_WITH(wend::idastar(ring<int>(11, from, [](auto d) { return d == 0 ? 30 : 1; }), limits), refuted);
    CHECK_THROWS_WITH(wend::idastar(ring<std::int64_t>(11, from, [](auto d) { return (d + 1) << 40; }), limits),
                      refuted);
  }
}

TEST_CASE("an incremental estimate finds a dead end") {
  auto blocked = ring<int>(9, 3, [](auto d) { return d - 1; });
  blocked.pit = 2;
  blocked.estimates[2] = wend::dead_end<int>;
  CHECK(wend::idastar(blocked).value == 6);
  blocked.estimates[4] = wend::dead_end<int>;
  const auto walled = wend::idastar(blocked);
  CHECK(walled.status == Status::unsolvable);
  CHECK(walled.stats.expanded == 1);
}

TEST_CASE("IDA* does not circle among free moves") {
  Graph graph = free_clique(14);
  const wend::Options limits{.max_states = 10'000};
  CHECK(wend::idastar(graph, limits).status == Status::unsolvable);
  graph.edges.push_back({13, 14, 5});
  CHECK(wend::idastar(graph, limits).value == 5);
}

TEST_CASE("IDA* agrees with Dijkstra's search where many moves are free") {
  std::mt19937 random(11);
  for (int round = 0; round < 300; ++round) {
    const Graph graph = wend::test::random_graph<std::int64_t>(random, 30, 0, round % 3, 1);
    REQUIRE(wend::idastar(graph).value == wend::dijkstra(graph).value);
  }
}

TEST_CASE("a sum that passes the type is an error only on the best path") {
  constexpr std::int64_t huge = wend::dead_end<std::int64_t> - 1;
  Graph graph{.nodes = 4, .edges = {{0, 1, 2}, {1, 2, huge}}, .firsts = {0}, .lasts = {3}};
  CHECK(wend::idastar(graph).status == Status::unsolvable);
  graph.edges.push_back({2, 3, 1});
  CHECK_THROWS_AS(wend::idastar(graph), wend::Error);
  graph.edges.push_back({0, 3, 3});
  CHECK(wend::idastar(graph).value == 3);
}

TEST_CASE("skipping orders of moves keeps the cheapest path and saves work") {
  std::mt19937 random(14);
  std::uint64_t plain_work = 0, pruned_work = 0;
  for (int round = 0; round < 60; ++round) {
    const Dials dials{{pick(random, 0, 4), pick(random, 0, 4), pick(random, 0, 4)}, {4, 1}};
    const auto plain = wend::idastar(dials);
    const auto pruned = wend::idastar(CommutingDials{dials});
    REQUIRE(pruned.value == wend::bfs(dials).value);
    plain_work += plain.stats.generated;
    pruned_work += pruned.stats.generated;

    const PricedDials priced{{dials}, {0, pick(random, 0, 2), 0, 0, pick(random, 0, 2)}};
    REQUIRE(wend::idastar(priced).value == wend::dijkstra(priced).value);
    const Dials one_way{dials.from, {1}};
    REQUIRE(wend::idastar(NarrowedDials{{one_way}}).value == wend::bfs(one_way).value);
  }
  CHECK(5 * pruned_work < plain_work);
}

TEST_CASE("check finds moves that do not commute") {
  CHECK(wend::check(CommutingDials{{{1, 2, 3}, {1, 4}}}).passed());
  const wend::CheckReport report = wend::check(CommutingDials{{{1, 2, 3}, {1, 4}, true}});
  CHECK(std::ranges::count(report.findings, "moves_commute", &wend::Finding::kind) == 1);
}

TEST_CASE("IDA* charges what its states hold, and counts each child") {
  const auto heavy = wend::idastar(Wide{3, 100'000}, {.max_memory = 8 << 20});
  CHECK(heavy.limit == Limit::memory);
  CHECK(heavy.stats.generated < 100);
  const auto wide = wend::idastar(Wide{20'000, 0}, {.max_states = 50'000});
  CHECK(wide.limit == Limit::states);
  CHECK(wide.stats.generated < 50'100);
}

TEST_CASE("IDA* solves a long instance in a megabyte, and says what it held") {
  const auto run = wend::test::wend_cli({"solve", "sliding-tiles", "[[0,5,3,2,1],[9,4,8,7,6]]", "--strategy", "idastar",
                                         "--heuristic", "manhattan", "--max-memory", "1M", "--format", "json"});
  const wend::test::Json result = run.json().at(0);
  CHECK(result["value"].text() == "55");
  CHECK(result["stats"]["peak_bytes"].number() > 10'000);
}
