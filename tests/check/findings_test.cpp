// Each mistake of the broken plugin, through the command line.

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

#include "support/process.hpp"

using namespace wend::test;

namespace {

/// A limit on states in place of the default on time, so that a slow machine covers the same states.
Finished run_check(const std::string& input, const std::string& format = "json") {
  return wend_cli({"check", WEND_BROKEN_PLUGIN, input, "--format", format, "--max-states", "20000"});
}

struct Expected {
  const char *input, *kind, *moves, *words;
};

void finds(const Expected& expected, const std::string& severity = "failure", const std::string& coverage = "whole") {
  const Finished run = run_check(expected.input);
  INFO(std::string(expected.input), ": ", run.out, run.err);
  CHECK(run.status == (severity == "failure" ? 1 : 0));
  const Json report = run.json().at(0);
  CHECK(report["coverage"].text() == coverage);
  int matches = 0;
  for (const Json& finding : report["findings"].items()) {
    if (finding["kind"].text() != expected.kind) continue;
    ++matches;
    CHECK(finding["severity"].text() == severity);
    CHECK(join(finding["moves"].texts()) == std::string(expected.moves));
    CHECK(contains(finding["message"].text(), expected.words));
  }
  CHECK(matches == 1);
}

}  // namespace

TEST_CASE("the sound puzzles pass, with no note and nothing left out") {
  for (const std::string puzzle : {"walk", "hole", "bits", "greatest-bits", "heap"}) {
    const Finished run = run_check(puzzle + " sound");
    INFO(puzzle, ": ", run.out, run.err);
    CHECK(run.status == 0);
    const Json report = run.json().at(0);
    CHECK(report["findings"].items().empty());
    CHECK(report["coverage"].text() == "whole");
    CHECK(report["checked"].texts().back() == "strategies");
  }
}

TEST_CASE("hooks that throw, vary or race are found") {
  finds({"walk throws", "exception", "R R R", "a loose plank"}, "failure", "sample");
  finds({"walk varies", "moves", "R R R", "from one call to the next"});
  const Finished run = run_check("walk races");
  CHECK(run.status == 1);
  CHECK(run.json().at(0)["findings"].items().at(0)["kind"].text() == "threads");
}

TEST_CASE("faults of an encoding are found") {
  finds({"walk decode", "encoding", "R R R", "'3' is decoded as '-3'"});
  finds({"walk shared-key", "shared-key", "R R R", "the key of '0'"});
  finds({"walk range", "fields", "R R R", "the field 'at' holds 3"});
  finds({"hole stale-gap", "fields", "2", "has a stale gap"});
}

TEST_CASE("false claims about a path puzzle are found") {
  finds({"walk one-way", "reversible", "R R R", "no move takes the last one back"});
  finds({"walk toll", "reversible", "R R R", "taking it back 5"});
  finds({"walk toll", "equal_costs", "R R R L", "5"});
  finds({"walk missing-predecessor", "predecessors", "R R R", "leaves out"});
  finds({"walk false-predecessor", "predecessors", "R R R", "from which no move leads here"});
  finds({"walk missing-goal", "goals", "R R R R R R", "does not list it"});
  finds({"walk false-goal", "goals", "R R R", "is_goal is false"});
  finds({"walk undoes", "undoes", "R R", "leads elsewhere"});
  finds({"walk unsolvable", "unsolvable", "R R R R R R", "it is too far"});
  finds({"walk formula", "formula", "R R R", "gives 5 here, and search 6"});
}

TEST_CASE("forms and branches that change the answer are found") {
  finds({"walk normalize", "normalize", "R R R", "into '4'"});
  finds({"walk canonical", "canonical", "L L", "can change the answer"});
  finds({"walk lost-branch", "branches", "R R R R", "from 12 to no solution"});
  finds({"walk illegal-branch", "branches", "R R R", "no legal move"});
  finds({"bits no-branch", "branches", "0 0 1 1", "finds none"});
  finds({"bits few-branches", "branches", "0 0 1 1", "not counted"}, "note");
  finds({"greatest-bits few-branches", "branches", "0 0 1 1", "none as good"});
  finds({"heap lost-branch", "branches", "2 2 2", "better than any"});
}

