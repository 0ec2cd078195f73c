// Plainly written dynamic programs, beside the nested loops that would be written by hand.

#include <fmt/format.h>

#include "../dice.hpp"
#include "../inputs.hpp"
#include "../pairing.hpp"
#include "../races.hpp"

namespace wend::bench {
namespace {

void tsp(Course& course) { race(course, {"tsp", {"solve"}, Dice().rows(course.size(21, 9), 2, 0, 999, " "), {}, 3}); }

void domino(Course& course) {
  const Words size = course.size<Words>({"18", "17"}, {"8", "7"});
  race(course, {"domino", {"count"}, size[0] + " " + size[1] + "\n", size, 2.5});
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
  race(course, {"stones", {"solve"}, "[" + Dice().row(piles, 1, 1000, ", ") + "]\n", {}, 10, 80});
}

Pairing knapsack_pairing(const Course& course) {
  Dice dice;
  const int items = course.size(2500, 20);
  std::string input = fmt::format("{} {}\n", items, course.size(100'000, 3000));
  for (int item = 0; item < items; ++item) {
    const int weight = dice.between(1, 1000);
    input += fmt::format("{} {}\n", weight, dice.between(1, 1'000'000'000));
  }
  return {"knapsack", {"solve"}, input, {}, 6};
}

void knapsack(Course& course) { race(course, knapsack_pairing(course)); }

void knapsack_moves(Course& course) {
  Pairing pairing = knapsack_pairing(course);
  const Side without = prepared_side(course, pairing);
  pairing.command.insert(pairing.command.end(), {"--format", "json"});
  const auto laps = course.time({prepared_side(course, pairing), without});
  require_same("with the moves against without", {member(laps[0].out, "value")}, answers(laps[1]));
  course.slower_at_most("time with the moves / without", laps[0], laps[1], 2.5);
  course.at_most("MB with the moves", laps[0].megabytes, 128);
}

void digit_sum(Course& course) {
  const std::string input = "7" + Dice().row(course.size(9999, 30), 0, 9, "") + course.size("\n1000\n", "\n20\n");
  race(course, {"digit-sum", {"count", "--every-path", "--modulus", "1000000007"}, input, {}, 1.6});
}

void grouping(Course& course) {
  Dice dice;
  const auto size = course.size<std::size_t>(18, 7);
  std::vector<std::vector<int>> scores(size, std::vector<int>(size));
  for (std::size_t a = 0; a < size; ++a)
    for (std::size_t b = 0; b < a; ++b) scores[a][b] = scores[b][a] = dice.between(-1'000'000'000, 1'000'000'000);
  std::string input = fmt::format("{}\n", size);
  for (const auto& row : scores) input += fmt::format("{}\n", fmt::join(row, " "));
  race(course, {"grouping", {"solve"}, input, {}, 1.5});
}

void matrix_chain(Course& course) {
  const int count = course.size(1000, 20);
  race(course,
       {"matrix-chain", {"solve"}, fmt::format("{}\n{}\n", count, Dice().row(count + 1, 1, 1000, " ")), {}, 2.5});
}

void sushi(Course& course) {
  const int plates = course.size(600, 20);
  const std::string input = fmt::format("{}\n{}\n", plates, Dice().row(plates, 1, 3, " "));
  race(course, {.name = "sushi", .command = {"solve"}, .input = input, .target = 3, .megabytes = 130});
}

void pig(Course& course) {
  race(course,
       {.name = "pig", .command = {"solve"}, .input = course.size("100\n", "10\n"), .target = 10, .megabytes = 250});
}

}  // namespace

std::vector<Race> recurrence_races() {
  return {{"plain-tsp", tsp},
          {"plain-domino", domino},
          {"plain-springs", springs},
          {"plain-stones", stones},
          {"plain-knapsack", knapsack},
          {"knapsack-moves", knapsack_moves},
          {"plain-digit-sum", digit_sum},
          {"plain-grouping", grouping},
          {"plain-matrix-chain", matrix_chain},
          {"plain-sushi", sushi},
          {"plain-pig", pig}};
}

}  // namespace wend::bench
