// The default on plainly written puzzles, beside a quick hand-written solver of each.

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "../dice.hpp"
#include "../pairing.hpp"
#include "../races.hpp"

namespace wend::bench {
namespace {

void stones3(Course& course) {
  race(course,
       {"stones3", {"solve"}, "[" + Dice().row(course.size(500'000, 3000), -1000, 1000, ", ") + "]\n", {}, 0.7});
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
  race(course, {"peg", {"count"}, "", {}, 0.35});
}

using Edges = std::set<std::pair<int, int>>;

/// Adds edges between the vertices from `first` to `last` until there are `count`.
void add_edges(Edges& edges, Dice& dice, int first, int last, std::size_t count) {
  while (edges.size() < count) {
    const int a = dice.between(first, last), b = dice.between(first, last);
    if (a < b) edges.emplace(a, b);
  }
}

std::string edge_lines(const Edges& edges) {
  std::string text;
  for (const auto& [a, b] : edges) text += fmt::format("{} {}\n", a, b);
  return text;
}

void cat_mouse(Course& course) {
  Dice dice;
  const int rooms = course.size(2000, 30);
  Edges edges{{0, rooms - 1}, {0, rooms - 2}};
  for (int room = 2; room < rooms; ++room) edges.emplace(dice.between(1, room - 1), room);
  add_edges(edges, dice, 1, rooms - 1, 2 * static_cast<std::size_t>(rooms));
  const std::string input = fmt::format("{} {}\n{}", rooms, edges.size(), edge_lines(edges));
  race(course, {.name = "cat-mouse", .command = {"solve"}, .input = input, .target = 2.5, .megabytes = 160});
}

void clique(Course& course, const std::string& name, double target) {
  Dice dice;
  const int vertices = course.size(200, 30);
  Edges edges;
  add_edges(edges, dice, 0, vertices - 1, course.size(13'000U, 280U));
  const std::string input = fmt::format("{} {}\n{}", vertices, edges.size(), edge_lines(edges));
  race(course, {.name = name, .command = {"solve"}, .input = input, .target = target, .rival = "clique"});
}

void colourings(Course& course) {
  Dice dice;
  const int vertices = course.size(14, 6);
  Edges edges;
  for (int vertex = 1; vertex < vertices; ++vertex)
    for (const std::size_t wanted = edges.size() + static_cast<std::size_t>(std::min(vertex, 3));
         edges.size() < wanted;)
      edges.emplace(dice.between(0, vertex - 1), vertex);
  race(course,
       {"colourings", {"count"}, fmt::format("{} {} 6\n{}", vertices, edges.size(), edge_lines(edges)), {}, 1.25});
}

void blizzards(Course& course) {
  Dice dice;
  const int height = course.size(80, 6), width = course.size(240, 12);
  const std::string wall(static_cast<std::size_t>(width), '#');
  std::string input = "#." + wall + "\n";
  for (int row = 0; row < height; ++row) {
    input += '#';
    for (int column = 0; column < width; ++column) {
      const bool is_below_door = column == 0 || column == width - 1;
      input += dice.between(1, 10) <= 3 ? '.' : "<>^v"[dice.between(0, is_below_door ? 1 : 3)];
    }
    input += "#\n";
  }
  race(course, {"blizzards", {"solve"}, input + wall + ".#\n", {}, 1});
}

void swap_game(Course& course) {
  race(course, {"swap-game", {"solve"}, course.size("9 8 7\n6 4 5\n3 2 1\n", "2 1 3\n7 5 9\n8 4 6\n"), {}, 0.6});
}

}  // namespace

std::vector<Race> stranger_races() {
  return {{"plain-stones3", stones3},
          {"plain-crucible", crucible},
          {"plain-lifts", lifts},
          {"plain-robots", robots},
          {"plain-pentomino", pentomino},
          {"plain-peg", peg},
          {"plain-cat-mouse", cat_mouse},
          {"plain-clique", [](Course& course) { clique(course, "clique", 2.8); }},
          {"plain-clique-stop", [](Course& course) { clique(course, "clique-stop", 1.2); }},
          {"plain-colourings", colourings},
          {"plain-blizzards", blizzards},
          {"plain-swap-game", swap_game}};
}

}  // namespace wend::bench
