// `wend trace`, and `wend play` for one player. tests/page has the page in a browser.

#include <algorithm>

#include "support/workshop.hpp"

using namespace wend::test;

namespace {

const std::string examples = WEND_SOURCE_DIR "/docs/examples/";
const std::string textbook_game = "start R; max R A B C; min A 3 12 8; min B 2 4 6; min C 14 5 2";

std::vector<Json> steps_of(std::vector<std::string> arguments, const Workshop& shop = Workshop()) {
  arguments.insert(arguments.begin(), "trace");
  arguments.insert(arguments.end(), {"--format", "json"});
  const Finished traced = shop.wend(arguments);
  INFO(traced.err);
  REQUIRE(traced.status == 0);
  return traced.json();
}

/// One member of each step that is such an event.
std::string members(const std::vector<Json>& steps, const std::string& event, const std::string& member) {
  std::vector<std::string> found;
  for (const Json& step : steps)
    if (step["event"].text() == event) found.push_back(step.has(member) ? step[member].text() : "-");
  return join(found);
}

}  // namespace

TEST_CASE("A* on the map of Romania expands what the textbook's does, with its figures") {
  const auto steps = steps_of({"digraph", examples + "romania.txt", "--strategy", "astar"});
  CHECK(members(steps, "expand", "state") == "Arad Sibiu Rimnicu Fagaras Pitesti");
  CHECK(members(steps, "expand", "parent") == "null Arad Sibiu Sibiu Rimnicu");
  CHECK(members(steps, "expand", "f") == "366 393 413 415 417");
  CHECK(members(steps, "solution", "value") == "418");
  const auto is_superseded = [](const Json& step) {
    return step.has("reason") && step["reason"].text() == "superseded";
  };
  const auto by_fagaras = std::ranges::find_if(steps, is_superseded);
  REQUIRE(by_fagaras != steps.end());
  CHECK(join({(*by_fagaras)["state"].text(), (*by_fagaras)["parent"].text(), (*by_fagaras)["g"].text()}) ==
        "Bucharest Fagaras 450");
}

TEST_CASE("greedy search, Dijkstra's algorithm and the passes of IDA* on that map are the textbook's too") {
  const auto on_map = [](const std::string& strategy) {
    return steps_of({"digraph", examples + "romania.txt", "--strategy", strategy});
  };
  CHECK(members(on_map("greedy"), "expand", "f") == "366 253 176");
  CHECK(members(on_map("dijkstra"), "expand", "g") == "0 75 118 140 146 220 229 239 299 317 366 374");
  CHECK(members(on_map("idastar"), "pass", "bound") == "366 393 413 415 417 418");
  CHECK(members(on_map("rbfs"), "expand", "state") == "Arad Sibiu Rimnicu Fagaras Rimnicu Pitesti");
}

TEST_CASE("a state that is reached more cheaply after its expansion is shown as reopened") {
  const auto steps =
      steps_of({"digraph", "start S; goal G; edge S A 3; edge S B 1; edge B A 1; edge A G 3; estimate B 4"});
  CHECK(members(steps, "expand", "state") == "S A B A");
  CHECK(members(steps, "expand", "reopened") == "- - - true");
}

TEST_CASE("alpha-beta expands each position of the textbook's game once and prunes two moves, and minimax none") {
  const auto steps = steps_of({"game-graph", textbook_game, "--strategy", "alphabeta"});
  CHECK(members(steps, "expand", "state") == "R A B C");
  CHECK(members(steps, "expand", "alpha") == "null null 3 3");
  CHECK(members(steps, "prune", "move") == "4 6");
  CHECK(members(steps, "prune", "reason") == "cutoff cutoff");
  CHECK(members(steps, "value", "value") == "3 12 8 3 2 2 14 5 2 2 3");
  CHECK(members(steps, "value", "value_is") == "- - - - - at-most - - - at-most -");
  CHECK(members(steps_of({"game-graph", textbook_game, "--strategy", "minimax-plain"}), "prune", "move").empty());
}

TEST_CASE("backtracking shows each board, and reaches the 114 of the first solution for eight queens") {
  const auto steps = steps_of({"n-queens", "8"});
  CHECK(std::ranges::count(steps, "reach", [](const Json& step) { return step["event"].text(); }) == 114);
  CHECK(steps.at(2)["board"].texts().at(0) == "Q.......");
  CHECK(join(steps.back()["moves"].texts()) == "1 5 8 6 3 7 2 4");
}

