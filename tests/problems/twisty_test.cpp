// The twisty puzzles, against published counts and against brute force on random definitions.

#include <algorithm>
#include <map>
#include <random>

#include "answers.hpp"

using namespace wend::test;
using Words = std::vector<std::string>;

namespace {

Words with_options(Words command, const Words& options) {
  for (const std::string& option : options) command.insert(command.end(), {"--option", option});
  return command;
}

std::string layers(const Words& options) {
  const Finished run = wend_cli(with_options({"explore", "twisty", "solved", "--format", "json"}, options));
  REQUIRE_MESSAGE(run.status == 0, run.err);
  return join(run.json().at(0)["layers"].texts());
}

std::string solved(const std::string& scrambles, const Words& options = {}) {
  return join(answers(with_options({"solve", "twisty"}, options), scrambles));
}

/// One set of five pieces with three orientations, in the words of the format's description.
struct Model {
  static constexpr int size = 5, orientations = 3, ignored = -1;
  struct Row {
    std::vector<int> pieces, twists;
    auto operator<=>(const Row&) const = default;
  };

  Row goal;
  std::vector<Row> turns;
  int banned_piece = 0;  ///< From the first slot.

  static Row after(const Row& position, const Row& turn) {
    Row next = position;
    for (std::size_t i = 0; i < size; ++i) {
      const auto from = static_cast<std::size_t>(turn.pieces[i] - 1);
      next.pieces[i] = position.pieces[from];
      next.twists[i] =
          position.twists[from] == ignored ? ignored : (position.twists[from] + turn.twists[from]) % orientations;
    }
    return next;
  }

  std::map<Row, int> distances() const {
    const Row rest{{1, 2, 3, 4, 5}, std::vector<int>(size)};
    std::map<Row, int> found{{goal, 0}};
    std::vector<Row> queue{goal};
    for (std::size_t at = 0; at < queue.size(); ++at) {
      for (const Row& turn : turns) {
        Row next = queue[at];
        for (Row power = after(rest, turn); power != rest; power = after(power, turn)) {
          next = after(next, turn);
          if (next.pieces[0] != banned_piece && found.emplace(next, found[queue[at]] + 1).second) queue.push_back(next);
        }
      }
    }
    return found;
  }

  static std::string block(const std::string& heading, const Row& row) {
    std::string text = heading + "\nP\n";
    for (const int piece : row.pieces) text += std::to_string(piece) + ' ';
    text += '\n';
    for (const int twist : row.twists) text += twist == ignored ? "? " : std::to_string(twist) + ' ';
    return text + "\nEnd\n";
  }

  std::string definition() const {
    std::string text = "Set P 5 3\n" + block("Solved", goal);
    for (std::size_t i = 0; i < turns.size(); ++i) text += block(std::string("Move ") + "AB"[i], turns[i]);
    return banned_piece == 0 ? text : text + "Illegal P 1 " + std::to_string(banned_piece) + '\n';
  }
};

/// A cycle of some of the slots, which twists some pieces.
Model::Row random_turn(std::mt19937& random) {
  Model::Row turn{{1, 2, 3, 4, 5}, std::vector<int>(Model::size)};
  std::vector<std::size_t> slots{0, 1, 2, 3, 4};
  std::ranges::shuffle(slots, random);
  slots.resize(2 + random() % 2);
  for (std::size_t i = 0; i < slots.size(); ++i) {
    turn.pieces[slots[i]] = static_cast<int>(slots[(i + 1) % slots.size()]) + 1;
    turn.twists[slots[i]] = static_cast<int>(random() % 3);
  }
  return turn;
}

Model::Row shuffled(Model::Row row, std::mt19937& random) {
  for (int step = 0; step < 6; ++step) row = Model::after(row, random_turn(random));
  return row;
}

}  // namespace

