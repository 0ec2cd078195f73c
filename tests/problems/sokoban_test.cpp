#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <random>

#include "answers.hpp"
#include "problems/sokoban/matching.hpp"

using namespace wend::test;

namespace {

const std::string corridor = "#######\n#@ $ .#\n#######\n";
const std::string hall = "######\n#    #\n#.$ @#\n#    #\n######\n";

/// A level as text of rows `stride` apart, with the goals kept aside.
struct Level {
  std::string cells;
  std::vector<int> goals;
  int stride, player;

  std::string xsb() const {
    std::string text = cells;
    text[player] = '@';
    for (const int goal : goals) text[goal] = text[goal] == '$' ? '*' : text[goal] == '@' ? '+' : '.';
    return text;
  }
};

/// Searches step by step, with no pruning: a walk costs 0 and a push 1.
int fewest_pushes(const Level& level) {
  using Position = std::pair<std::string, int>;
  std::map<Position, int> settled;
  for (std::deque<std::pair<Position, int>> queue{{{level.cells, level.player}, 0}}; !queue.empty();) {
    const auto [position, pushes] = queue.front();
    queue.pop_front();
    if (!settled.emplace(position, pushes).second) continue;
    const std::string& cells = position.first;
    if (std::ranges::all_of(level.goals, [&](int goal) { return cells[goal] == '$'; })) return pushes;
    for (const int step : {1, -1, level.stride, -level.stride}) {
      const int to = position.second + step;
      if (cells[to] == ' ') queue.push_front({{cells, to}, pushes});
      if (cells[to] != '$' || cells[to + step] != ' ') continue;
      queue.push_back({{cells, to}, pushes + 1});
      std::swap(queue.back().first.first[to], queue.back().first.first[to + step]);
    }
  }
  return -1;
}

/// Five by four cells, with the boxes away from the outer wall so that enough levels can be solved.
Level random_level(std::mt19937& random, std::size_t boxes) {
  Level level{"#######\n#     #\n#     #\n#     #\n#     #\n#######\n", {}, 8, 0};
  std::vector<int> middle{18, 19, 20, 26, 27, 28}, floor;
  std::ranges::shuffle(middle, random);
  for (std::size_t i = 0; i < boxes; ++i) level.cells[middle[i]] = '$';
  const auto any = [&](std::string_view symbols) {
    for (;;)
      if (const int cell = int(random() % level.cells.size()); symbols.find(level.cells[cell]) != symbols.npos)
        return cell;
  };
  for (int i = 0; i < 2; ++i) level.cells[any(" ")] = '#';
  level.player = any(" ");
  while (level.goals.size() < boxes)
    if (const int cell = any(" $"); std::ranges::count(level.goals, cell) == 0) level.goals.push_back(cell);
  return level;
}

/// An open room with `boxes` in a row, each `pushes` above its goal.
std::string warehouse(std::size_t width, std::size_t boxes, std::size_t pushes) {
  const auto row = [&](const std::string& start) {
    return "#" + start + std::string(width - start.size(), ' ') + "#\n";
  };
  const std::string wall = std::string(width + 2, '#') + "\n";
  std::string text = wall + row("@") + row(std::string(boxes, '$'));
  for (std::size_t i = 1; i < pushes; ++i) text += row("");
  return text + row(std::string(boxes, '.')) + wall;
}

}  // namespace

TEST_CASE("the matching is the cheapest of all permutations") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 600; ++trial) {
    const int n = trial % 7;
    std::uint16_t costs[6][6];
    std::array<const std::uint16_t*, 6> rows{};
    for (int r = 0; r < n; rows[r] = costs[r], ++r)
      for (int c = 0; c < n; ++c) costs[r][c] = std::uint16_t(random() % 5 ? random() % 12 : 0xFFFF);
    std::vector<int> order(n);
    std::iota(order.begin(), order.end(), 0);
    int best = 1 << 30;
    do {
      int total = 0;
      for (int r = 0; r < n; ++r) total += costs[r][order[r]];
      best = std::min(best, total);
    } while (std::next_permutation(order.begin(), order.end()));
    CHECK(wend::problems::cheapest_matching<6>(rows, n) == best);
  }
}

