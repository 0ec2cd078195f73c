// Searches with costs and heuristics, on their communities' own test sets.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "../inputs.hpp"
#include "../races.hpp"

namespace wend::bench {
namespace {

void idastar(Course& course) {
  // Many boards, because the order in which moves are tried decides the cost of any one.
  const std::string boards = scrambled_tiles(course.size(100, 5), course.size(60, 25));
  const auto laps = course.contest(
      {wend_side("wend", {"solve", "sliding-tiles", "--strategy", "idastar", "--heuristic", "manhattan"}, boards),
       baseline("tiles_ida", {}, boards)});
  course.slower_at_most("time / baseline's", laps[0], laps[1], 1.3);
}

/// Turning a board half round and renaming its tiles changes one goal into the other, and keeps every distance.
std::string for_the_other_goal(const std::string& boards) {
  std::string turned;
  for (const std::string& line : split(boards, '\n')) {
    const Words tiles = split(line, ' ');
    for (auto tile = tiles.rbegin(); tile != tiles.rend(); ++tile)
      turned += std::to_string((16 - std::stoi(*tile)) % 16) + ' ';
    turned += '\n';
  }
  return turned;
}

void korf(Course& course) {
  std::string boards = public_lines("tiles/korf100.txt");
  Words lengths = column(public_lines("tiles/korf100.lengths"), 0);
  constexpr std::size_t easiest = 11;
  if (course.settings().smoke) {
    boards = split(boards, '\n').at(easiest) + '\n';
    lengths = {lengths.at(easiest)};
  }
  Side ours = wend_side("warm", {"solve", "sliding-tiles", "--option", "goal=blank-first"}, boards);
  ours.command.insert(ours.command.begin(), {"env", "XDG_CACHE_HOME=" + course.path("cache")});
  const Lap cold = course.run(ours), warm = course.time({ours})[0];
  require_same("with an empty cache", answers(cold), lengths);
  require_same("with a warm cache", answers(warm), lengths);
  course.at_most("peak MB", std::max(cold.megabytes, warm.megabytes), 1024);
  if (!course.may_take_minutes()) {
    course.note("s with an empty cache", cold.seconds);
    course.note("s with a warm cache", warm.seconds);
    return course.skip("against the baseline", "it takes minutes; add --long");
  }
  const Lap theirs = course.run(baseline("tiles_ida", {}, for_the_other_goal(boards)));
  require_same("tiles_ida", answers(theirs), lengths);
  course.faster_at_least("times faster, empty cache", cold, theirs, 20);
  course.faster_at_least("times faster, warm cache", warm, theirs, 100);
}

void grid_map(Course& course) {
  const std::string map = course.size("8room_000.map", "arena.map");
  course.write(map, read_file(public_path("grid-map/" + map)));
  const Words lines = split(public_lines("grid-map/" + map + ".scen"), '\n');
  const std::size_t count = course.size(1000, 50);
  std::string queries;
  for (std::size_t i = 0; i < count; ++i) queries += lines[1 + i * (lines.size() - 1) / count] + '\n';
  const std::string scenario = course.write("queries.scen", lines[0] + '\n' + queries);
  auto laps = course.contest({wend_side("wend", {"solve", "grid-map", scenario}), baseline("boost_astar", {scenario})});
  require_same("the published lengths", answers(laps[0]), column(queries, 8), 1e-5);
  // Boost.Graph is not charged for reading the map and building its graph.
  laps[1].seconds = std::stod(column(laps[1].err, 3).at(0));
  course.faster_at_least("times faster than Boost.Graph", laps[0], laps[1], 2);
}

void short_queries(Course& course) {
  const auto on_open_map = [&](std::size_t side) {
    std::string input;
    for (std::size_t row = 0; row < side; ++row) input += std::string(side, '.') + '\n';
    for (int i = 0; i < course.size(20'000, 50); ++i)
      input += fmt::format("{} {} {} {}\n", i % 23, i % 19, i % 23 + 5, i % 19 + 3);
    return wend_side(fmt::format("side {}", side), {"solve", "grid-map"}, input);
  };
  const auto laps = course.contest({on_open_map(512), on_open_map(32)});
  course.slower_at_most("time on 512x512 / on 32x32", laps[0], laps[1], 1.5);
}

void rush_hour(Course& course) {
  const std::string lines = public_lines("rush-hour/sample.txt", course.size<std::size_t>(~0U, 40));
  std::string without_walls;
  for (const std::string& line : split(lines, '\n'))
    if (line.find('x') == std::string::npos) without_walls += line + '\n';
  const auto laps = course.time(
      {wend_side("all", {"solve", "rush-hour"}, lines), wend_side("no walls", {"solve", "rush-hour"}, without_walls)});
  Words moves = column(lines, 0);
  for (std::string& count : moves) count = std::to_string(std::stoi(count));
  require_same("the database's move counts", answers(laps[0]), moves);
  const std::size_t boards = answers(laps[1]).size();
  course.note("s for the sample", laps[0].seconds, fmt::format("{} boards, all as in the database", moves.size()));
  course.at_most(
      "ms a board without walls", 1e3 * laps[1].seconds / static_cast<double>(boards), 2.5,
      fmt::format(
          "{} boards; the target is a third of 7.5 ms, a figure for Fogleman's solver that is not measured here",
          boards));
}

void microban(Course& course) {
  course.takes_minutes();
  std::string levels = read_file(public_path("sokoban/microban.xsb"));
  if (course.settings().smoke) levels.resize(levels.find("; 4"));
  const std::string published = public_lines("sokoban/microban.pushes");
  std::map<std::string, std::string> pushes;
  for (const std::string& line : split(published, '\n')) pushes[column(line, 0).at(0)] = column(line, 1).at(0);
  Side ours = wend_side("wend", {"solve", "sokoban", "--timeout", "10s", "--format", "json"}, levels);
  ours.allowed_status = 3;
  const Lap lap = course.run(ours);
  int level = 0, solved = 0;
  std::string unsolved;
  for (const std::string& result : split(lap.out, '\n')) {
    const std::string number = std::to_string(++level), value = member(result, "value");
    if (member(result, "status") == "limit") {
      unsolved += ' ' + number;
      continue;
    }
    if (pushes.contains(number)) require_same("level " + number, {value}, {pushes[number]});
    std::string moves = member(result, "moves");
    std::replace_if(moves.begin(), moves.end(), [](char c) { return c == ',' || c == '"'; }, ' ');
    const Lap replay =
        course.run(wend_side("verify", {"verify", "sokoban", "--option", "level=" + number, "--moves", moves}, levels));
    require_same("replaying level " + number, answers(replay), {value});
    ++solved;
  }
  course.at_least("levels solved within 10 s", solved, 150,
                  fmt::format("of {}, in {:.1f} s and {:.0f} MB; not solved:{}", level, lap.seconds, lap.megabytes,
                              unsolved.empty() ? " none" : unsolved));
}

}  // namespace

std::vector<Race> path_races() {
  return {{"idastar", idastar},     {"korf", korf},        {"grid-map", grid_map}, {"short-queries", short_queries},
          {"rush-hour", rush_hour}, {"microban", microban}};
}

}  // namespace wend::bench
