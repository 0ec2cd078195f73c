// Beginning after some moves, and at the ends of random walks.

#include <algorithm>
#include <set>

#include "support/process.hpp"

namespace {

using namespace wend::test;
using Words = std::vector<std::string>;

const std::string two_starts = "start S; start T; goal G; edge S A 1; edge T B 1; edge A G 5; edge B G 7; edge A B 1";
const std::string solved_board = "1 2 3 4 5 6 7 8 0";

std::string judged(Words arguments) {
  arguments.insert(arguments.end(), {"--format", "judge"});
  return wend_cli(arguments).out;
}

std::vector<Json> results(Words arguments, const std::string& input = "") {
  arguments.insert(arguments.end(), {"--format", "json"});
  const Finished finished = wend_cli(arguments, input);
  INFO(finished.err);
  CHECK(finished.status == 0);
  return finished.json();
}

Words walks_of(const std::vector<Json>& all) {
  Words walks;
  for (const Json& result : all) walks.push_back(join(result["after"].texts()));
  return walks;
}

}  // namespace

TEST_CASE("every command begins after the moves, from whichever start allows them") {
  CHECK(judged({"solve", "digraph", two_starts, "--after", "A"}) == "5\n");
  CHECK(judged({"solve", "digraph", two_starts, "--after", "B"}) == "7\n");
  CHECK(judged({"solve", "digraph", two_starts, "--after", ""}) == "6\n");
  CHECK(judged({"explore", "digraph", two_starts, "--after", "A B"}) == "2\n");
  CHECK(judged({"compare", "digraph", two_starts, "--after", "B"}) == "7\n");
  CHECK(judged({"verify", "digraph", two_starts, "--after", "A", "--moves", "B G"}) == "8\n");
  CHECK(contains(wend_cli({"graph", "digraph", two_starts, "--after", "B"}).out, "\"G"));
  CHECK(!contains(wend_cli({"graph", "digraph", two_starts, "--after", "B"}).out, "\"A"));
  for (const char* command : {"solve", "count", "explore", "check", "encodings", "compare"})
    CHECK(walks_of(results({command, "digraph", two_starts, "--after", "A B"})).at(0) == "A B");
}

TEST_CASE("a move that is not legal is named") {
  const Finished finished = wend_cli({"solve", "digraph", two_starts, "--after", "A S", "--format", "json"});
  CHECK(finished.status == 2);
  CHECK(contains(finished.json().at(0)["error"].text(), "--after: move 2, 'S', is not legal"));
}

TEST_CASE("counts after each first move add up to the whole, though the puzzle weighs its first moves") {
  std::string counts;
  for (int column = 1; column <= 8; ++column)
    counts += judged({"count", "n-queens", "8", "--after", std::to_string(column)});
  CHECK(counts == "4\n8\n16\n18\n18\n16\n8\n4\n");
  CHECK(wend_cli({"check", "n-queens", "6", "--after", "2"}).status == 0);
  CHECK(wend_cli({"count", "n-queens", "8", "--after", "1", "--distinct"}).status == 2);
}

TEST_CASE("a board shows the moves that came before the search") {
  const Json result = results({"solve", "n-queens", "4", "--after", "2 4"}).at(0);
  CHECK(result["moves"].texts() == Words{"1", "3"});
  CHECK(result["board"].texts() == Words{".Q..", "...Q", "Q...", "..Q."});
}

TEST_CASE("a puzzle's proof that there is no solution holds after any moves") {
  const Json result =
      results({"solve", "sliding-tiles", "2 1 3 4 5 6 7 8 9 10 11 12 13 14 15 0", "--walks", "1"}).at(0);
  CHECK(result["status"].text() == "unsolvable");
}

TEST_CASE("walks have the length asked for, and each is the instance that --after gives") {
  const std::vector<Json> all =
      results({"solve", "sliding-tiles", solved_board, "--walks", "12", "--walk-length", "9"});
  REQUIRE(all.size() == 12);
  for (const Json& result : all) {
    const Words walk = result["after"].texts();
    CHECK(walk.size() == 9);
    CHECK(std::adjacent_find(walk.begin(), walk.end()) == walk.end());
    CHECK(judged({"solve", "sliding-tiles", solved_board, "--after", join(walk)}) == result["value"].text() + "\n");
    CHECK(
        wend_cli({"verify", "sliding-tiles", solved_board, "--moves", join(walk) + " " + join(result["moves"].texts())})
            .status == 0);
  }
}

TEST_CASE("walks depend on the seed alone") {
  const auto walks = [](const char* count, const char* seed, const char* threads) {
    return walks_of(
        results({"solve", "sliding-tiles", solved_board, "--walks", count, "--seed", seed, "--threads", threads}));
  };
  const Words many = walks("300", "5", "4");
  CHECK(many == walks("300", "5", "1"));
  CHECK(Words(many.begin(), many.begin() + 3) == walks("3", "5", "1"));
  CHECK(std::set(many.begin(), many.end()).size() > 250);
  CHECK(walks("3", "9007199254740993", "1") != walks("3", "9007199254740992", "1"));
  CHECK(wend_cli({"solve", "sliding-tiles", solved_board, "--seed", "1"}).status == 2);
}

TEST_CASE("walks leave every start, go on from --after, and stop where nobody can move") {
  const Words all = walks_of(results({"solve", "digraph", two_starts, "--walks", "40"}));
  CHECK(std::set(all.begin(), all.end()) == std::set<std::string>{"A G", "A B G", "B G"});
  const Words later =
      walks_of(results({"solve", "digraph", two_starts, "--after", "A", "--walks", "40", "--walk-length", "1"}));
  CHECK(std::set(later.begin(), later.end()) == std::set<std::string>{"A G", "A B"});
}

TEST_CASE("a game is valued where its walk ends") {
  const std::string game = "start R; max R A B; min A 3 5; min B 4 9";
  std::set<std::string> values;
  for (const Json& result : results({"solve", "game-graph", game, "--walks", "20", "--walk-length", "1"}))
    values.insert(join(result["after"].texts()) + "=" + result["value"].text());
  CHECK(values == std::set<std::string>{"A=3", "B=4"});
}

TEST_CASE("an unproven solution says so, with its bound and the gap") {
  const Words command{"solve",     "sliding-tiles", "8 6 7 2 5 4 3 0 1",      "--heuristic",
                      "manhattan", "--strategy",    "weighted-astar:weight=5"};
  const Json result = results(command).at(0);
  const double value = result["value"].number();
  CHECK(result["optimal"].text() == "false");
  CHECK(result["bound"].number() <= 31);
  CHECK(result["gap"].number() == doctest::Approx((value - result["bound"].number()) / value));
  CHECK(contains(wend_cli(command).out,
                 "not proven optimal; no solution is better than " + result["bound"].text() + ", a gap of"));
}