TEST_CASE("pruning loses nothing: random levels take the pushes that brute force finds") {
  std::mt19937 random(1);
  std::string input;
  std::vector<std::string> pushes;
  for (std::size_t i = 0; i < 300; ++i) {
    const Level level = random_level(random, 1 + i % 3);
    input += level.xsb() + "\n";
    pushes.push_back(std::to_string(fewest_pushes(level)));
  }
  const auto unsolvable = std::ranges::count(pushes, "-1");
  REQUIRE((unsolvable > 30 && unsolvable < 240));
  for (const std::string strategy : {"astar", "bfs"})
    CHECK(answers({"solve", "sokoban", "--strategy", strategy}, input) == pushes);
}

TEST_CASE("a move is a walk and one push, and verify takes any legal walk") {
  CHECK(wend_cli({"solve", "sokoban", "--format", "json"}, corridor).json().at(0)["moves"].texts() ==
        std::vector<std::string>{"rR", "R"});
  CHECK(replays("sokoban", hall, {"lL"}));
  CHECK(replays("sokoban", hall, {"uldL"}));
  for (const std::string word : {"L", "llL", "rllL", "ll", "lLx"}) CHECK_FALSE(replays("sokoban", hall, {word}));
}

TEST_CASE("levels of each capacity are solved, and one beyond them is refused") {
  CHECK(answers({"solve", "sokoban"}, warehouse(20, 17, 3) + "\n" + warehouse(62, 40, 9)) ==
        std::vector<std::string>{"51", "360"});
  CHECK(contains(refusal("sokoban", warehouse(63, 1, 1)), "at most 62"));
  CHECK(contains(refusal("sokoban", warehouse(62, 1, 70)), "at most 4096"));
}

TEST_CASE("a collection may have titles and comments, and the option picks one level") {
  const std::string collection =
      "My levels\n; 1\n\n" + corridor + "Title: One\nAuthor: me\n\n#2\n" + hall + "; the end\n";
  CHECK(answers({"solve", "sokoban"}, collection) == std::vector<std::string>{"2", "1"});
  CHECK(answers({"solve", "sokoban", "--option", "level=2"}, collection) == std::vector<std::string>{"1"});
  const Finished beyond = wend_cli({"solve", "sokoban", "--option", "level=3"}, collection);
  CHECK(beyond.status == 2);
  CHECK(contains(beyond.err, "no level '3'"));
}

TEST_CASE("what is walled off matters only if it is not in place") {
  CHECK(answers({"solve", "sokoban"}, "#######\n#@$.#*#\n#######\n\n#########\n#@$.#$ .#\n#########\n") ==
        std::vector<std::string>{"1", "-1"});
}

TEST_CASE("a level that is not one is refused with the cause") {
  CHECK(contains(refusal("sokoban", "#####\n# $.#\n#####"), "one player"));
  CHECK(contains(refusal("sokoban", "######\n#@$$.#\n######"), "has 2 and 1"));
  CHECK(contains(refusal("sokoban", "######\n#@$?.#\n######"), ":2:4:"));
}

TEST_CASE("Microban takes the published pushes, and every solution replays") {
  const std::string path = public_case("sokoban/microban.xsb");
  if (path.empty()) return;
  const auto results = wend_cli({"solve", "sokoban", path, "--max-states", "2000000", "--format", "json"}).json();
  REQUIRE(results.size() == 155);
  int solved = 0;
  for (const std::string& line : split(read_file(public_case("sokoban/microban.pushes")), '\n')) {
    CAPTURE(line);
    const auto published = split(line, ' ');
    const Json& result = results[std::stoul(published[0]) - 1];
    if (result["status"].text() == "limit") continue;
    ++solved;
    const auto moves = result["moves"].texts();
    CHECK(result["value"].text() == published[1]);
    CHECK(moves.size() == std::stoul(published[1]));
    CHECK(wend_cli({"verify", "sokoban", path, "--option", "level=" + published[0], "--moves", join(moves)}).status ==
          0);
  }
  CHECK(solved >= 150);
}
