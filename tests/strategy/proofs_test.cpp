// `optimal`, `unsolvable` and `bound` are proofs, whatever the costs, the estimates and the strategy.

#include <doctest/doctest.h>

#include <wend/check.hpp>
#include <wend/search.hpp>
#include <wend/strategy.hpp>
#include <wend/table.hpp>

namespace {

constexpr std::int64_t lowest = std::numeric_limits<std::int64_t>::min();

/// Edges between numbered states, from 0 to any that is negative.
struct Edges {
  struct Edge {
    int from, to;
    std::int64_t cost;
  };
  std::vector<Edge> edges;
  std::vector<std::int64_t> estimates{};

  using State = int;
  using Cost = std::int64_t;
  State start() const { return 0; }
  bool is_goal(State s) const { return s < 0; }
  void successors(State s, auto emit) const {
    for (const Edge& edge : edges)
      if (edge.from == s) emit(edge.to, edge.to, edge.cost);
  }
};

struct Acyclic : Edges {
  static constexpr bool acyclic = true;
};

struct Guided : Edges {
  Cost heuristic(State s) const { return s < 0 ? 0 : estimates.at(static_cast<std::size_t>(s)); }
};

struct Greatest : Edges {
  static constexpr bool maximize = true;
};

/// Its estimate is the top of its type, which promises nothing.
struct Hopeful : Greatest {
  Cost heuristic(State /*s*/) const { return wend::dead_end<Cost>; }
};

/// A near goal costs 1. A long free road ends in a prize, for a total of -98.
struct LatePrize {
  int length;
  using State = int;
  using Cost = int;
  static constexpr bool acyclic = true;
  State start() const { return 0; }
  bool is_goal(State s) const { return s < 0; }
  void successors(State s, auto emit) const {
    if (s == 0) emit("near", -1, 1);
    if (s >= 0) emit("on", s == length ? -2 : s + 1, s == 0 ? 2 : s == length ? -100 : 0);
  }
};

/// Trusts that the first goal to leave its queue is the nearest.
struct Cheapest {
  static constexpr wend::About about{.name = "cheapest", .exact = true};
  bool catches_everything = false;

  template <class Run>
  void operator()(Run& run) const {
    auto reached = run.reached();
    auto open = run.template queue<typename Run::Cost>();
    for (const wend::Node start : reached.starts()) open.push(0, start);
    try {
      while (!open.empty() && !run.is_goal(open.top()))
        reached.relax(open.pop(), [&](wend::Node child) { open.push(reached.cost(child), child); });
    } catch (...) {
      if (!catches_everything) throw;
      run.prove_bound(1'000'000);
      return run.prove_unsolvable();
    }
    if (!open.empty()) run.offer(reached.path_to(open.top()));
    run.prove_optimal();
  }
};

/// An endless binary tree, whose rules may fail at one state and may catch whatever `emit` throws.
struct Endless {
  std::uint64_t failing = 0;
  bool catches_everything = false;
  using State = std::uint64_t;
  State start() const { return 0; }
  bool is_goal(State /*s*/) const { return false; }
  void successors(State s, auto emit) const {
    if (s != 0 && s == failing) throw std::runtime_error("the rules fail");
    if (!catches_everything) {
      emit(0, 2 * s + 1);
      emit(1, 2 * s + 2);
      return;
    }
    try {
      for (State child = 1; s == 0 && child < 1'000'000; ++child) emit(0, child);
    } catch (...) {
      return;
    }
  }
};

/// Take or leave 1 to n; the goal that takes all is worth the most, and is the last to be met.
struct Subsets {
  int n, error = 0;
  struct State {
    int next, sum;
  };
  static constexpr bool tree = true, maximize = true;
  State start() const { return {1, 0}; }
  bool is_goal(State s) const { return s.next > n; }
  void successors(State s, auto emit) const {
    if (is_goal(s)) return;
    emit("take", {s.next + 1, s.sum + (1 << s.next)});
    emit("leave", {s.next + 1, s.sum});
  }
  int objective(State s) const { return s.sum; }
  int heuristic(State s) const { return s.sum + (2 << n) - (1 << s.next) - error; }
};

/// Mirror images of a path of three moves. Each side branches on its own first move, and is forced to make the second.
struct Mirrored {
  using State = int;
  using Move = int;
  static constexpr bool tree = true;
  State start() const { return 1; }
  bool is_goal(State s) const { return std::abs(s) >= 8; }
  void moves(State s, auto emit) const {
    for (const Move bit : {0, 1}) emit(bit, !is_goal(s));
  }
  void branches(State s, auto emit) const { emit(s < 0 ? 0 : 1, !is_goal(s)); }
  State apply(State s, Move bit) const { return 2 * s + (s < 0 ? -bit : bit); }
  bool propagate(State& s, auto forced) const {
    if (std::abs(s) / 2 != 1) return true;
    forced(0);
    s = apply(s, 0);
    return true;
  }
  State canonical(State s) const { return -std::abs(s); }
};

const std::vector<Edges::Edge> rebate{{0, -1, 3}, {0, 1, 8}, {1, -1, -20}};
const std::vector<std::string> blind{"dijkstra", "iddfs"}, guided{"astar", "idastar", "anytime", "weighted-astar"};
const doctest::Contains negative("may not be negative");

}  // namespace