TEST_CASE("a user's strategies are traced with no code of theirs") {
  const Workshop shop;
  const auto on_map = [&](const char* file) {
    return steps_of({"digraph", examples + "romania.txt", "--strategy", examples + file}, shop);
  };
  CHECK(members(on_map("plain_astar.cpp"), "expand", "state") == "Arad Sibiu Rimnicu Fagaras Pitesti");
  const auto deepening = on_map("plain_idastar.cpp");
  CHECK(members(deepening, "pass", "bound") == "0 393 413 415 417 418");
  CHECK(contains(members(deepening, "prune", "reason"), "bound"));
  const auto played = steps_of({"game-graph", textbook_game, "--strategy", examples + "mcts.cpp:rounds=50"}, shop);
  CHECK(members(played, "expand", "state").starts_with("R "));
}

TEST_CASE("a long search is cut, which is a limit unless it was asked for") {
  const std::string board = "8 6 7 2 5 4 3 0 1";
  const Finished asked =
      wend_cli({"trace", "sliding-tiles", board, "--strategy", "bfs,astar", "--max-steps", "7", "--format", "json"});
  CHECK(asked.status == 0);
  CHECK(asked.lines().size() == 14);
  CHECK(contains(asked.err, "astar: the search is cut after 7 steps"));
  const Finished unasked = wend_cli({"trace", "sliding-tiles", board, "--strategy", "bfs"});
  CHECK(unasked.status == 3);
  CHECK(unasked.lines().size() == 20'001);
  CHECK(unasked.lines().back().starts_with("bfs: no solution so far"));
  CHECK(wend_cli({"trace", "game-graph", textbook_game, "--max-steps", "29"}).err.empty());
  CHECK(contains(wend_cli({"trace", "game-graph", textbook_game, "--max-steps", "28"}).err, "cut"));
}

TEST_CASE("a strategy that does not apply is refused before any is traced, and a page replaces no other file") {
  const Finished refused = wend_cli({"trace", "digraph", examples + "romania.txt", "--strategy", "astar,bfs"});
  CHECK(refused.status == 2);
  CHECK(refused.out.empty());
  const Folder folder;
  const std::string notes = folder.write("notes.html", "mine"), page = folder.path() + "/page.html";
  CHECK(wend_cli({"trace", "n-queens", "4", "--report", notes}).status == 2);
  CHECK(read_file(notes) == "mine");
  for (int time = 0; time < 2; ++time) CHECK(wend_cli({"trace", "n-queens", "4", "--report", page}).status == 0);
}

TEST_CASE("a person plays a puzzle with hints, and takes moves back") {
  const Finished played =
      wend_cli({"play", "sliding-tiles", "[[1,2,3],[0,4,5]]"}, "undo\n1\nhint\nundo\nhint\n4\nhint\n5\n");
  CHECK(played.status == 0);
  std::size_t at = 0;
  for (const char* const words : {"no move to take back", "try 1 (best play gives 4)", "try 4 (best play gives 2)",
                                  "try 5 (best play gives 2)", "Solved, with value 2"}) {
    at = played.out.find(words, at);
    CHECK_MESSAGE(at != std::string::npos, std::string(words));
  }
  CHECK(contains(wend_cli({"play", "sliding-tiles", "2 1 3 4 5 6 7 8 9 10 11 12 13 14 15 0"}, "hint\n").err,
                 "no solution"));
}

TEST_CASE("a dead end can be left by undo, and a board is drawn") {
  const Finished played = wend_cli({"play", "n-queens", "4"}, "1 hint 3 undo undo 2 hint 4 1 3");
  CHECK(contains(played.err, "no goal can be reached"));
  CHECK(contains(played.out, "There is no move, and this is no goal"));
  CHECK(contains(played.out, "try 4"));
  CHECK(contains(played.out, ".Q..\n...Q\nQ...\n..Q.\nSolved"));
}

TEST_CASE("in a game undo also takes back the solver's reply") {
  const Finished played =
      wend_cli({"play", "game-graph", "start R; max R A B; min A X; min B Y; max X 1; max Y 7"}, "A undo B 7");
  CHECK(contains(played.out, "with value 7"));
}

TEST_CASE("the solver plays a puzzle out to its value, through free cycles, several starts, splits and forced moves") {
  const Workshop shop;
  const std::string sudoku = "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
  for (const std::vector<std::string>& puzzle : std::vector<std::vector<std::string>>{
           {"digraph", "start T; start S; goal G; edge S A 0; edge A S 0; edge A G 4; edge S G 4; edge T G 9"},
           {examples + "sticks.cpp", "0 1 3 4 5 7"},
           {"sudoku", sudoku}}) {
    const std::string value =
        shop.wend({"solve", puzzle[0], puzzle[1], "--format", "json"}).json().at(0)["value"].text();
    const Finished played = shop.wend({"play", puzzle[0], puzzle[1], "--second"});
    CHECK_MESSAGE(played.out.ends_with("Solved, with value " + value + ".\n"), played.out, played.err);
  }
}
