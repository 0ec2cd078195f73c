// Games and backtracking beside dedicated solvers.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "../inputs.hpp"
#include "../races.hpp"

namespace wend::bench {
namespace {

void connect_four(Course& course) {
  std::string games;
  for (const std::string set : {"Test_L3_R1", "Test_L2_R1", "Test_L2_R2"})
    games += public_lines("connect-four/" + set, course.size<std::size_t>(1000, 5));
  const auto laps =
      course.contest({wend_side("wend", {"solve", "connect-four"}, games), baseline("connect_four", {}, games)});
  require_same("the published scores", answers(laps[0]), column(games, 1));
  course.slower_at_most("time / baseline's", laps[0], laps[1], 1.2);
}

bool completes(const std::string& grid, const std::string& givens) {
  std::array<unsigned, 27> units{};
  for (std::size_t cell = 0; cell < 81 && grid.size() == 81; ++cell) {
    if (grid[cell] < '1' || grid[cell] > '9' || (givens[cell] > '0' && givens[cell] != grid[cell])) return false;
    for (const std::size_t unit : {cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3})
      units[unit] |= 1U << (grid[cell] - '1');
  }
  return std::all_of(units.begin(), units.end(), [](unsigned digits) { return digits == 0x1ff; });
}

void sudoku(Course& course) {
  Lap ours, theirs;
  for (const std::string set : {"top95", "hardest", "forum-hardest"}) {
    const std::string once = public_lines("sudoku/" + set + ".txt", course.size<std::size_t>(1000, 5));
    const Words givens = column(once, 0), grids = answers(course.run(wend_side("solve", {"solve", "sudoku"}, once)));
    require(std::equal(grids.begin(), grids.end(), givens.begin(), givens.end(), completes), set + ": a grid is wrong");
    // Once through is over too soon to time.
    std::string many;
    for (int i = 0; i < course.size(20, 1); ++i) many += once;
    Side rival = baseline("sudoku", {}, many);
    rival.name = set + " baseline";
    const auto laps = course.contest({wend_side(set, {"count", "sudoku"}, many), rival});
    const Words counts = answers(laps[0]);
    require_same(set + ": one solution each", counts, Words(counts.size(), "1"));
    const auto rate = [&](const Lap& lap) { return static_cast<double>(counts.size()) / lap.seconds; };
    course.note(set + ": grids proven unique a second", rate(laps[0]),
                fmt::format("the baseline: {:.0f}", rate(laps[1])));
    ours.seconds += laps[0].seconds;
    ours.megabytes = std::max(ours.megabytes, laps[0].megabytes);
    theirs.seconds += laps[1].seconds;
    theirs.megabytes = std::max(theirs.megabytes, laps[1].megabytes);
  }
  course.slower_at_most("time / baseline's", ours, theirs, 1.2);
}

void queens_stream(Course& course) {
  const std::string n = course.size("13", "9");
  const Words all{"solve", "n-queens", "--all", "--format", "json"};
  const auto laps = course.time({wend_side("many", all, n), wend_side("few", all, "8"), baseline("queens", {n})});
  const auto solutions = std::count(laps[0].out.begin(), laps[0].out.end(), '\n') - 1;
  require_same("solutions listed", {std::to_string(solutions)}, answers(laps[2]));
  course.at_most("MB more than for 8 queens", laps[0].megabytes - laps[1].megabytes, 1,
                 fmt::format("{} solutions in {:.3g} s and {:.1f} MB", solutions, laps[0].seconds, laps[0].megabytes));
}

}  // namespace

std::vector<Race> game_races() {
  return {{"connect-four", connect_four}, {"sudoku", sudoku}, {"queens-stream", queens_stream}};
}

}  // namespace wend::bench
