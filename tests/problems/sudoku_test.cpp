#include <algorithm>
#include <random>

#include "answers.hpp"

using namespace wend::test;

namespace {

const std::string full = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";

bool allows(const std::string& grid, std::size_t cell, char digit) {
  for (std::size_t i = 0; i < 9; ++i)
    for (const std::size_t other :
         {cell / 9 * 9 + i, cell % 9 + 9 * i, cell / 27 * 27 + cell % 9 / 3 * 3 + i / 3 * 9 + i % 3})
      if (other != cell && grid[other] == digit) return false;
  return true;
}

long brute_force(std::string& grid) {
  const std::size_t cell = grid.find('.');
  if (cell == grid.npos) return 1;
  long count = 0;
  for (char digit = '1'; digit <= '9'; ++digit)
    if (allows(grid, cell, digit)) grid[cell] = digit, count += brute_force(grid), grid[cell] = '.';
  return count;
}

bool completes(const std::string& solution, const std::string& puzzle) {
  if (solution.size() != 81) return false;
  for (std::size_t cell = 0; cell < 81; ++cell) {
    const bool given = puzzle[cell] != '.' && puzzle[cell] != '0';
    if (solution[cell] < '1' || solution[cell] > '9' || !allows(solution, cell, solution[cell])) return false;
    if (given && puzzle[cell] != solution[cell]) return false;
  }
  return true;
}

std::string with_blanks(std::initializer_list<std::size_t> cells) {
  std::string grid = full;
  for (const std::size_t cell : cells) grid[cell] = '.';
  return grid;
}

}  // namespace

TEST_CASE("grids with no, one and many solutions have as many as brute force finds") {
  std::mt19937 random(1);
  std::string input;
  std::vector<std::string> counts;
  for (int i = 0; i < 200; ++i) {
    std::string grid = full;
    for (int n = 0; n < 40 + i / 6; ++n) grid[random() % 81] = '.';
    const std::size_t cell = random() % 81;
    for (char digit = '1'; digit <= '9'; ++digit)
      if (digit != full[cell] && allows(grid, cell, digit)) grid[cell] = digit;
    input += grid + "\n";
    counts.push_back(std::to_string(brute_force(grid)));
  }
  REQUIRE(std::ranges::count(counts, "0") > 10);
  REQUIRE(std::ranges::count(counts, "1") > 10);
  REQUIRE(std::ranges::any_of(counts, [](const std::string& count) { return count.size() > 1; }));
  CHECK(answers({"count", "sudoku"}, input) == counts);
}

TEST_CASE("an empty grid is filled, and a full one is its own solution") {
  const auto found = answers({"solve", "sudoku"}, std::string(81, '.') + "\n" + full);
  REQUIRE(found.size() == 2);
  CHECK(completes(found[0], std::string(81, '.')));
  CHECK(found[1] == full);
}

TEST_CASE("verify takes the digits in any order, but none that clashes") {
  const std::string grid = with_blanks({0, 1, 80});
  CHECK(replays("sudoku", grid, {"r1c1=1", "r1c2=2", "r9c9=5"}));
  CHECK(replays("sudoku", grid, {"r9c9=5", "r1c2=2", "r1c1=1"}));
  CHECK_FALSE(replays("sudoku", grid, {"r1c1=2", "r1c2=1", "r9c9=5"}));
  CHECK_FALSE(replays("sudoku", grid, {"r1c1=1", "r1c2=2"}));
}

TEST_CASE("a grid reads as a line, as rows, in a frame, under a title and as lists") {
  const std::string grid = with_blanks({0, 13, 40, 80});
  std::string rows, framed, spaced, lists = "board = [";
  for (std::size_t r = 0; r < 9; ++r) {
    const std::string row = grid.substr(9 * r, 9);
    rows += row + "\n";
    if (r % 3 == 0) framed += "+---+---+---+\n", spaced += "\n";
    framed += "|" + row.substr(0, 3) + "|" + row.substr(3, 3) + "|" + row.substr(6) + "|\n";
    for (std::size_t c = 0; c < 9; ++c) {
      spaced += std::string{row[c], c < 8 ? ' ' : '\n'};
      lists += std::string(c == 0 ? "[\"" : "\"") + row[c] + (c < 8 ? "\"," : r < 8 ? "\"]," : "\"]]\n");
    }
  }
  const std::string input = grid + ":7\n" + rows + "Grid 02\n" + rows + framed + "+---+---+---+\n" + spaced + lists;
  CHECK(answers({"solve", "sudoku"}, input) == std::vector<std::string>(6, full));
}

TEST_CASE("conflicting givens are an error that names both cells") {
  std::string grid(81, '.');
  grid[0] = grid[20] = '7';
  CHECK(contains(refusal("sudoku", grid), "r1c1 and r3c3 both hold 7"));
}

TEST_CASE("a bad grid is reported at its place, and the next is still answered") {
  CHECK(contains(refusal("sudoku", full.substr(1)), "found 80"));
  CHECK(contains(refusal("sudoku", std::string(full).replace(4, 1, "?")), ":1:5:"));
  CHECK(contains(refusal("sudoku", "123456789\n456789123\n"), "not 2"));
  CHECK(answers({"solve", "sudoku"}, full + "1\n" + full) == std::vector<std::string>{"invalid", full});
}

TEST_CASE("every public grid has one solution, which keeps the rules") {
  for (const std::string name : {"top95", "hardest", "easy50", "forum-hardest", "17-clue-sample"}) {
    const std::string path = public_case("sudoku/" + name + ".txt");
    if (path.empty()) return;
    CAPTURE(name);
    const auto grids = split(read_file(path), '\n');
    const auto solutions = answers({"solve", "sudoku", path});
    REQUIRE(solutions.size() == grids.size());
    for (std::size_t i = 0; i < grids.size(); ++i) CHECK(completes(solutions[i], grids[i]));
    CHECK(answers({"count", "sudoku", path}) == std::vector<std::string>(grids.size(), "1"));
  }
}

TEST_CASE("the moves for the hard public grids replay, forced ones included") {
  for (const std::string name : {"top95", "hardest", "forum-hardest"}) {
    const std::string path = public_case("sudoku/" + name + ".txt");
    if (path.empty()) return;
    const auto grids = split(read_file(path), '\n');
    const auto results = wend_cli({"solve", "sudoku", path, "--format", "json"}).json();
    REQUIRE(results.size() == grids.size());
    for (std::size_t i = 0; i < grids.size(); ++i) CHECK(replays("sudoku", grids[i], results[i]["moves"].texts()));
  }
}

TEST_CASE("tdoku's grids have the published counts") {
  const std::string path = public_case("sudoku/tdoku-counts.txt");
  if (path.empty()) return;
  std::vector<std::string> counts;
  for (const std::string& line : split(read_file(path), '\n')) counts.push_back(split(line, ':')[1]);
  CHECK(answers({"count", "sudoku", path}) == counts);
}

TEST_CASE("the files of Project Euler, SadMan and Simple Sudoku read unchanged") {
  const std::string euler = public_case("sudoku/p096_sudoku.txt");
  if (euler.empty()) return;
  int sum = 0;
  for (const std::string& solution : answers({"solve", "sudoku", euler})) sum += std::stoi(solution.substr(0, 3));
  CHECK(sum == 24702);
  for (const std::string name : {"forcingchain1.sdk", "colors1.ss", "hidden_quads.ss"})
    CHECK(answers({"count", "sudoku", public_case("sudoku/" + name)}) == std::vector<std::string>{"1"});
}
