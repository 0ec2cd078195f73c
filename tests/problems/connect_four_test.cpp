#include <algorithm>
#include <array>
#include <random>

#include "answers.hpp"

using namespace wend::test;

namespace {

/// The rules again, with no bits and no pruning.
struct Board {
  std::array<std::string, 7> columns;
  std::string played;

  char at(int c, int r) const { return c >= 0 && c < 7 && r >= 0 && r < int(columns[c].size()) ? columns[c][r] : ' '; }
  bool is_open(int c) const { return columns[c].size() < 6; }
  void play(int c) { columns[c] += "XO"[played.size() % 2], played += char('1' + c); }
  void take_back() { columns[played.back() - '1'].pop_back(), played.pop_back(); }

  bool last_move_won() const {
    if (played.empty()) return false;
    const int c = played.back() - '1', r = int(columns[c].size()) - 1;
    for (const auto& [dc, dr] : {std::pair{1, 0}, {0, 1}, {1, 1}, {1, -1}}) {
      int length = 1;
      for (const int way : {1, -1})
        for (int i = way; at(c + i * dc, r + i * dr) == at(c, r); i += way) ++length;
      if (length >= 4) return true;
    }
    return false;
  }

  int score() {
    if (last_move_won()) return int(played.size() + 1) / 2 - 22;
    int best = played.size() == 42 ? 0 : -22;
    for (int c = 0; c < 7; ++c)
      if (is_open(c)) play(c), best = std::max(best, -score()), take_back();
    return best;
  }
};

/// Random play that passes over wins until the last of `stones`.
Board random_position(std::mt19937& random, std::size_t stones) {
  for (;;) {
    Board board;
    for (int attempt = 0; attempt < 300; ++attempt) {
      if (const int c = int(random() % 7); board.is_open(c)) board.play(c);
      if (board.played.size() == stones) return board;
      if (board.last_move_won()) board.take_back();
    }
  }
}

/// The score, for the player to move after `played`, of the game that `moves` finish.
int score_of_line(const std::string& played, const std::vector<std::string>& moves) {
  Board board;
  for (const char column : played) board.play(column - '1');
  for (const std::string& move : moves) board.play(std::stoi(move) - 1);
  REQUIRE((board.last_move_won() || board.played.size() == 42));
  return moves.size() % 2 ? -board.score() : board.score();
}

}  // namespace

TEST_CASE("end games, finished ones included, have the score of plain minimax, and best play achieves it") {
  std::mt19937 random(1);
  std::vector<Board> boards;
  std::string input;
  for (std::size_t i = 0; i < 400; ++i)
    input += boards.emplace_back(random_position(random, 32 + i % 11)).played + "\n";
  for (const std::string strategy : {"alphabeta", "minimax", "retrograde"}) {
    const auto results = wend_cli({"solve", "connect-four", "--strategy", strategy, "--format", "json"}, input).json();
    REQUIRE(results.size() == boards.size());
    for (std::size_t i = 0; i < boards.size(); ++i) {
      CAPTURE(boards[i].played);
      const int score = boards[i].score();
      CHECK(results[i]["value"].number() == score);
      CHECK(score_of_line(boards[i].played, results[i]["moves"].texts()) == score);
    }
  }
}

TEST_CASE("the quickest win is worth 18, and a game already lost -18") {
  CHECK(answers({"solve", "connect-four"}, "121212\n1212121\n") == std::vector<std::string>{"18", "-18"});
}

TEST_CASE("the empty board leads to the published numbers of positions") {
  const auto run = wend_cli({"explore", "connect-four", "empty", "--max-states", "1000000", "--format", "json"});
  auto layers = run.json().at(0)["layers"].texts();
  layers.resize(9);
  CHECK(join(layers) == "1 7 49 238 1120 4263 16422 54859 184275");
}

TEST_CASE("verify accepts poor moves, but none after the end") {
  CHECK(replays("connect-four", "121212", {"7", "2"}));
  CHECK_FALSE(replays("connect-four", "121212", {"1", "2"}));
  CHECK_FALSE(replays("connect-four", "121212", {"7"}));
}

TEST_CASE("an illegal game is refused, naming the move") {
  CHECK(contains(refusal("connect-four", "448"), "move 3 is not a column"));
  CHECK(contains(refusal("connect-four", "1111111"), "move 7 is in column 1, which is full"));
  CHECK(contains(refusal("connect-four", "12121212"), "move 8 comes after the end"));
  CHECK(contains(refusal("connect-four", "4 4 5 3"), "unexpected '5 3'"));
}

TEST_CASE("Pons's sets have the published scores, and best play replays") {
  // The two sets of hard openings take seconds a position; their first lines are among the quick ones.
  const std::pair<std::string, std::size_t> sets[] = {
      {"L3_R1", 1000}, {"L2_R1", 1000}, {"L2_R2", 300}, {"L1_R1", 1000}, {"L1_R2", 2}};
  for (const auto& [name, count] : sets) {
    const std::string path = public_case("connect-four/Test_" + name);
    if (path.empty()) return;
    const auto lines = split(read_file(path), '\n');
    std::string input;
    for (std::size_t i = 0; i < count; ++i) input += lines.at(i) + "\n";
    const auto results = wend_cli({"solve", "connect-four", "--format", "json"}, input).json();
    REQUIRE(results.size() == count);
    for (std::size_t i = 0; i < count; ++i) {
      CAPTURE(lines[i]);
      const auto published = split(lines[i], ' ');
      const auto moves = results[i]["moves"].texts();
      CHECK(results[i]["value"].text() == published[1]);
      CHECK(score_of_line(published[0], moves) == std::stoi(published[1]));
      if (i % 20 == 0) CHECK(replays("connect-four", lines[i], moves));
    }
  }
}
