#include <algorithm>
#include <cmath>
#include <random>

#include "answers.hpp"

using namespace wend::test;

namespace {

using Rows = std::vector<std::string>;

const std::string small_map = "type octile\nheight 3\nwidth 4\nmap\n....\n.@T.\n....\n";

bool can_step(const Rows& rows, int x, int y, int to_x, int to_y) {
  if (std::max(std::abs(to_x - x), std::abs(to_y - y)) != 1) return false;
  if (to_x < 0 || to_y < 0 || to_y >= int(rows.size()) || to_x >= int(rows[0].size())) return false;
  return rows[to_y][to_x] == '.' && rows[y][to_x] == '.' && rows[to_y][x] == '.';
}

/// Bellman and Ford's distances from the top left cell.
std::vector<std::vector<double>> distances(const Rows& rows) {
  std::vector distance(rows.size(), std::vector<double>(rows[0].size(), INFINITY));
  distance[0][0] = 0;
  for (auto before = decltype(distance){}; before != distance;) {
    before = distance;
    for (int y = 0; y < int(rows.size()); ++y)
      for (int x = 0; x < int(rows[0].size()); ++x)
        for (int i = 0; i < 9; ++i)
          if (const int dx = i % 3 - 1, dy = i / 3 - 1; can_step(rows, x, y, x + dx, y + dy))
            distance[y + dy][x + dx] = std::min(distance[y + dy][x + dx], distance[y][x] + std::hypot(dx, dy));
  }
  return distance;
}

/// The length of a way that must be legal and join the ends of a scenario's query.
double walked(const Rows& rows, const std::vector<std::string>& query, const std::vector<std::string>& moves) {
  int x = std::stoi(query[4]), y = std::stoi(query[5]);
  double length = 0;
  bool legal = true;
  for (const std::string& move : moves) {
    const int to_x = std::stoi(move), to_y = std::stoi(move.substr(move.find(',') + 1));
    legal = legal && can_step(rows, x, y, to_x, to_y);
    length += std::hypot(to_x - x, to_y - y);
    x = to_x, y = to_y;
  }
  CHECK((legal && x == std::stoi(query[6]) && y == std::stoi(query[7])));
  return length;
}

}  // namespace

TEST_CASE("every cell of a random map is as far as Bellman and Ford find, or out of reach") {
  std::mt19937 random(1);
  Rows rows(23, std::string(37, '.'));
  for (int i = 0; i < 260; ++i) rows[1 + random() % 22][random() % 37] = '@';
  const auto distance = distances(rows);
  std::string input;
  for (const std::string& row : rows) input += row + "\n";
  std::vector<double> expected;
  for (std::size_t y = 0; y < rows.size(); ++y)
    for (std::size_t x = 0; x < rows[0].size(); ++x) {
      if (rows[y][x] != '.') continue;
      input += "0 0 " + std::to_string(x) + " " + std::to_string(y) + "\n";
      expected.push_back(std::isinf(distance[y][x]) ? -1 : distance[y][x]);
    }
  REQUIRE(std::ranges::count(expected, -1) > 0);
  for (const std::string strategy : {"astar", "dijkstra", "bidirectional", "anytime"}) {
    CAPTURE(strategy);
    const auto found = answers({"solve", "grid-map", "--strategy", strategy}, input);
    REQUIRE(found.size() == expected.size());
    for (std::size_t i = 0; i < found.size(); ++i)
      CHECK(std::stod(found[i]) == doctest::Approx(expected[i]).epsilon(1e-8));
  }
}

TEST_CASE("a diagonal cuts no corner") {
  CHECK(answers({"solve", "grid-map"}, ".@\n..\n0 0 1 1\n\n.@\n@.\n0 0 1 1\n") == std::vector<std::string>{"2", "-1"});
  CHECK(replays("grid-map", ".@\n..\n0 0 1 1", {"0,1", "1,1"}));
  CHECK_FALSE(replays("grid-map", ".@\n..\n0 0 1 1", {"1,1"}));
}

TEST_CASE("a scenario finds its maps beside it, whatever folder it names, and its answers are not used") {
  const Folder folder;
  folder.write("small.map", small_map);
  folder.write("row.map", "type octile\nheight 1\nwidth 3\nmap\n...\n");
  const std::string path = folder.write("small.scen",
                                        "version 1\n0\tmaps/gone/small.map\t4\t3\t0\t1\t3\t1\t99\n"
                                        "0 row.map 3 1 0 0 2 0 99\n0\tsmall.map\t4\t3\t0\t0\t0\t0\t99\n");
  CHECK(answers({"solve", "grid-map", path}) == std::vector<std::string>{"5", "2", "0"});
}

TEST_CASE("a bad map or query is refused with the cause") {
  CHECK(contains(refusal("grid-map", small_map + "1 1 0 0"), "the start, 1,1, is a blocked cell"));
  CHECK(contains(refusal("grid-map", small_map + "0 0 4 0"), "x2 must be from 0 to 3"));
  CHECK(contains(refusal("grid-map", small_map), "no query"));
  CHECK(contains(refusal("grid-map", "0 0 1 1"), "no map"));
  CHECK(contains(refusal("grid-map", "...\n.?.\n0 0 1 0"), ":2:2:"));
  CHECK(contains(refusal("grid-map", "...\n..\n0 0 1 0"), "has 2 cells and the first has 3"));
  CHECK(contains(refusal("grid-map", "version 1\n0\tabsent.map\t4\t3\t0\t0\t1\t0\t1\n"), "absent.map"));
}

TEST_CASE("the Moving AI scenarios have the published lengths, and every way is legal") {
  for (const auto& [name, stride] : {std::pair<std::string, std::size_t>{"arena", 1}, {"8room_000", 8}}) {
    const std::string map_path = public_case("grid-map/" + name + ".map");
    if (map_path.empty()) return;
    const std::string map = read_file(map_path);
    Rows rows = split(map, '\n');
    rows.erase(rows.begin(), rows.begin() + 4);
    const auto lines = split(read_file(map_path + ".scen"), '\n');
    std::string scenario = lines[0] + "\n";
    for (std::size_t i = 1; i < lines.size(); i += stride) scenario += lines[i] + "\n";

    const Folder folder;
    folder.write(name + ".map", map);
    const auto results =
        wend_cli({"solve", "grid-map", folder.write("some.scen", scenario), "--format", "json"}).json();
    REQUIRE(results.size() == split(scenario, '\n').size() - 1);
    for (std::size_t i = 0; i < results.size(); ++i) {
      CAPTURE(lines[1 + i * stride]);
      const auto query = split(lines[1 + i * stride], '\t');
      const auto moves = results[i]["moves"].texts();
      const auto published = doctest::Approx(std::stod(query[8])).epsilon(1e-5);
      CHECK(results[i]["value"].number() == published);
      CHECK(walked(rows, query, moves) == published);
      if (i % 4 == 0) CHECK(replays("grid-map", map + join({query.begin() + 4, query.begin() + 8}), moves));
    }
  }
}
