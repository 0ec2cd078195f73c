// The founding puzzles beside solvers written for one puzzle each, and the cost of small work.

#include <fmt/format.h>

#include <algorithm>

#include "../cases.hpp"
#include "../inputs.hpp"
#include "../races.hpp"

namespace wend::bench {
namespace {

#ifdef __AVX512F__
constexpr double queens_target = 0.15;
#else
constexpr double queens_target = 0.2;
#endif

void against_baseline(Course& course, const Side& ours, const Side& theirs, double ratio, double megabytes) {
  const auto laps = course.contest({ours, theirs});
  course.slower_at_most("time / baseline's", laps[0], laps[1], ratio);
  course.at_most("peak MB", laps[0].megabytes, megabytes);
}

void queens(Course& course) {
  const std::string n = course.size("16", "9");
  against_baseline(course, wend_side("wend", {"count", "n-queens"}, n), baseline("queens", {n}), queens_target, 32);
}

void explore(Course& course) {
  const int columns = course.size(4, 3);
  against_baseline(course, explore_tiles("wend", 3, columns), baseline("tiles_explore", {"3", std::to_string(columns)}),
                   1.3, 160);
}

void pawns(Course& course) {
  const Pawns input = random_pawns(course.size(22, 10));
  const auto laps =
      course.contest({wend_side("wend", {"solve", "kill-pawns"}, input.for_wend),
                      wend_side("minimax", {"solve", "kill-pawns", "--strategy", "minimax"}, input.for_wend),
                      baseline("pawns", {}, input.for_baseline)});
  course.slower_at_most("time / baseline's", laps[0], laps[2], 1);
  course.slower_at_most("minimax's time / baseline's", laps[1], laps[2], 1.25);
  course.at_most("peak MB", std::max(laps[0].megabytes, laps[1].megabytes), 256);
}

void keys(Course& course) {
  const std::string maze = key_maze(course.size(300, 30), course.size(12, 4));
  against_baseline(course, wend_side("wend", {"solve", "all-keys", "--strategy", "bfs"}, maze),
                   baseline("keys", {}, maze), 1.5, 256);
}

void start_up(Course& course) {
  std::vector<Side> sides;
  for (const Example& example : examples())
    sides.push_back({example.puzzle, {WEND_PROGRAM, "solve", example.puzzle}, example.text});
  const auto laps = course.time(sides);
  const auto slowest =
      std::max_element(laps.begin(), laps.end(), [](const Lap& a, const Lap& b) { return a.seconds < b.seconds; });
  course.at_most("ms for the slowest example", 1e3 * slowest->seconds, 10,
                 sides[static_cast<std::size_t>(slowest - laps.begin())].name);
}

void capture_queen(Course& course) {
  std::string positions;
  for (int rook = 0; rook < course.size(64, 1); ++rook)
    for (int bishop = 0; bishop < 64; ++bishop)
      for (int queen = 0; queen < 64; ++queen)
        if (rook != bishop && rook != queen && bishop != queen)
          positions += fmt::format("{} {} {} {} {} {}\n", rook / 8 + 1, rook % 8 + 1, bishop / 8 + 1, bishop % 8 + 1,
                                   queen / 8 + 1, queen % 8 + 1);
  const auto laps = course.contest({wend_side("wend", {"solve", "capture-queen"}, positions),
                                    wend_side("bfs", {"solve", "capture-queen", "--strategy", "bfs"}, positions)});
  const Words values = answers(laps[0]);
  require(course.settings().smoke || std::count(values.begin(), values.end(), "1") == 79'856,
          "79,856 positions should take one move");
  course.at_most("s for every position", laps[0].seconds, 3);
  course.note("s for every position by bfs", laps[1].seconds);
}

}  // namespace

Side explore_tiles(const std::string& name, int rows, int columns, const Words& options) {
  Words arguments{"explore", "sliding-tiles", "--format", "json"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  return wend_side(name, arguments, tiles_goal(rows, columns));
}

std::vector<Race> founding_races() {
  return {{"queens", queens}, {"explore", explore},   {"pawns", pawns},
          {"keys", keys},     {"start-up", start_up}, {"capture-queen", capture_queen}};
}

}  // namespace wend::bench
