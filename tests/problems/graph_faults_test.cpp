// Kinds of mistake that search code is known to make, each as the smallest graph that shows it.

#include <algorithm>

#include "support/process.hpp"

using namespace wend::test;
using Lines = std::vector<std::string>;

namespace {

std::string on_lines(std::string text) {
  std::replace(text.begin(), text.end(), ';', '\n');
  return text + "\n";
}

/// Every strategy must give `value` with moves that replay to it, or refuse and name `otherwise`.
void check_all(const std::string& puzzle, const Lines& strategies, const std::string& otherwise,
               const Lines& may_refuse, const std::string& graph, const std::string& value) {
  CAPTURE(graph);
  for (const std::string& strategy : strategies) {
    CAPTURE(strategy);
    const Finished run = wend_cli({"solve", puzzle, "--strategy", strategy, "--format", "json"}, on_lines(graph));
    if (run.status == 2 && std::count(may_refuse.begin(), may_refuse.end(), strategy) != 0) {
      CHECK(contains(run.err, otherwise));
      continue;
    }
    const Json result = run.json().at(0);
    CHECK(result["value"].text() == value);
    CHECK(result["status"].text() == (value == "null" ? "unsolvable" : "solved"));
    if (value != "null")
      CHECK(wend_cli({"verify", puzzle, "--moves", join(result["moves"].texts()), "--format", "judge"}, on_lines(graph))
                .out == value + "\n");
  }
}

void check_path(const std::string& graph, const std::string& value) {
  check_all("digraph", {"", "bfs", "dijkstra", "astar", "idastar", "bidirectional", "anytime"}, "dijkstra", {"bfs"},
            graph, value);
}

void check_game(const std::string& graph, const std::string& value, bool repeats = false) {
  const Lines top_down{"minimax", "minimax-plain", "alphabeta"};
  check_all("game-graph", {"", "minimax", "minimax-plain", "alphabeta", "retrograde"}, "retrograde",
            repeats ? top_down : Lines(), graph, value);
}

std::string moves_of(const std::string& graph, const std::string& strategy) {
  return join(wend_cli({"solve", "game-graph", "--strategy", strategy, "--format", "json"}, on_lines(graph))
                  .json()
                  .at(0)["moves"]
                  .texts());
}

}  // namespace

TEST_CASE("a state is reopened when the heuristic is inconsistent") {
  check_path("start S;goal G;edge S A 3;edge S B 1;edge B A 1;edge A G 3;estimate B 4", "5");
}
TEST_CASE("a goal is not accepted when first generated") {
  check_path("start S;goal G;edge S G 10;edge S A 1;edge A G 1", "2");
}
TEST_CASE("two searches go on past their first meeting") {
  check_path("start S;goal G;edge S M 5;edge M G 5;edge S A 3;edge A B 3;edge B G 3", "9");
}
TEST_CASE("the start may be a goal") { check_path("start S;goal S;edge S A 1;edge A S 1", "0"); }
TEST_CASE("a cycle that costs nothing ends") {
  check_path("start S;goal G;edge S A 0;edge A S 0;edge A A 0;edge A G 2", "2");
}
TEST_CASE("a search with no solution ends") {
  check_path("start S;goal G;edge S A;edge A B;edge B S;edge G S", "null");
}
TEST_CASE("the cheapest of parallel moves is taken") {
  check_path("start S;goal G;edge S G 7;edge S G 4;edge S G 9", "4");
}
TEST_CASE("every start and every goal is used") {
  check_path("start S;start T;goal G;goal H;edge S G 9;edge S H 8;edge T H 3", "3");
}
TEST_CASE("a state met by a long way is met again by a short one") {
  check_path("start S;goal G;edge S A;edge A B;edge B C;edge S C;edge C D;edge D G", "3");
}
TEST_CASE("decimal costs are exact") { check_path("start S;goal G;edge S A 0.25;edge A G 0.5;edge S G 0.875", "0.75"); }
TEST_CASE("a sum may pass 32 bits") {
  check_path("start S;goal G;edge S A 2000000000;edge A B 2000000000;edge B G 2000000000", "6000000000");
}
TEST_CASE("one huge cost needs no huge queue") {
  check_path("start S;goal G;edge S G 1000000000000;edge S A 1;edge A G 1", "2");
}

