// Strategies written against the public interface, as library calls.

#include <doctest/doctest.h>

#include <wend/search.hpp>
#include <wend/strategy.hpp>

#include "support/process.hpp"
#include "support/random_graph.hpp"
#include "support/scripted.hpp"

using namespace wend::test;

namespace {

struct OwnAStar {
  static constexpr wend::About about{.name = "own-astar", .exact = true};

  template <wend::Informed Run>
  void operator()(Run& run) const {
    auto reached = run.reached();
    auto open = run.template queue<typename Run::Cost>();
    const auto push = [&](wend::Node node) { open.push(reached.cost(node) + run.estimate(node), node); };
    for (const wend::Node start : reached.starts()) push(start);
    while (!open.empty()) {
      const wend::Node node = open.pop();
      if (!reached.is_open(node)) continue;
      if (run.is_goal(node)) {
        run.offer(reached.path_to(node));
        break;
      }
      reached.relax(node, push);
    }
    run.prove_optimal();
  }
};

/// Keeps its own table and paths, with states as values, under priorities that are no plain numbers.
struct OwnDijkstra {
  static constexpr wend::About about{.name = "own-dijkstra", .exact = true};

  template <wend::PathProblem Run>
  void operator()(Run& run) const {
    using Way = std::vector<typename Run::State>;
    auto is_done = run.template table<bool>();
    auto open = run.template queue<std::pair<typename Run::Cost, std::size_t>, Way>();
    for (const auto& start : run.starts()) open.push({0, 0}, {start});
    while (!open.empty() && !run.best()) {
      const auto cost = open.top_priority().first;
      Way way = open.pop();
      if (std::exchange(is_done[way.back()], true)) continue;
      if (run.is_goal(way.back())) run.offer(way);
      for (const auto& child : run.children(way.back())) {
        way.push_back(child.state);
        open.push({cost + child.cost, way.size()}, way);
        way.pop_back();
      }
    }
    run.prove_optimal();
  }
};

/// The short way looks worse at first, and the guess takes its first step for a dead end.
struct Fork {
  using State = int;
  using Cost = int;
  State start() const { return 0; }
  bool is_goal(State s) const { return s == 9; }
  void successors(State s, auto emit) const {
    if (s == 0) emit("long", 1, 1);
    if (s == 0) emit("short", 2, 2);
    if (s == 1) emit("on", 9, 10);
    if (s == 2) emit("on", 9, 1);
  }
  int hunch(State s) const { return s == 2 ? wend::dead_end<int> : 0; }
  static auto heuristics() { return std::array{wend::Heuristic{"hunch", &Fork::hunch, wend::as_guess}}; }
};

}  // namespace

TEST_CASE_TEMPLATE("strategies of one's own agree with Bellman and Ford", Cost, int, double) {
  std::mt19937 random(12);
  for (int round = 0; round < 300; ++round) {
    CAPTURE(round);
    const auto graph = random_graph<Cost>(random, 9, 0, 6, std::is_integral_v<Cost> ? Cost(1000) : Cost(0.25));
    const std::optional<Cost> truth = bellman_ford(graph);
    for (const auto& result :
         {wend::solve(graph, OwnAStar()), wend::solve(graph, OwnDijkstra(), {.encoding = "text"})}) {
      CHECK(result.status == (truth ? wend::Status::solved : wend::Status::unsolvable));
      CHECK(result.value == truth);
      CHECK(result.optimal == truth.has_value());
      Cost total = 0;
      for (const std::size_t move : result.moves) total += graph.edges[move].cost;
      CHECK(total == truth.value_or(0));
    }
  }
}

