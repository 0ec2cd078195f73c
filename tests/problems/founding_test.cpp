#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <map>
#include <numeric>
#include <queue>
#include <random>
#include <set>

#include "support/process.hpp"

using namespace wend::test;
using Lines = std::vector<std::string>;

namespace {

Lines values(const std::string& puzzle, const std::string& input, Lines options = {}) {
  options.insert(options.begin(), {"solve", puzzle, "--format", "judge"});
  const Finished run = wend_cli(options, input);
  REQUIRE_MESSAGE(run.status == 0, run.err);
  return run.lines();
}

void check_example(const std::string& puzzle, const std::string& input, int value) {
  CAPTURE(input);
  CHECK(values(puzzle, input) == Lines{std::to_string(value)});
  if (value < 0) return;
  const Json result = wend_cli({"solve", puzzle, input, "--format", "json"}).json().at(0);
  CHECK(wend_cli({"verify", puzzle, input, "--moves", join(result["moves"].texts()), "--format", "judge"}).out ==
        std::to_string(value) + "\n");
}

/// Distances from vertex 0, by Boost.Graph; -1 where there is no way.
std::vector<int> boost_distances(const boost::adjacency_list<>& graph, std::size_t from) {
  std::vector<int> distances(num_vertices(graph), -1);
  distances[from] = 0;
  breadth_first_search(graph, from,
                       visitor(make_bfs_visitor(record_distances(distances.data(), boost::on_tree_edge()))));
  return distances;
}

int play_pawns(const std::vector<std::vector<int>>& jumps, std::size_t at, unsigned left, bool first) {
  std::set<int> totals;
  for (std::size_t pawn = 1; pawn < jumps.size(); ++pawn)
    if ((left >> pawn & 1) != 0) totals.insert(jumps[at][pawn] + play_pawns(jumps, pawn, left ^ 1U << pawn, !first));
  return totals.empty() ? 0 : first ? *totals.rbegin() : *totals.begin();
}

int collect_keys(const Lines& rows) {
  using Walker = std::tuple<int, int, std::set<char>>;
  std::map<Walker, int> steps;
  std::queue<Walker> queue;
  std::size_t keys = 0;
  for (int r = 0; r < std::ssize(rows); ++r) {
    for (int c = 0; c < std::ssize(rows[r]); ++c) {
      keys += std::islower(rows[r][c]) != 0 ? 1 : 0;
      if (rows[r][c] == '@') steps[queue.emplace(r, c, std::set<char>())] = 0;
    }
  }
  for (; !queue.empty(); queue.pop()) {
    const auto [r, c, held] = queue.front();
    if (held.size() == keys) return steps[queue.front()];
    for (const auto& [y, x] : {std::pair(r + 1, c), {r - 1, c}, {r, c + 1}, {r, c - 1}}) {
      const char cell = y < 0 || x < 0 || y >= std::ssize(rows) || x >= std::ssize(rows[0]) ? '#' : rows[y][x];
      if (cell == '#' || (std::isupper(cell) != 0 && !held.contains(static_cast<char>(std::tolower(cell))))) continue;
      Walker next{y, x, held};
      if (std::islower(cell) != 0) std::get<2>(next).insert(cell);
      if (steps.emplace(next, steps[queue.front()] + 1).second) queue.push(next);
    }
  }
  return -1;
}

}  // namespace