TEST_CASE("each heuristic is held to the true distance") {
  finds({"walk overestimate", "heuristic", "R R R", "the estimate is 7 at '3', and the true distance is 6"});
  finds({"walk dead-end", "heuristic", "R R R", "dead end"});
  finds({"walk second-overestimate", "heuristic", "R R R", "'second'"});
  finds({"hole pdb", "heuristic", "", "'pdb' overestimates"});
  finds({"walk between", "heuristic_between", "R R R", "it gives 7 from '0' to '3', and there is a way that costs 6"});
  finds({"walk drift", "heuristic_change", "R R R R", "drifts"});
  finds({"walk off-picture", "picture_cell", "R R R", "that row's length is 1"});
  finds({"hole shift", "shift", "2", "drifts"});
  finds({"walk inconsistent", "inconsistent", "R R R", "from 8 to 0"}, "note");
}

TEST_CASE("a puzzle's own verdict on a solution is held to its rules") {
  finds({"walk lenient", "verify_solution", "R R R",
         "it gives 6 for these moves, but by the rules they are no solution"});
}

TEST_CASE("false claims about a tree are found") {
  finds({"bits merges", "tree", "1 0", "also reached by the moves '0 1'"});
  finds({"greatest-bits merges", "tree", "1 0", "still found"}, "note");
  finds({"bits undo", "undo", "0 1", "does not restore"});
  finds({"bits weight", "first_move_weight", "", "makes the count 9, but there are 6"});
  finds({"greatest-bits bound", "bound", "0 0", "worth 12"});
  finds({"queens lanes", "lanes", "", "one state at a time gives 4"});
}

TEST_CASE("false claims about a game are found") {
  finds({"heap cycle", "acyclic", "1 2 0 0 0", "come back"});
  finds({"heap stage", "stage", "2 1", "from 2 to 2"});
  finds({"heap stages", "stage", "2 2 2", "not below stages()"});
  finds({"heap stage-states", "stage_states", "1 2", "misses this state"});
  finds({"heap variants", "variants", "2", "other moves"});
  finds({"heap bounds", "bounds", "1 2", "50 to 100"});
}

TEST_CASE("a sample raises no false alarm, and says that it is one") {
  for (const char* input : {"endless-walk sound", "long-walk sound"}) {
    const Finished run = run_check(input, "text");
    INFO(run.out);
    CHECK(run.status == 0);
    CHECK(contains(run.out, "passed on a sample"));
  }
}

TEST_CASE("a sample finds what it can prove") {
  finds({"endless-walk overestimate", "heuristic", "R R R", "the true distance is 6"}, "failure", "sample");
  finds({"long-walk formula", "formula", "R R", "by way of the best move"}, "failure", "sample");
  const Finished run = run_check("many-queens lanes");
  CHECK(run.json().at(0)["findings"].items().at(0)["kind"].text() == "lanes");
}

TEST_CASE("each format reports every instance, and one failure decides the exit status") {
  const Finished judged = run_check("walk sound\nwalk formula\nwalk inconsistent", "judge");
  CHECK(judged.out == "0\n1\n0\n");
  CHECK(judged.status == 1);
  const std::string text = run_check("walk formula", "text").out;
  CHECK(text.starts_with("failure (formula): the formula gives 5 here, and search 6\n  moves: R R R\n  state: 3\n"));
  CHECK(contains(text, "failed on the whole space"));
}

TEST_CASE("an estimate in a digraph that exceeds the true distance fails") {
  const Finished run =
      wend_cli({"check", "digraph", "start S\ngoal G\nedge S G 5\nedge S A 1\nedge A G 1\nestimate A 9"});
  CHECK(run.status == 1);
  CHECK(contains(run.out, "the estimate is 9 at 'A', and the true distance is 1"));
}

TEST_CASE("with no input on a terminal the example is checked") {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  REQUIRE(terminal >= 0);
  REQUIRE((grantpt(terminal) == 0 && unlockpt(terminal) == 0));
  const Finished run =
      Process({"/bin/sh", "-c", R"(exec "$0" check "$1" < "$2")", WEND_PROGRAM, WEND_BROKEN_PLUGIN, ptsname(terminal)})
          .wait();
  close(terminal);
  CHECK(contains(run.err, "example"));
  CHECK(contains(run.out, "overestimates"));
}