TEST_CASE("limits hold for a strategy that has no code for them") {
  const auto endless = wend::make_problem(
      0L,
      [](long n, auto emit) {
        for (const long k : {1, 2}) emit(k, 2 * n + k);
      },
      [](long) { return false; });
  const auto by_states = wend::solve(endless, OwnDijkstra(), {.max_states = 1000});
  CHECK(by_states.limit == wend::Limit::states);
  CHECK(by_states.stats.generated <= 1002);
  CHECK(by_states.strategy == "own-dijkstra");
  const auto by_memory = wend::solve(endless, OwnDijkstra(), {.max_memory = 200'000});
  CHECK(by_memory.limit == wend::Limit::memory);
  CHECK(by_memory.stats.peak_bytes <= 200'000);
  CHECK(contains(error_of([&] { wend::solve(endless, OwnAStar()); }), "there is no heuristic"));
}

TEST_CASE("what a strategy does not prove is not claimed") {
  const auto nothing = wend::solve(Fork(), Scripted{[](auto&) {}});
  CHECK(nothing.status == wend::Status::limit);
  CHECK(nothing.limit == wend::Limit::strategy);

  const auto first_way = wend::solve(Fork(), Scripted{[](auto& run) {
                                       auto way = run.starts();
                                       while (!run.is_goal(way.back()))
                                         way.push_back(run.children(way.back()).front().state);
                                       run.offer(way);
                                       run.prove_bound(2);
                                     }});
  CHECK(first_way.solved());
  CHECK(first_way.value == 11);
  CHECK(first_way.bound == 2);
  CHECK(!first_way.optimal);
}

TEST_CASE("a strategy that offers what is no solution is told so") {
  const auto refusal = [](auto script) { return error_of([&] { wend::solve(Fork(), Scripted{script}); }); };
  CHECK(contains(refusal([](auto& run) { run.offer(run.starts()); }),
                 "scripted offers a path that does not end at a goal"));
  const auto leaps = [](auto& run) {
    auto way = run.starts();
    way.push_back(run.children(run.children(way[0])[0].state)[0].state);
    run.offer(way);
  };
  CHECK(contains(refusal(leaps), "no path from a start"));
  CHECK(contains(refusal([](auto& run) { run.is_goal(wend::Node()); }), "after its reached() has gone"));
}

TEST_CASE("a guess guides inexact strategies, proves nothing, and is refused by exact ones") {
  const auto hasty = wend::solve(Fork(), {.strategy = "weighted-astar:weight=1"});
  CHECK(hasty.strategy == "weighted-astar:weight=1");
  CHECK(hasty.heuristic == "hunch");
  CHECK(hasty.value == 11);
  CHECK(!hasty.optimal);
  CHECK(!hasty.bound);
  CHECK(wend::solve(Fork()).value == 3);
  CHECK(contains(error_of([] { wend::astar(Fork()); }), "guesses"));
  CHECK(contains(error_of([] { wend::solve(Fork(), {.heuristic = "hunch"}); }), "is a guess"));
}

TEST_CASE("weighted A* stays within its weight of a bound that is true") {
  std::mt19937 random(5);
  for (int round = 0; round < 300; ++round) {
    CAPTURE(round);
    auto graph = random_graph<int>(random, 12, 0, 9, 1);
    add_estimates(graph, random);
    const std::optional<int> truth = bellman_ford(graph);
    const auto result = wend::solve(graph, {.strategy = "weighted-astar:weight=2.5"});
    REQUIRE(result.solved() == truth.has_value());
    if (!truth) continue;
    CHECK(*result.bound <= *truth);
    CHECK(*result.value >= *truth);
    CHECK(2 * *result.value <= 5 * *result.bound);
    CHECK(result.optimal == (result.bound == result.value));
  }
}

TEST_CASE("a beam that is too narrow is a limit") {
  const Graph<int> trap{.nodes = 4, .edges = {{0, 1, 1}, {0, 2, 5}, {2, 3, 1}}, .firsts = {0}, .lasts = {3}};
  const auto narrow = wend::solve(trap, {.strategy = "beam:width=1"});
  CHECK(narrow.status == wend::Status::limit);
  CHECK(narrow.limit == wend::Limit::width);
  CHECK(wend::solve(trap, {.strategy = "beam:width=2"}).value == 6);
}

TEST_CASE("a bad parameter is refused with the cause") {
  const auto refusal = [](const char* text) { return error_of([&] { wend::solve(Fork(), {.strategy = text}); }); };
  CHECK(refusal("beam:width=0") == "beam: width must be a whole number from 1, not '0'");
  CHECK(refusal("beam:width=1.5") == "beam: width must be a whole number from 1, not '1.5'");
  CHECK(refusal("beam:wide=3") == "beam has no parameter 'wide'; it has width");
  CHECK(refusal("beam:width") == "beam: 'width' is no parameter; write NAME=VALUE");
  CHECK(refusal("beam:width=1:width=2") == "beam: width is given twice");
  CHECK(refusal("dijkstra:width=1") == "dijkstra has no parameter 'width'; it has none");
  CHECK(contains(refusal("weighted-astar:weight=nan"), "weight must be a number from 1"));
}
