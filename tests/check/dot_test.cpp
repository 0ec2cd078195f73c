#include <algorithm>

#include "support/process.hpp"

using namespace wend::test;

namespace {

std::vector<std::string> lines_with(const Finished& run, const std::string& part) {
  std::vector<std::string> lines = run.lines();
  std::erase_if(lines, [&](const std::string& line) { return !contains(line, part); });
  return lines;
}

std::size_t nodes_in(const Finished& run) { return lines_with(run, "[label=").size() - lines_with(run, " -> ").size(); }

}  // namespace

TEST_CASE("graph draws every state and move, and marks the cheapest path") {
  const Finished run =
      wend_cli({"graph", "digraph", "start S\ngoal G\nedge S G 10\nedge A S 3\nedge S A 1\nedge A G 1"});
  CHECK(run.status == 0);
  CHECK(nodes_in(run) == 3);
  CHECK(lines_with(run, " -> ").size() == 4);
  CHECK(lines_with(run, "(1)\", color=red").size() == 2);
  CHECK(lines_with(run, ")\", color=red").size() == 2);
  CHECK(contains(run.out, "all 3 states; a solution of value 2 is marked"));
  CHECK(lines_with(run, "peripheries=2") == lines_with(run, "label=\"G\""));
}

TEST_CASE("graph says when there is no solution") {
  const Finished run = wend_cli({"graph", "digraph", "start S\ngoal G\nedge S A\nedge G S"});
  CHECK(run.status == 0);
  CHECK(contains(run.out, "there is no solution"));
  CHECK(!contains(run.out, "color=red"));
}

TEST_CASE("graph marks a game's best play") {
  const Finished run = wend_cli({"graph", "game-graph", "start R\nmax R A B\nmin A 5 7\nmin B 6 1"});
  CHECK(contains(run.out, "[label=\"A\", color=red"));
  CHECK(!contains(run.out, "[label=\"B\", color=red"));
}

TEST_CASE("a puzzle's text stays text in DOT") {
  const Finished run = wend_cli({"graph", WEND_BROKEN_PLUGIN, "walk odd-text"});
  INFO(run.out, run.err);
  CHECK(contains(run.out, R"(n0 [label="a\"]\\N&amp;lt;\l )"
                          "\uFFFD\\l\""));
}

TEST_CASE("a graph too large to draw is refused, unless it is limited") {
  const Finished refused = wend_cli({"graph", "n-queens", "10"});
  CHECK(refused.status == 2);
  CHECK(refused.out.empty());
  CHECK(contains(refused.err, "--max-states"));

  const Finished cut = wend_cli({"graph", "n-queens", "10", "--max-states", "30"});
  CHECK(cut.status == 0);
  CHECK(nodes_in(cut) == 30);
  CHECK(!contains(cut.out, "n30"));
  CHECK(contains(cut.out, "cut to the 30 states nearest the start"));
  CHECK(contains(cut.out, "dashed"));
}
