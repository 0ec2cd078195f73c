#include <doctest/doctest.h>

#include <random>
#include <wend/check.hpp>
#include <wend/search.hpp>

#include "problems/game_graph.hpp"

namespace {

using wend::detail::Line;
using wend::detail::Search;

/// From 1 to `goal`, by adding 1 or doubling, up to `most`.
struct Doubling {
  std::int64_t goal, most;
  std::int64_t overestimated = 0;
  using State = std::int64_t;

  State start() const { return 1; }
  bool is_goal(State n) const { return n == goal; }
  void successors(State n, auto emit) const {
    if (n < most) emit("add", n + 1);
    if (n <= most / 2) emit("double", 2 * n);
  }
  int heuristic(State n) const {
    if (n > goal) return wend::dead_end<int>;
    int doublings = 0;
    for (State reached = n; reached < goal; reached *= 2) ++doublings;
    return n == overestimated ? 1000 : doublings;
  }
};

/// Counts to `goal`. Its state's own key keeps only the count's remainder.
struct Forgetful {
  int goal, kept;
  struct State {
    int count, kept;

    std::string encode() const { return {static_cast<char>(count % kept), static_cast<char>(kept)}; }
    static State decode(std::string_view key) { return {key[0], key[1]}; }
  };

  State start() const { return {0, kept}; }
  bool is_goal(State s) const { return s.count == goal; }
  void successors(State s, auto emit) const {
    if (s.count < goal) emit("up", {s.count + 1, kept});
  }
};

/// Counts to 3, and may stop wherever it likes.
struct Stopping {
  using State = int;
  static constexpr bool tree = true, maximize = true;
  int bound_until;  ///< From there on `bound` promises nothing better.

  State start() const { return 0; }
  bool is_goal(State /*count*/) const { return true; }
  void successors(State count, auto emit) const {
    if (count < 3) emit("up", count + 1);
  }
  int objective(State count) const { return count; }
  int bound(State count) const { return count < bound_until ? 3 : count; }
};

/// Checks a sound puzzle with a stand-in for one strategy.
wend::CheckReport check_with_idastar(void (*stand_in)(wend::detail::Search&)) {
  const Doubling problem{4, 8};
  wend::Silent silent;
  wend::detail::RulesInstance<Doubling> instance(problem, silent);
  wend::detail::add_parts(wend::detail::AllProbes(), instance);
  instance.add_part<wend::detail::IdaStarKernel>(stand_in);
  return wend::detail::check_instance(instance, {.timeout = std::chrono::minutes(10)});
}

}  // namespace

TEST_CASE("a sound puzzle passes, and the report counts what was covered") {
  const wend::CheckReport report = wend::check(Doubling{7, 10}, {.max_states = 10});
  CHECK(report.passed());
  CHECK(report.whole_space);
  CHECK(report.states == 10);
  CHECK(report.moves == 9 + 5);
  CHECK(!wend::check(Doubling{7, 10}, {.max_states = 5}).whole_space);
}

TEST_CASE("a finding has the fewest moves that lead to it") {
  const wend::CheckReport report = wend::check(Doubling{20, 30, 10}, {.max_states = 100});
  REQUIRE(report.failures() == 1);
  CHECK(report.findings[0].kind == "heuristic");
  CHECK(report.findings[0].state == "10");
  CHECK(report.findings[0].moves == std::vector<std::string>{"add", "double", "add", "double"});
}

TEST_CASE("a sample finds an overestimate by a path to a goal that lies far beyond it") {
  constexpr std::int64_t goal = 1LL << 40;
  const wend::CheckReport report = wend::check(Doubling{goal, 4 * goal, 1}, {.max_states = 2000});
  CHECK(!report.whole_space);
  REQUIRE(report.failures() == 1);
  CHECK(report.findings[0].message.ends_with("the true distance is at most 40"));
}

TEST_CASE("an infinite space of growing states ends by default, and within a limit on memory") {
  const auto words = wend::make_problem(
      std::string(), [](const std::string& word, auto emit) { emit("a", word + 'a'), emit("b", word + 'b'); },
      [](const std::string& word) { return word == "abba"; });
  const wend::CheckReport report = wend::check(words, {.max_memory = 1 << 20});
  CHECK(report.passed());
  CHECK(!report.whole_space);
  CHECK(report.states < 4000);
}

TEST_CASE("a strategy that disagrees with Boost.Graph is found") {
  const wend::CheckReport report = check_with_idastar([](Search& search) {
    search.outcome.finish(std::int64_t{3});
    search.outcome.line = Line{.choices = {0, 0, 0}};
  });
  REQUIRE(report.failures() == 1);
  CHECK(report.findings[0].kind == "strategies");
  CHECK(report.findings[0].message == "idastar/own gives 3, but Boost.Graph on the explicit graph gives 2");
}

TEST_CASE("a line that does not replay to its value is found") {
  const wend::CheckReport report = check_with_idastar([](Search& search) {
    search.outcome.finish(std::int64_t{2});
    search.outcome.line = Line{.choices = {0, 0, 0}};
  });
  REQUIRE(report.failures() == 1);
  CHECK(report.findings[0].kind == "replay");
  CHECK(report.findings[0].moves == std::vector<std::string>{"add", "add", "add"});
}

TEST_CASE("random games whose positions repeat raise no alarm, whole or sampled") {
  using wend::problems::GameGraph;
  using wend::problems::Node;
  std::mt19937 random(11);
  for (int round = 0; round < 200; ++round) {
    const auto size = static_cast<Node>(2 + random() % 10);
    std::vector<GameGraph::Position> positions;
    std::vector<wend::problems::Edge> edges;
    for (Node from = 0; from < size; ++from) {
      positions.push_back({random() % 2 == 0, static_cast<int>(random() % 9) - 4});
      for (auto left = random() % 4; left > 0; --left) edges.push_back({from, static_cast<Node>(random() % size), 0});
    }
    const wend::CheckReport report =
        wend::check(GameGraph(positions, edges, 0), {.max_states = round % 2 == 0 ? 3 : 99});
    INFO(report.text());
    CHECK(report.passed());
  }
}

TEST_CASE("a state's own key that loses something is found, however late that shows") {
  CHECK(wend::check(Forgetful{9, 10}).passed());
  for (const int kept : {9, 2}) {
    const wend::CheckReport report = wend::check(Forgetful{9, kept});
    REQUIRE(!report.passed());
    CHECK(report.findings[0].kind == "shared-key");
    CHECK(report.findings[0].moves.size() == 9);
  }
}

TEST_CASE("goals below goals are checked, and so is a bound that hides a better one") {
  const wend::CheckReport sound = wend::check(Stopping{3});
  CHECK_MESSAGE(sound.passed(), sound.text());
  CHECK(sound.states == 4);
  const wend::CheckReport report = wend::check(Stopping{1});
  REQUIRE(report.failures() == 1);
  CHECK(report.findings[0].kind == "bound");
  CHECK(report.findings[0].state == "2");
}
