// Permutation puzzles that are given as data, in units of the time that the baseline takes to count 16 queens.

#include <array>
#include <filesystem>
#include <random>

#include "../inputs.hpp"
#include "../races.hpp"

namespace wend::bench {
namespace {

Side twisty(std::string name, const std::string& command, const std::string& file, const Words& more,
            std::string input) {
  Words arguments{command, "twisty", "--max-memory", "1G", "--option", "puzzle=" + public_path("twisty/" + file)};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return wend_side(std::move(name), arguments, std::move(input));
}

Side with_cache(Side side, const std::string& folder) {
  side.command.insert(side.command.begin(), {"env", "XDG_CACHE_HOME=" + std::filesystem::absolute(folder).string()});
  return side;
}

Side queens(const Course& course) { return baseline("queens", {course.size("16", "8")}); }

void explore(Course& course, const std::string& file, const std::string& moves, const std::string& states,
             double target) {
  const auto laps =
      course.time({twisty("wend", "explore", file, {"--option", "moves=" + moves}, "solved"), queens(course)});
  require_same("states", answers(laps[0]), {states});
  course.slower_at_most("time / Q", laps[0], laps[1], target);
}

void explore_cube(Course& course) {
  explore(course, "2x2x2.tws", course.size("U,R,F,D,L,B", "U,R"), course.size("88179840", "29160"), 0.9);
}
void explore_skewb(Course& course) { explore(course, "skewb.tws", "DLF,DRB,ULB,URF", "3149280", 0.15); }
void explore_pyraminx(Course& course) { explore(course, "pyraminx.tws", "L,R,F,D", "3732480", 0.3); }

/// No face follows itself, and of two opposite faces the first in "URFDLB" comes first, so no moves cancel.
std::string random_scrambles(int count, int length) {
  std::mt19937 random(1);
  std::string lines;
  for (int scramble = 0; scramble < count; ++scramble) {
    std::size_t last = 9;
    for (int made = 0; made < length;) {
      const std::size_t face = random() % 6;
      if (face == last || face + 3 == last) continue;
      lines += "URFDLB"[face];
      lines += std::array{" ", "2 ", "' "}[random() % 3];
      last = face;
      ++made;
    }
    lines += '\n';
  }
  return lines;
}

void cube_cold(Course& course) {
  const std::string scrambles =
      course.size(public_lines("twisty/thirteen.scr") + public_lines("twisty/fourteen.scr"), random_scrambles(1, 7));
  // One round, since a second would find the tables.
  const Lap cold = course.run(with_cache(twisty("wend", "solve", "3x3x3.tws", {}, scrambles), course.path("cache")));
  require_same("lengths", answers(cold), course.size(Words{"13", "13", "13", "14"}, Words{"7"}));
  course.slower_at_most("time / Q", cold, course.run(queens(course)), 5);
}

void cube_warm(Course& course) {
  course.takes_minutes();
  const Side side = with_cache(twisty("wend", "solve", "3x3x3.tws", {}, random_scrambles(10, course.size(15, 7))),
                               course.path("cache"));
  const Lap cold = course.run(side), warm = course.run(side);
  require_same("lengths", answers(warm), answers(cold));
  course.slower_at_most("time / Q", warm, course.run(queens(course)), 10);
}

}  // namespace

std::vector<Race> twisty_races() {
  return {{"explore-cube", explore_cube},
          {"explore-skewb", explore_skewb},
          {"explore-pyraminx", explore_pyraminx},
          {"cube-cold", cube_cold},
          {"cube-warm", cube_warm}};
}

}  // namespace wend::bench