TEST_CASE("the built-in cubes have the published numbers of positions") {
  CHECK(layers({"puzzle=2x2x2", "moves=U,R,F"}) == "1 9 54 321 1847 9992 50136 227536 870072 1887748 623800 2644");
  CHECK(layers({"puzzle=2x2x2", "moves=U,R,F", "metric=quarter"}) ==
        "1 6 27 120 534 2256 8969 33058 114149 360508 930588 1350852 782536 90280 276");
  CHECK(layers({"moves=U2,D2,L2,R2,F2,B2"}) ==
        "1 6 27 120 519 1932 6484 20310 55034 113892 178495 179196 89728 16176 1488 144");
  const Finished begun = wend_cli({"explore", "twisty", "solved", "--max-states", "1000000", "--format", "json"});
  CHECK(join(begun.json().at(0)["layers"].texts()).starts_with("1 18 243 3240 43239"));
}

TEST_CASE("public definitions have the published numbers of positions") {
  const std::string folder = public_case("twisty");
  if (folder.empty()) return;
  const std::string puzzle = "puzzle=" + folder + '/';
  CHECK(layers({puzzle + "skewb.tws", "moves=DLF,DRB,ULB,URF"}) ==
        "1 8 48 288 1728 10248 59304 315198 1225483 1455856 81028 90");
  CHECK(layers({puzzle + "lo33.tws"}) == "1 12 96 736 5208 28674 89497 54741 2475");
  CHECK(layers({puzzle + "pyraminx.tws", "moves=L,R,F,D"}).ends_with(" 21"));
  CHECK(solved(read_file(folder + "/tperm.scr"), {puzzle + "3x3x3.tws"}) == "11");
  CHECK(solved("Fv R U Fv'", {puzzle + "3x3x3-rotations.tws"}) == "2");
  CHECK(solved("U2' R F2 BL", {puzzle + "megaminx.tws"}) == "4");
  CHECK(solved("2F R2 2U'", {puzzle + "4x4x4.tws"}) == "3");
  CHECK(solved("S U3 S", {puzzle + "squareone.tws"}) == "3");
}

TEST_CASE("random definitions agree with brute force") {
  std::mt19937 random(14);
  const Folder folder;
  for (int round = 0; round < 24; ++round) {
    Model model{{{1, 2, 3, 4, 5}, {0, 0, 1, 0, 0}}, {random_turn(random), random_turn(random)}};
    const bool has_twins = round % 4 == 1;
    if (has_twins) model.goal.pieces = {1, 2, 2, 3, 3};
    if (round % 3 == 1) model.goal.twists[1] = model.goal.twists[3] = Model::ignored;
    if (round % 5 == 4) model.banned_piece = 3;
    INFO(model.definition());
    const Words options{"puzzle=" + folder.write("random.tws", model.definition())};
    const std::map<Model::Row, int> distances = model.distances();

    std::string scrambles;
    Words wanted;
    for (int i = 0; i < 12; ++i) {
      const Model::Row row = i % 2 == 0
                                 ? std::next(distances.begin(), static_cast<long>(random() % distances.size()))->first
                                 : shuffled(model.goal, random);
      if (row.pieces[0] == model.banned_piece) continue;
      scrambles += Model::block("Scramble S", row);
      wanted.push_back(std::to_string(distances.contains(row) ? distances.at(row) : -1));
    }
    CHECK(solved(scrambles, options) == join(wanted));
    const Finished guided = wend_cli(
        with_options({"solve", "twisty", "--strategy", "idastar", "--heuristic", "pdb", "--format", "json"}, options),
        scrambles);
    const std::vector<Json> results = guided.json();
    REQUIRE(results.size() == wanted.size());
    for (std::size_t i = 0; i < results.size(); ++i) {
      CHECK(results[i]["value"].text() == (wanted[i] == "-1" ? "null" : wanted[i]));
      if (wanted[i] == "-1" && !has_twins && model.banned_piece == 0) CHECK(results[i].has("note"));
    }
    CHECK(join(answers(with_options({"explore", "twisty", "solved"}, options))) == std::to_string(distances.size()));
    if (round < 10) CHECK(wend_cli(with_options({"check", "twisty", "solved"}, options)).status == 0);
  }
}

