// Moves that split and moves of chance, through each command.

#include <algorithm>
#include <array>

#include "support/workshop.hpp"

using namespace wend::test;

namespace {

const std::string sticks = WEND_SOURCE_DIR "/docs/examples/sticks.cpp";
const std::string rerolls = WEND_SOURCE_DIR "/docs/examples/rerolls.cpp";
const std::string mcts = WEND_SOURCE_DIR "/docs/examples/mcts.cpp";
const std::string pig = WEND_SOURCE_DIR "/bench/strangers/puzzles/pig.cpp";

const Workshop& shop() {
  static const Workshop shared;
  return shared;
}

std::string refusal(const std::vector<std::string>& arguments) {
  const Finished finished = shop().wend(arguments);
  CHECK(finished.status == 2);
  return finished.err;
}

}  // namespace

TEST_CASE("verify reads a tree a move before its parts, and the parts in order") {
  const auto verify = [](const char* moves) {
    return shop().wend({"verify", sticks, "0 1 3 4 5 7", "--moves", moves});
  };
  CHECK(verify("3 1 5 4").out == "verified: value 16\n");
  CHECK(verify("1 3 4 5").out == "verified: value 20\n");
  CHECK(contains(verify("3 5 1 4").err, "move 2, '5', is not legal"));
  CHECK(contains(verify("3 1").err, "a part is not at a goal"));
  CHECK(verify("3 1 5 4 4").status == 1);
}

TEST_CASE("a tree is shown, drawn, listed and read from a table") {
  CHECK(contains(shop().wend({"solve", sticks, "0 1 3 7", "--show"}).out,
                 "move 2: 1\nfrom:\n0,2\npart 1:\n0,1\npart 2:\n1,2\n"));
  CHECK(contains(shop().wend({"graph", sticks, "0 1 3 7"}).out, "label=\"3, part 2\", color=red"));
  CHECK(contains(shop().wend({"solve", sticks, "0 1 2 3", "--all"}).out, "moves: 1 2\nmoves: 2 1\nsolutions: 2\n"));
  REQUIRE(shop().wend({"table", sticks, "0 1 3 7", "--output", "sticks.table"}).status == 0);
  CHECK(contains(shop().wend({"solve", sticks, "0 1 3 7", "--table", "sticks.table", "--each-move"}).out,
                 "value: 10\nmoves: 3 1\neach move:\n  1: 13\n  3: 10\n"));
}

TEST_CASE("what cannot serve a split or chance says why") {
  CHECK(contains(refusal({"solve", sticks, "0 1 2 3", "--strategy", "bfs"}), "a move splits"));
  CHECK(contains(refusal({"solve", sticks, "0 1 2 3", "--after", "1"}), "no one position"));
  CHECK(contains(refusal({"solve", rerolls, "6 1", "--strategy", "dp"}), "try expectimax"));
  CHECK(contains(refusal({"solve", pig, "5", "--strategy", mcts}), "chance"));
  CHECK(contains(refusal({"count", rerolls, "6 1"}), "an expected value"));
  CHECK(contains(refusal({"solve", rerolls, "6 1", "--after", "roll"}), "as in roll:1"));
  CHECK(contains(refusal({"solve", rerolls, "6 -1"}), "no bound"));
  CHECK(contains(refusal({"solve", "n-queens", "4", "--strategy", "expectimax"}), "wend::chance"));
}

TEST_CASE("list says that moves split or have chance") {
  CHECK(contains(shop().wend({"list", sticks}).out, "path, with moves that split\n"));
  CHECK(contains(shop().wend({"list", pig}).out, "game, with moves of chance\n"));
}

TEST_CASE("each move is valued after an outcome, by a search and from a table") {
  const std::string expected = "value: 3\nmoves: roll\neach move:\n  keep: 2\n  roll: 3\n";
  CHECK(contains(shop().wend({"solve", rerolls, "6 1", "--after", "roll:2", "--each-move"}).out, expected));
  REQUIRE(shop().wend({"table", rerolls, "6 1", "--output", "rerolls.table"}).status == 0);
  CHECK(contains(
      shop().wend({"solve", rerolls, "6 1", "--after", "roll:2", "--each-move", "--table", "rerolls.table"}).out,
      expected));
  CHECK(shop().wend({"verify", rerolls, "6 1", "--moves", "roll:2 roll:5 keep"}).out == "verified: value 4\n");
}

TEST_CASE("Pig to 2 is won by whoever first rolls no 1, and is proven") {
  const Json result = shop().wend({"solve", pig, "2", "--format", "json"}).json().at(0);
  CHECK(std::stod(result["value"].text()) == doctest::Approx(6.0 / 7).epsilon(1e-9));
  CHECK(result["optimal"].text() == "true");
  CHECK(shop().wend({"check", pig, "8"}).status == 0);
}

TEST_CASE("a seed repeats the dice, and the dice are fair") {
  const auto play = [](int seed) {
    return shop().wend({"play", rerolls, "6 9", "--second", "--seed", std::to_string(seed)}).out;
  };
  CHECK(play(1) == play(1));
  std::array<int, 6> seen{};
  for (int seed = 0; seed < 120; ++seed) {
    const std::string game = play(seed), ending = "over, with value ";
    ++seen.at(std::stoul(game.substr(game.find(ending) + ending.size())) - 1);
  }
  CHECK(std::ranges::min(seen) >= 8);
}

TEST_CASE("a person plays against the solver with dice") {
  std::string rolls;
  for (int turn = 0; turn < 200; ++turn) rolls += "hint roll ";
  const Finished game = shop().wend({"play", pig, "10", "--seed", "4"}, rolls);
  CHECK(contains(game.out, "try roll (best play expects 0.70"));
  CHECK(contains(game.out, "chance gives roll:"));
  CHECK(contains(game.out, "The game is over"));
}

TEST_CASE("a search that meets a limit says that fields would help, unless it has them") {
  const auto complaint = [](const std::string& puzzle, const char* input) {
    return shop().wend({"solve", puzzle, input, "--max-states", "50"}).err;
  };
  CHECK(contains(complaint(rerolls, "1000 1"), "giving the puzzle `fields` would help"));
  CHECK(contains(complaint(pig, "50"), "limit"));
  CHECK_FALSE(contains(complaint(pig, "50"), "fields"));
}
