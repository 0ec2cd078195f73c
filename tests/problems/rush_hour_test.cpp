#include <algorithm>
#include <map>
#include <random>

#include "answers.hpp"

using namespace wend::test;

namespace {

const std::string one_blocker = "ooooooooBoooAABooooooooooooooooooooo";

/// The boards after one piece slides any distance, worked out on the text a cell at a time.
std::vector<std::string> slides(const std::string& board) {
  std::vector<std::string> found;
  for (char piece = 'A'; piece <= 'Z'; ++piece) {
    if (board.find(piece) == board.npos) continue;
    const int stride = board[board.find(piece) + 1] == piece ? 1 : 6;
    for (const int step : {stride, -stride})
      for (std::string next = board;; found.push_back(next)) {
        const int first = int(next.find(piece)), last = int(next.rfind(piece));
        const int head = step > 0 ? last : first, to = head + step;
        if (to < 0 || to >= 36 || (stride == 1 && to / 6 != head / 6) || next[to] != 'o') break;
        std::swap(next[to], next[step > 0 ? first : last]);
      }
  }
  return found;
}

struct Cluster {
  int moves = -1;
  std::size_t size = 0;
};

Cluster brute_force(const std::string& start) {
  std::map<std::string, int> distance{{start, 0}};
  std::vector<std::string> queue{start};
  Cluster cluster;
  for (; cluster.size < queue.size(); ++cluster.size) {
    const std::string board = queue[cluster.size];
    if (cluster.moves < 0 && board.rfind('A') % 6 == 5) cluster.moves = distance[board];
    for (const std::string& next : slides(board))
      if (distance.emplace(next, distance[board] + 1).second) queue.push_back(next);
  }
  return cluster;
}

std::string random_board(std::mt19937& random) {
  std::string board(36, 'o');
  board[12] = board[13] = 'A';
  board[random() % 12] = 'x';
  char name = 'B';
  for (int attempt = 0; attempt < 50; ++attempt) {
    const unsigned cell = random() % 36, stride = random() % 2 ? 1 : 6, length = random() % 4 ? 2 : 3;
    bool fits = (stride == 1 ? cell % 6 : cell / 6) + length <= 6;
    for (unsigned i = 0; fits && i < length; ++i) fits = board[cell + i * stride] == 'o';
    for (unsigned i = 0; fits && i < length; ++i) board[cell + i * stride] = name;
    if (fits) ++name;
  }
  return board;
}

}  // namespace

TEST_CASE("random boards have the moves and the cluster that brute force finds") {
  std::mt19937 random(1);
  std::string input;
  std::vector<std::string> moves, sizes;
  for (int i = 0; i < 150; ++i) {
    const std::string board = random_board(random);
    const Cluster cluster = brute_force(board);
    input += board + "\n";
    moves.push_back(std::to_string(cluster.moves));
    sizes.push_back(std::to_string(cluster.size));
  }
  const auto unsolvable = std::ranges::count(moves, "-1");
  REQUIRE((unsolvable > 0 && unsolvable < 140));
  CHECK(answers({"solve", "rush-hour"}, input) == moves);
  CHECK(answers({"explore", "rush-hour"}, input) == sizes);
}

TEST_CASE("a slide of any length is one move, and none passes through a piece or the edge") {
  CHECK(replays("rush-hour", one_blocker, {"B+2", "A+4"}));
  CHECK(replays("rush-hour", one_blocker, {"B-1", "A+1", "A+3"}));
  CHECK_FALSE(replays("rush-hour", one_blocker, {"A+4"}));
  CHECK_FALSE(replays("rush-hour", one_blocker, {"B-2", "A+4"}));
  CHECK_FALSE(replays("rush-hour", one_blocker, {"B-1", "A+3"}));
}

TEST_CASE("a board reads as a line, as six rows and as a database line whose answers are not used") {
  const std::string input =
      "......\n..B...\nAAB...\n......\n......\n......\n\n" + one_blocker + "\n17 " + one_blocker + " 1\n";
  CHECK(answers({"solve", "rush-hour"}, input) == std::vector<std::string>(3, "2"));
}

TEST_CASE("a board that is not one is refused with the cause") {
  const auto changed = [](std::size_t cell, char to) { return std::string(one_blocker).replace(cell, 1, 1, to); };
  CHECK(contains(refusal("rush-hour", one_blocker + "o"), "not 37"));
  CHECK(contains(refusal("rush-hour", changed(0, '?')), ":1:1:"));
  CHECK(contains(refusal("rush-hour", changed(0, 'C')), "'C' has one cell"));
  CHECK(contains(refusal("rush-hour", changed(9, 'B')), "'B' is not one straight"));
  CHECK(contains(refusal("rush-hour", "oooooAAooooooooooooooooooooooooooooo"), "'A' is not one straight"));
  CHECK(contains(refusal("rush-hour", "AoooooAooooooooooooooooooooooooooooo"), "along a row"));
  CHECK(contains(refusal("rush-hour", "BB.................................."), "no red car"));
}

TEST_CASE("Fogleman's sample has the published moves and cluster sizes, and every solution replays") {
  const std::string path = public_case("rush-hour/sample.txt");
  if (path.empty()) return;
  const auto lines = split(read_file(path), '\n');
  const auto results = wend_cli({"solve", "rush-hour", path, "--format", "json"}).json();
  const auto sizes = answers({"explore", "rush-hour", path});
  REQUIRE(results.size() == lines.size());
  REQUIRE(sizes.size() == lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    CAPTURE(lines[i]);
    const auto published = split(lines[i], ' ');
    const auto moves = results[i]["moves"].texts();
    CHECK(results[i]["value"].number() == std::stoi(published[0]));
    CHECK(moves.size() == std::stoul(published[0]));
    CHECK(sizes[i] == published[2]);
    CHECK(replays("rush-hour", lines[i], moves));
  }
}
