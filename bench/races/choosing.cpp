// The default beside every exact row of `compare`, on instances that take from a tenth of a second to some seconds.

#include <fmt/format.h>

#include "../dice.hpp"
#include "../inputs.hpp"
#include "../races.hpp"

namespace wend::bench {
namespace {

struct Instance {
  std::string name, puzzle, input;
  bool counts = false;
  Words options{};
};

/// Rows get only the default's own time, so that a hopeless one costs little.
void race(Course& course, const Instance& instance) {
  const auto side = [&](Words arguments) {
    arguments.insert(arguments.begin() + 1, instance.puzzle);
    arguments.insert(arguments.end(), instance.options.begin(), instance.options.end());
    arguments.insert(arguments.end(), {"--format", "json", "--max-memory", "4G"});
    Side made = wend_side(instance.name, arguments, instance.input);
    made.command.insert(made.command.begin(), {"env", "WEND_CXXFLAGS=-O3"});
    made.allowed_status = 3;
    return made;
  };
  const Side usual = side({instance.counts ? "count" : "solve", "--timeout", "30s"});
  course.run(usual);  // It compiles, and builds any tables.
  const std::string result = course.run(usual).out;
  // As in a row of `compare`, loading tables is left out.
  const double seconds =
      std::stod(member(result, "seconds")) -
      (result.find("setup_seconds") == std::string::npos ? 0 : std::stod(member(result, "setup_seconds")));
  Words comparing{"compare", "--timeout", fmt::format("{:.3f}s", seconds + 0.001)};
  if (instance.counts) comparing.emplace_back("--count");
  double fastest = seconds;
  std::string winner = "the default";
  for (const std::string& row : split(course.run(side(comparing)).out, '\n')) {
    if (member(row, "status") != "solved") continue;
    if (member(result, "status") == "solved")
      require_same(instance.name, {member(row, "value")}, {member(result, "value")}, 1e-9);
    const double taken = std::stod(member(row, "wall_seconds"));
    if (taken >= fastest) continue;
    fastest = taken;
    winner = member(row, "strategy") + ", " + member(row, "encoding");
  }
  course.at_most(
      instance.name + ": default / fastest", seconds / fastest, 2,
      fmt::format("{:.3g} s by {} against {:.3g} s by {}", seconds, member(result, "strategy"), fastest, winner));
}

Instance shipped(const std::string& puzzle, std::string input, Words options = {}) {
  return {puzzle, puzzle, std::move(input), false, std::move(options)};
}

Instance plain(const std::string& name, std::string input, Words options = {}) {
  return {name, WEND_STRANGERS "/puzzles/" + name + ".cpp", std::move(input), false, std::move(options)};
}

Instance counted(Instance instance) {
  instance.counts = true;
  return instance;
}

std::string random_digraph(int nodes, int arcs_each) {
  Dice dice;
  std::string text = fmt::format("p sp {} {}\n", nodes, nodes * arcs_each);
  for (int from = 1; from <= nodes; ++from)
    for (int arc = 0; arc < arcs_each; ++arc)
      text += fmt::format("a {} {} {}\n", from, 1 + (from + dice.between(nodes - 9, nodes + 9)) % nodes,
                          dice.between(1, 99));
  return text;
}

void choosing_shipped(Course& course) {
  course.takes_minutes();
  race(course, counted(shipped("n-queens", course.size("15", "8"))));
  if (course.settings().smoke) return;
  const auto line = [](const std::string& file, std::size_t number) {
    return split(public_lines(file), '\n').at(number);
  };
  for (const Instance& instance :
       {shipped("n-queens", "30"), shipped("sliding-tiles", "[[0,11,2,5,9,3],[8,6,1,10,4,7]]"),
        shipped("sliding-tiles", line("tiles/korf100.txt", 16), {"--option", "goal=blank-first"}),
        shipped("all-keys", key_maze(150, 10)), shipped("kill-pawns", random_pawns(19).for_wend),
        shipped("connect-four", column(line("connect-four/Test_L1_R2", 3), 0).at(0)),
        shipped("digraph", random_digraph(1'000'000, 4), {"--option", "from=1", "--option", "to=500000"}),
        shipped("sokoban", read_file(public_path("sokoban/microban.xsb")), {"--option", "level=139"}),
        shipped("tsp", read_file(public_path("tsptw/n60w120.001.txt"))),
        shipped("twisty", "R U F2 L' D B2 R' U2 F D' L2 B")})
    race(course, instance);
}

void choosing_plain(Course& course) {
  course.takes_minutes();
  if (course.settings().smoke) throw Skipped{"it has no small instance"};
  for (const Instance& instance :
       {plain("tsp", Dice().rows(19, 2, 0, 999, " ")), counted(plain("domino", "18 17")),
        plain("stones", "[" + Dice().row(4000, 1, 1000, ", ") + "]"),
        plain("stones3", "[" + Dice().row(1'000'000, -1000, 1000, ", ") + "]"),
        plain("crucible", Dice().rows(700, 700, 1, 9, ""), {"--option", "ultra=1"}),
        plain("lifts",
              "a generator b generator c generator d generator e generator a-fit microchip d-fit microchip "
              "e-fit microchip\nb-fit microchip c-fit microchip\nf generator f-fit microchip\nnothing\n"),
        plain("robots", "plan 1: 4 4 4 15 4 17", {"--option", "minutes=38"}), counted(plain("pentomino", "5 12")),
        plain("peg", ""), plain("room", "2000"), plain("burnt", "3 -2 -6 14 4 -8 12 -11 -1 13 -5 -7 -9 -10")})
    race(course, instance);
}

}  // namespace

std::vector<Race> choosing_races() {
  return {{"choosing-shipped", choosing_shipped}, {"choosing-plain", choosing_plain}};
}

}  // namespace wend::bench
