// The work that a search does is its signature: a change here is a change of behaviour, even if the answers hold.

#include <sstream>

#include "support/process.hpp"

using namespace wend::test;

TEST_CASE("a fixed set of searches does the recorded amount of work") {
  struct Row {
    std::string command, input;
    double expanded, generated;
  };
  const std::string tiles = "8 6 7 2 5 4 3 0 1", pawns = "0 0 [[9,1],[2,40],[33,3],[14,15],[7,7],[48,49],[20,30]]";
  const std::vector<Row> rows{
      {"solve capture-queen --strategy bfs", "1 1 1 2 1 3", 15, 283},
      {"solve all-keys --strategy bfs", "['@..aA','..B#.','....b']", 14, 33},
      {"explore sliding-tiles --strategy bfs", tiles, 181440, 483840},
      {"solve sliding-tiles --strategy dijkstra", tiles, 181365, 483617},
      {"solve sliding-tiles --strategy bidirectional", tiles, 10196, 27850},
      {"solve sliding-tiles --strategy astar --heuristic manhattan", tiles, 6737, 17710},
      {"solve sliding-tiles --strategy astar --heuristic pdb", tiles, 607, 1628},
      {"solve sliding-tiles --strategy anytime --heuristic manhattan", tiles, 7475, 19690},
      {"solve sliding-tiles --strategy idastar --heuristic manhattan", tiles, 16386, 26481},
      {"solve n-queens --strategy backtrack", "16", 10052, 10052},
      {"count n-queens --strategy backtrack", "10", 11378, 17769},
      {"solve kill-pawns --strategy minimax", pawns, 1024, 3535},
      {"solve kill-pawns --strategy minimax --encoding packed", pawns, 449, 1351},
      {"solve kill-pawns --strategy minimax-plain", pawns, 27192, 27174},
      {"solve kill-pawns --strategy alphabeta", pawns, 300, 471},
      {"solve kill-pawns --strategy retrograde", pawns, 449, 1351},
  };
  for (const Row& row : rows) {
    CAPTURE(row.command);
    std::istringstream words(row.command + " --threads 1 --format json");
    std::vector<std::string> arguments;
    for (std::string word; words >> word;) arguments.push_back(word);
    const Json stats = wend_cli(arguments, row.input).json().at(0)["stats"];
    CHECK(stats["expanded"].number() == row.expanded);
    CHECK(stats["generated"].number() == row.generated);
  }
}