TEST_CASE("the published examples have their right values, and their moves replay") {
  check_example("capture-queen", "a = 1, b = 1, c = 8, d = 8, e = 2, f = 3", 2);
  check_example("capture-queen", "5 3 3 4 5 2", 1);
  check_example("capture-queen", "2 1 1 2 3 4", 1);
  check_example("capture-queen", "1 1 1 2 1 3", 2);
  check_example("kill-pawns", "kx = 1, ky = 1, positions = [[0,0]]", 4);
  check_example("kill-pawns", "kx = 0, ky = 2, positions = [[1,1],[2,2],[3,3]]", 8);
  check_example("kill-pawns", "kx = 0, ky = 2, positions = [[1,1],[2,2],[3,4]]", 6);
  check_example("kill-pawns", "kx = 0, ky = 0, positions = [[1,2],[2,4]]", 3);
  check_example("all-keys", "[[“@.aA”],[“.B#.”],[“...b”]]", 5);
  check_example("all-keys", R"(["@.a..","###.#","b.A.B"])", 8);
  check_example("all-keys", R"(["@..aA","..B#.","....b"])", 6);
  check_example("all-keys", R"(["@Aa"])", -1);
  check_example("n-queens", "8", 8);
  check_example("n-queens", "25", 25);
  check_example("n-queens", "0", -1);
  check_example("n-queens", "-4", -1);
  check_example("sliding-tiles", "[[1,2,3],[4,0,5]]", 1);
  check_example("sliding-tiles", "[[4,1,2],[5,0,3]]", 5);
  check_example("sliding-tiles", "[[1,2,3],[5,4,0]]", -1);
  check_example("sliding-tiles", "8 6 7 2 5 4 3 0 1", 31);
  check_example("sliding-tiles", "[[1,2,3,7],[12,8,15,4],[13,10,11,5],[9,6,14,0]]", -1);
  check_example("sliding-tiles", "[[0,1,2,3]]", 3);
  check_example("sliding-tiles", "[[2,3,1,0]]", -1);
}

TEST_CASE("boards of queens are listed for the judge") {
  CHECK(values("n-queens", "4\n3\n", {"--all"}) ==
        Lines{R"([[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]])", "[]"});
}

TEST_CASE("every capture-queen position has one value by search and by formula") {
  std::string input;
  const auto square = [](int at) { return std::to_string(at / 8 + 1) + " " + std::to_string(at % 8 + 1) + " "; };
  for (int i = 0; i < 64 * 64 * 64; ++i)
    if (const int rook = i % 64, bishop = i / 64 % 64, queen = i / 4096;
        rook != bishop && rook != queen && bishop != queen)
      input += square(rook) + square(bishop) + square(queen) + "\n";
  const Lines searched = values("capture-queen", input, {"--strategy", "bfs"});
  CHECK(std::count(searched.begin(), searched.end(), "1") == 79'856);
  CHECK(std::count(searched.begin(), searched.end(), "2") == 170'128);
  CHECK((searched == values("capture-queen", input, {"--strategy", "formula"})));
}

TEST_CASE("every 2x3 board has Boost.Graph's distance under every strategy, encoding and heuristic") {
  std::map<std::string, std::size_t> ids;
  std::string board = "012345", input;
  do ids.emplace(board, ids.size()), input += board + "\n";
  while (std::next_permutation(board.begin(), board.end()));
  boost::adjacency_list<> graph(ids.size());
  for (const auto& [tiles, id] : ids) {
    const auto blank = static_cast<int>(tiles.find('0'));
    for (int cell = 0; cell < 6; ++cell) {
      if (std::abs(cell / 3 - blank / 3) + std::abs(cell % 3 - blank % 3) != 1) continue;
      std::string next = tiles;
      std::swap(next[cell], next[blank]);
      add_edge(id, ids[next], graph);
    }
  }
  Lines expected;
  for (const int distance : boost_distances(graph, ids["123450"])) expected.push_back(std::to_string(distance));
  for (const char* encoding : {"text", "bytes", "packed", "ranked", "blankless"})
    for (const char* strategy : {"bfs", "bidirectional"})
      CHECK((values("sliding-tiles", input, {"--strategy", strategy, "--encoding", encoding}) == expected));
  for (const char* heuristic : {"manhattan", "pdb"})
    for (const char* strategy : {"astar", "idastar", "anytime"})
      CHECK((values("sliding-tiles", input, {"--strategy", strategy, "--heuristic", heuristic}) == expected));
}

TEST_CASE("exploring gives the published layers with every encoding and any number of threads") {
  for (const char* encoding : {"text", "bytes", "packed", "ranked", "blankless"}) {
    for (const char* threads : {"1", "2", "5"}) {
      const Json result = wend_cli({"explore", "sliding-tiles", "1 2 3 4 5 6 7 8 0", "--encoding", encoding,
                                    "--threads", threads, "--format", "json"})
                              .json()
                              .at(0);
      CHECK(join(result["layers"].texts()) ==
            "1 2 4 8 16 20 39 62 116 152 286 396 748 1024 1893 2512 4485 5638 9529 10878 16993 17110 23952 20224 24047 "
            "15578 14560 6274 3910 760 221 2");
    }
  }
  const Json wide =
      wend_cli({"explore", "sliding-tiles", "[[1,2,3,4,5],[6,7,8,9,0]]", "--format", "json"}).json().at(0);
  CHECK(wide["value"].text() == "1814400");
  CHECK(wide["layers"].items().size() == 56);
}

TEST_CASE("random pawns have the value that brute force gives over Boost.Graph's distances") {
  boost::adjacency_list<> board(2500);
  for (int from = 0; from < 2500; ++from)
    for (int to = std::max(0, from - 102); to < std::min(2500, from + 102); ++to)
      if (std::abs((from / 50 - to / 50) * (from % 50 - to % 50)) == 2) add_edge(from, to, board);
  std::mt19937 random(1);
  std::vector<int> squares(2500);
  std::iota(squares.begin(), squares.end(), 0);
  const auto deal = [&](std::size_t pawns) {
    std::shuffle(squares.begin(), squares.end(), random);
    std::string text = std::to_string(squares[0] / 50) + " " + std::to_string(squares[0] % 50) + " [";
    for (std::size_t i = 1; i <= pawns; ++i)
      text +=
          "[" + std::to_string(squares[i] / 50) + "," + std::to_string(squares[i] % 50) + (i < pawns ? "]," : "]]\n");
    return text;
  };
  std::string input;
  Lines expected;
  for (std::size_t trial = 0; trial < 24; ++trial) {
    const std::size_t pawns = 1 + trial % 8;
    input += deal(pawns);
    std::vector<std::vector<int>> jumps(pawns + 1);
    for (std::size_t from = 0; from <= pawns; ++from) {
      const std::vector<int> distances = boost_distances(board, squares[from]);
      for (std::size_t to = 0; to <= pawns; ++to) jumps[from].push_back(distances[squares[to]]);
    }
    expected.push_back(std::to_string(play_pawns(jumps, 0, (2U << pawns) - 2, true)));
  }
  for (const char* strategy : {"minimax", "minimax-plain", "alphabeta", "retrograde"})
    CHECK(values("kill-pawns", input, {"--strategy", strategy}) == expected);

  // Enough pawns for the sweep's widest blocks, and for its threads.
  const std::string many = deal(15) + deal(16);
  const Lines top_down = values("kill-pawns", many, {"--strategy", "minimax", "--encoding", "packed"});
  for (const char* threads : {"1", "5"}) CHECK(values("kill-pawns", many, {"--threads", threads}) == top_down);
}

TEST_CASE("random mazes take as many steps as a textbook search") {
  std::mt19937 random(1);
  std::string input;
  Lines expected;
  for (int trial = 0; trial < 200; ++trial) {
    std::string cells = std::string("@zZkKaAbQ").substr(0, 1 + trial % 9) + std::string(random() % 9, '#');
    const std::size_t width = 1 + random() % 7;
    cells.resize(width * (20 / width + 1), '.');
    std::shuffle(cells.begin(), cells.end(), random);
    Lines rows;
    for (std::size_t at = 0; at < cells.size(); at += width) input += rows.emplace_back(cells.substr(at, width)) + "\n";
    input += "\n";
    expected.push_back(std::to_string(collect_keys(rows)));
  }
  for (const char* encoding : {"text", "bytes", "packed", "ranked"})
    CHECK(values("all-keys", input, {"--encoding", encoding}) == expected);
}

TEST_CASE("the first of Korf's boards and Princeton's boards have their published lengths") {
  const std::string boards = public_case("tiles/korf100.txt");
  if (boards.empty()) return;
  Lines korf = Finished{0, read_file(boards), "", 0}.lines(),
        lengths = Finished{0, read_file(public_case("tiles/korf100.lengths")), "", 0}.lines();
  std::string input;
  for (std::size_t i = 0; i < 20; ++i) input += korf[i] + "\n";
  lengths.resize(20);
  CHECK(values("sliding-tiles", input, {"--option", "goal=blank-first"}) == lengths);
  for (const std::string name : {"00", "04", "07", "14", "31", "44", "4x4-30", "4x4-50"})
    CHECK(std::stoi(values("sliding-tiles", read_file(public_case("tiles/princeton/puzzle" + name + ".txt"))).at(0)) ==
          std::stoi(name.substr(name.size() - 2)));
}