TEST_CASE("a cube that was put together wrongly is unsolvable at once") {
  const std::string twisted = "Scramble t\nCORNERS\n1 2 3 4 5 6 7 8\n1 0 0 0 0 0 0 0\nEnd\n";
  const std::string swapped = "Scramble s\nCORNERS\n2 1 3 4 5 6 7 8\nEnd\n";
  CHECK(join(answers({"solve", "twisty", "--max-states", "1"}, twisted + swapped)) == "-1 -1");
  CHECK(join(answers({"solve", "twisty", "--max-states", "1", "--option", "moves=U,R"}, "F\nF R F'\n")) == "-1 -1");
  CHECK(join(answers({"solve", "twisty", "--max-states", "1", "--option", "moves=U2,R2"}, "U R2 U'\n")) == "-1");
}

TEST_CASE("scrambles are read as people write them") {
  CHECK(solved("solved\nR U R' F2\n1. R2' U3\nscramble: R, U\n[\"R\", \"U'\"]\nRUR'\n(R U R' U')6\n(R U)' // "
               "two\nR\u2019 F\u2032\n") == "0 4 2 2 2 3 0 2 2");
  CHECK(solved("# a comment\nScrambleAlg first\n R U\n F\nEnd\n\nScrambleAlg none\nEnd\n") == "3 0");
  CHECK(solved("x R\ny\nRw\nM\nx U x' F'\nr U r'\n") == "1 0 1 2 0 3");
  CHECK(solved("R2 U", {"metric=quarter"}) == "3");
  CHECK(replays("twisty", "R U2", {"U2'", "R3"}));
}

TEST_CASE("a bad scramble is refused in place, and the others keep their order") {
  CHECK(solved("Q R\nR\nScrambleAlg bad\nR\nQ\nU\nEnd\nR U\n") == "invalid 1 invalid 2");
  CHECK(contains(refusal("twisty", "R U Q"), "1:5: 'Q' is not a move"));
  CHECK(contains(refusal("twisty", "[R, U]"), "commutator"));
  CHECK(contains(refusal("twisty", "R (U"), "1:3: this bracket is never closed"));
  CHECK(contains(refusal("twisty", "ScrambleAlg a\nR U\n"), "has no End"));
  CHECK(contains(refusal("twisty", "ScrambleState a\nEnd\n"), "ScrambleState is not supported"));
  CHECK(contains(refusal("twisty", "Scramble a\nCORNERS\n1 1 3 4 5 6 7 8\nEnd\n"),
                 "3:3: CORNERS has piece 1 more often"));
}

TEST_CASE("a bad definition or option is refused once, with its place") {
  const Folder folder;
  const auto error_for = [](const Words& options) {
    const Finished run = wend_cli(with_options({"solve", "twisty"}, options), "solved\nsolved\n");
    CHECK(run.status == 2);
    CHECK(std::ranges::count(run.err, '\n') == 1);
    return run.err;
  };
  const auto error_in = [&](const std::string& rest) {
    return error_for({"puzzle=" + folder.write("bad.tws", "Set P 3 2\nSolved\nEnd\n" + rest)});
  };
  CHECK(contains(error_in("Move A\nP\n1 1 2\nEnd\n"), "bad.tws:6:3: a move lists each piece once"));
  CHECK(contains(error_in("Move A\nP\n2 1\nEnd\n"), "bad.tws:5:1: P needs 3 pieces"));
  CHECK(contains(error_in("Move A\nP\n2 1 3\n0 2 0\nEnd\n"), "bad.tws:7:3"));
  CHECK(contains(error_in("Move A\nQ\n2 1 3\nEnd\n"), "'Q' is not a set"));
  CHECK(contains(error_in("MoveAlias A B\n"), "MoveAlias is not supported"));
  CHECK(contains(error_in("Illegal P 1 1\n"), "forbids the solved position"));
  CHECK(contains(error_in("Move A\nP\n2 1 3\n1 0 0\nEnd\nMove A2\nP\n1 3 2\nEnd\n"), "A2 could mean"));
  CHECK(contains(error_for({"puzzle=" + folder.path() + "/none.tws"}), "there is no file"));
  CHECK(contains(error_for({"moves=U,x"}), "rotates the puzzle"));
  CHECK(contains(error_for({"metric=quater"}), "did you mean 'quarter'"));
}