TEST_CASE("a limit on time changes no answer where a late cost is negative") {
  CHECK(wend::solve(LatePrize{100'000}).value == -98);
  CHECK(wend::solve(LatePrize{100'000}, {.timeout = std::chrono::hours(1)}).value == -98);
  const auto cut = wend::solve(LatePrize{100'000}, {.timeout = std::chrono::hours(1), .max_states = 50'000});
  CHECK(cut.limit == wend::Limit::states);
  CHECK(cut.bound.value_or(-98) <= -98);
}

TEST_CASE("a named strategy proves nothing that a cost it has not met could undo") {
  for (const std::string& strategy : blind) {
    CAPTURE(strategy);
    CHECK_THROWS_WITH(wend::solve(Acyclic{{rebate}}, {.strategy = strategy}), negative);
    const auto sound = wend::solve(Acyclic{{{{0, -1, 3}, {0, 1, 8}, {1, -1, 20}}}}, {.strategy = strategy});
    CHECK((sound.value == 3 && sound.optimal));
    const auto cut = wend::solve(LatePrize{100'000}, {.strategy = strategy, .max_states = 1000});
    CHECK((cut.status == wend::Status::limit && cut.value == 1 && !cut.bound));
  }
  CHECK_THROWS_WITH(wend::solve(Acyclic{{rebate}}, Cheapest{}), negative);
  CHECK_THROWS_WITH(wend::count(Acyclic{{rebate}}, {.strategy = "dijkstra"}), negative);
  for (const char* const strategy : {"", "dp", "anytime-beam"})
    CHECK(wend::solve(Acyclic{{rebate}}, {.strategy = strategy}).value == -12);
}

TEST_CASE("a negative estimate allows negative costs, wherever it is given") {
  // The second has one only after its first move, and the third has a cycle.
  const Guided early{{rebate, {-20, -20}}}, late{{{{0, -1, 8}, {0, 1, 15}, {1, -1, -10}}, {5, -10}}};
  const Guided cyclic{{{{0, -1, 3}, {0, 1, 8}, {1, 0, 1}, {1, -1, -20}}, {-20, -20}}};
  CHECK(wend::solve(early).value == -12);
  CHECK(wend::solve(late).value == 5);
  CHECK(wend::solve(cyclic).value == -12);
  CHECK(wend::tabulate(early).value(0) == -12);
  for (const Guided& puzzle : {early, late, cyclic}) {
    CHECK(wend::check(puzzle).passed());
    for (const auto& strategies : {blind, guided})
      for (const std::string& strategy : strategies)
        CHECK_THROWS_WITH(wend::solve(puzzle, {.strategy = strategy}), negative);
  }
}

TEST_CASE("a negative estimate does no harm where no cost is negative") {
  const Guided puzzle{{{{0, -1, 3}, {0, 1, 1}, {1, 0, 1}, {1, -1, 1}}, {-1, lowest}}};
  for (const char* const strategy : {"", "dijkstra", "astar", "idastar", "anytime", "anytime-beam"}) {
    const auto result = wend::solve(puzzle, {.strategy = strategy});
    CHECK((result.value == 2 && result.optimal));
  }
}

TEST_CASE("elsewhere a negative cost is an error when it is met, and check looks for one") {
  const Edges met{{{0, 1, 1}, {1, -1, -5}}};
  for (const char* const strategy : {"", "dp", "dijkstra", "anytime-beam"})
    CHECK_THROWS_WITH(wend::solve(met, {.strategy = strategy}), negative);
  CHECK_THROWS_WITH(wend::tabulate(met), negative);
  const wend::CheckReport report = wend::check(Edges{rebate});
  REQUIRE(report.failures() == 1);
  CHECK(report.findings[0].kind == "negative-cost");
}

TEST_CASE("a cost that cannot be negated is an error") {
  for (const char* const strategy : {"", "anytime-beam"})
    CHECK_THROWS_WITH(wend::solve(Greatest{{{{0, -1, 5}, {0, 1, -10}, {1, -1, lowest}}}}, {.strategy = strategy}),
                      doctest::Contains("overflows"));
}

TEST_CASE("an estimate that the solution refutes is an error, with or without its moves") {
  const Guided puzzle{{{{0, 1, 1}, {1, -1, 1}}, {0, 9}}};
  const doctest::Contains refuted("overestimates: it gives 9 at '1', but the solution that was found totals 1");
  for (const bool moves : {true, false})
    for (const char* const strategy : {"", "astar", "idastar", "anytime", "greedy", "beam", "dp"})
      CHECK_THROWS_WITH(wend::solve(puzzle, {.strategy = strategy, .moves = moves}), refuted);
  CHECK_THROWS_WITH(wend::count(puzzle), refuted);
  CHECK(wend::dijkstra(puzzle).value == 2);
}

TEST_CASE("an estimate that promises nothing is not refuted, however much the rest of a path gains") {
  constexpr std::int64_t half = std::int64_t{1} << 62;
  CHECK(wend::anytime_beam(Hopeful{{{{{0, 1, -half}, {1, 2, half}, {2, -1, half}}}}}).value == half);
}

TEST_CASE("a tree with an objective takes its heuristic as the bound, and checks it") {
  const auto result = wend::branch_and_bound(Subsets{20});
  CHECK(result.value == (2 << 20) - 2);
  CHECK(result.stats.generated < 100);
  CHECK_THROWS_WITH(wend::branch_and_bound(Subsets{20, 1}), doctest::Contains("underestimates"));
}

TEST_CASE("a limit or a failure is remembered whoever catches it") {
  const Cheapest catching{.catches_everything = true};
  const auto no_memory = wend::solve(Endless{}, catching, {.max_memory = 1 << 20});
  CHECK((no_memory.limit == wend::Limit::memory && !no_memory.bound));
  const auto no_states = wend::solve(Endless{}, catching, {.max_states = 1000});
  CHECK((no_states.limit == wend::Limit::states && !no_states.bound));
  CHECK_THROWS_WITH(wend::solve(Endless{.failing = 9}, catching), "the rules fail");
  CHECK(wend::bfs(Endless{.catches_everything = true}, {.max_memory = 1 << 20}).limit == wend::Limit::memory);
}

TEST_CASE("a path through a twin's branches replays, with its forced moves") {
  for (const char* const strategy : {"bfs", "dijkstra", "dfs", "beam"}) {
    const auto result = wend::solve(Mirrored{}, {.strategy = strategy});
    CHECK(result.value == 3);
    REQUIRE(result.states.size() == 4);
    CHECK(result.states.back() >= 8);
  }
}