TEST_CASE("a negative cost names its line, bfs refuses unequal costs, and an overflow is an error") {
  CHECK(contains(wend_cli({"solve", "digraph"}, on_lines("start S;goal G;edge S G -1")).err, ":3:"));
  CHECK(wend_cli({"solve", "digraph", "--strategy", "bfs"}, on_lines("start S;goal G;edge S A 1;edge A G 2")).status ==
        2);
  const Finished overflow =
      wend_cli({"solve", "digraph", "--format", "judge"},
               on_lines("start S;goal G;edge S A 5000000000000000000;edge A G 5000000000000000000"));
  CHECK((overflow.status == 2 && overflow.out == "invalid\n"));
}

TEST_CASE("a path visits no state twice") {
  const std::string graph = on_lines("start A;goal C;edge A B 1;edge B B 0;edge B C 1");
  CHECK(wend_cli({"count", "digraph", "--format", "judge"}, graph).out == "1\n");
  const auto listed = wend_cli({"solve", "digraph", "--all", "--format", "json"}, graph).json();
  REQUIRE(listed.size() == 2);
  CHECK(join(listed[0]["solution"]["moves"].texts()) == "B C");
}

TEST_CASE("the roads of Rome have their known distance") {
  const std::string roads = public_case("digraph/rome99.gr");
  if (roads.empty()) return;
  for (const char* strategy : {"dijkstra", "astar", "bidirectional", "anytime"})
    CHECK(wend_cli({"solve", "digraph", roads, "--option", "from=1", "--option", "to=3353", "--strategy", strategy,
                    "--format", "judge"})
              .out == "30305\n");
}

TEST_CASE("a bound from a cut-off is not reused as a value") {
  check_game("start R;max R A B;min A 3 X;min B X;max X 4 9", "9");
}
TEST_CASE("the move returned achieves the value") {
  for (const char* strategy : {"minimax", "minimax-plain", "alphabeta", "retrograde"})
    CHECK(moves_of("start R;max R A B;min A 5 7;min B 5 1", strategy) == "A 5");
}
TEST_CASE("players need not alternate") { check_game("start R;max R A 2;max A 1 B;min B 6 8", "6"); }
TEST_CASE("the minimiser may move first") { check_game("start R;min R A B;max A 1 4;max B -2 3", "3"); }
TEST_CASE("repeating is better than losing") { check_game("start R;max R A -5;min A R 5", "0", true); }
TEST_CASE("a value that depends on the path is not remembered") {
  check_game("start R;min R A B;max A B 7;min B A 9", "7", true);
}
TEST_CASE("best play collects its win") { check_game("start R;max R A;max A R B;max B A 4", "4", true); }
TEST_CASE("retrograde takes the latest of equal losses and the soonest of equal wins") {
  CHECK(moves_of("start R;max R A B;min A -1;min B C;max C D;min D -1", "retrograde") == "B C D -1");
  CHECK(moves_of("start R;max R B A;min A 1;min B C;max C D;min D 1", "retrograde") == "A 1");
}

TEST_CASE("an estimate that is too high never gives a wrong answer, on the path that is found or off it") {
  for (const std::string cost : {"1", "0.30000000000000004"}) {
    const std::string graph = "start S; goal G; edge S G 500; edge S A " + cost + "; edge A G 100; estimate A 900";
    for (const char* const strategy : {"astar", "idastar", "anytime", "anytime-beam", "dp"}) {
      const Finished solved = wend_cli({"solve", "digraph", graph, "--strategy", strategy, "--format", "judge"});
      CHECK(solved.out == "invalid\n");
      CHECK(contains(solved.err, "the estimate is 900 at 'A', and the true distance is 100"));
    }
    const Finished blind = wend_cli({"solve", "digraph", graph, "--strategy", "dijkstra", "--format", "judge"});
    CHECK(blind.out == (cost == "1" ? "101\n" : "100.3\n"));
    const Finished checked = wend_cli({"check", "digraph", graph, "--format", "judge"});
    CHECK(checked.status == 1);
    CHECK(checked.out == "1\n");
  }
}
