// The default on plainly written puzzles, beside a quick hand-written solver of each.

#include <fmt/format.h>

#include <filesystem>

#include "../dice.hpp"
#include "../inputs.hpp"
#include "../races.hpp"

namespace wend::bench {
namespace {

struct Pairing {
  std::string name;
  Words command;  ///< wend's, without the puzzle.
  std::string input;
  Words by_hand;  ///< The arguments of the hand-written solver.
  double target;
  double spare_megabytes = 16;  ///< Allowed beyond twice the hand-written solver's memory.
};

void race(Course& course, Pairing pairing) {
  pairing.command.insert(pairing.command.begin() + 1, WEND_STRANGERS "/puzzles/" + pairing.name + ".cpp");
  pairing.command.insert(pairing.command.end(), {"--max-memory", "4G"});
  Side ours = wend_side("wend", pairing.command, pairing.input);
  if (course.settings().smoke)
    ours.command.insert(ours.command.begin(), {"/usr/bin/env", "WEND_CXXFLAGS=-O0"});
  else
    course.run(ours);  // The first run compiles.
  const auto laps = course.time({ours, baseline("hand_" + pairing.name, pairing.by_hand, pairing.input)});
  const Words got = answers(laps[0]);
  Words wanted = answers(laps[1]);
  // A hand-written solver may end with a total of its own.
  if (wanted.size() == got.size() + 1) wanted.pop_back();
  require_same("wend against the hand-written solver", got, wanted);
  course.slower_at_most("time / hand-written", laps[0], laps[1], pairing.target);
  course.at_most("MB beyond twice the hand-written", laps[0].megabytes - 2 * laps[1].megabytes,
                 pairing.spare_megabytes);
}

void tsp(Course& course) { race(course, {"tsp", {"solve"}, Dice().rows(course.size(21, 9), 2, 0, 999, " "), {}, 4}); }

void domino(Course& course) {
  const Words size = course.size<Words>({"18", "17"}, {"8", "7"});
  race(course, {"domino", {"count"}, size[0] + " " + size[1] + "\n", size, 4});
}

void springs(Course& course) {
  Dice dice;
  std::string input;
  for (int lines = 0; lines < course.size(5000, 20);) {
    std::string row, groups;
    for (int left = dice.between(10, 20); left > 0; --left) row += "#."[dice.between(0, 1)];
    int group_count = 0;
    for (const std::string& run : split(row, '.'))
      if (!run.empty()) groups += fmt::format("{}{}", group_count++ == 0 ? "" : ",", run.size());
    if (group_count < 2 || group_count > 6) continue;
    for (char& spring : row)
      if (dice.between(1, 10) <= 6) spring = '?';
    input += fmt::format("{} {}\n", row, groups);
    ++lines;
  }
  race(course, {"springs", {"count"}, input, {}, 2});
}

void stones(Course& course) {
  const int piles = course.size(4000, 60);
  const double four_bytes_a_rank = 4.0 * (piles + 1) * (piles + 1) / (1 << 20);
  race(course, {"stones", {"solve"}, "[" + Dice().row(piles, 1, 1000, ", ") + "]\n", {}, 20, 16 + four_bytes_a_rank});
}

void stones3(Course& course) {
  race(course, {"stones3", {"solve"}, "[" + Dice().row(course.size(500'000, 3000), -1000, 1000, ", ") + "]\n", {}, 2});
}

void crucible(Course& course) {
  const int side = course.size(1000, 30);
  race(course, {"crucible", {"solve", "--option", "ultra=1"}, Dice().rows(side, side, 1, 9, ""), {"4", "10"}, 0.6});
}

void lifts(Course& course) {
  const std::string more = course.size("f generator f-fit microchip g generator g-fit microchip", "nothing");
  const std::string input =
      "a generator b generator c generator d generator e generator a-fit microchip d-fit microchip e-fit microchip\n"
      "b-fit microchip c-fit microchip\n" +
      more + "\nnothing\n";
  race(course, {"lifts", {"solve"}, input, {}, 0.9});
}

void robots(Course& course) {
  Dice dice;
  std::string input;
  for (int plan = 0; plan < course.size(30, 2); ++plan) {
    input += fmt::format("plan {}:", plan);
    for (const auto& [low, high] : {std::pair(2, 4), {2, 4}, {2, 4}, {5, 20}, {2, 4}, {7, 20}})
      input += fmt::format(" {}", dice.between(low, high));
    input += '\n';
  }
  const std::string minutes = course.size("32", "20");
  race(course, {"robots", {"solve", "--option", "minutes=" + minutes}, input, {minutes}, 1.1});
}

void pentomino(Course& course) {
  const Words size = course.size<Words>({"6", "10"}, {"3", "20"});
  race(course, {"pentomino", {"count"}, size[0] + " " + size[1] + "\n", size, 1.1});
}

void peg(Course& course) {
  if (course.settings().smoke) throw Skipped{"it has no small instance"};
  if (!std::filesystem::exists(WEND_BENCH_PROGRAMS "/hand_peg")) throw Skipped{"its rival needs Boost 1.81"};
  race(course, {"peg", {"count"}, "", {}, 1});
}

}  // namespace

std::vector<Race> stranger_races() {
  return {{"plain-tsp", tsp},       {"plain-domino", domino},   {"plain-springs", springs},
          {"plain-stones", stones}, {"plain-stones3", stones3}, {"plain-crucible", crucible},
          {"plain-lifts", lifts},   {"plain-robots", robots},   {"plain-pentomino", pentomino},
          {"plain-peg", peg}};
}

}  // namespace wend::bench
