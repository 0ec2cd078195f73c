// Input as people really have it, through the command line, for every shipped puzzle.

#include <doctest/doctest.h>

#include <filesystem>
#include <regex>

#include "support/process.hpp"

namespace {

namespace fs = std::filesystem;
using namespace wend::test;

/// A solved grid with its first two cells left blank.
const std::string sudoku_answer = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";
const std::string sudoku = ".." + sudoku_answer.substr(2);
/// The lorry goes down three, and the red car out.
const std::string rush_hour = "oooCoooooCooAAoCoooooooooooooooooooo";

struct Case {
  std::string puzzle, input, expected;
};

Finished judge(const std::string& puzzle, const std::string& input) {
  return wend_cli({puzzle == "n-queens" ? "count" : "solve", puzzle, "--format", "judge"}, input);
}

void check_answer(const Case& form) {
  INFO(form.puzzle, " on ", form.input);
  const Finished run = judge(form.puzzle, form.input);
  INFO(run.err);
  CHECK(run.out == form.expected + "\n");
  CHECK(run.status == 0);
}

std::string replaced(const std::string& text, const std::string& pattern, const std::string& with) {
  return std::regex_replace(text, std::regex(pattern), with);
}

std::string in_rows(const std::string& cells, int width, const std::string& between = "\n") {
  return replaced(cells, "(.{" + std::to_string(width) + "})(?!$)", "$1" + between);
}

std::string utf16(const std::string& ascii, bool little) {
  std::string bytes = little ? "\xFF\xFE" : "\xFE\xFF";
  for (const char c : ascii) bytes += little ? std::string{c, '\0'} : std::string{'\0', c};
  return bytes;
}

const std::vector<Case> clean = {
    {"capture-queen", "1 1 8 8 2 3\n5 3 3 4 5 2", "2\n1"},
    {"kill-pawns", "0 2 [[1,1],[2,2],[3,3]]\n1 1 [[0,0]]", "8\n4"},
    {"all-keys", "@.a..\n###.#\nb.A.B\n\n#a@\n###", "8\n1"},
    {"n-queens", "4\n6", "2\n4"},
    {"sliding-tiles", "4 1 2\n5 0 3\n\n1 2 3 4 5 6 7 0 8", "5\n1"},
    {"digraph", "start S\ngoal G\nedge S A 3\nedge A G 0.5", "3.5"},
    {"game-graph", "start R\nmax R A 2\nmin A 5 7", "5"},
    {"rush-hour", "02 " + rush_hour + " 14\n" + in_rows(rush_hour, 6), "2\n2"},
    {"sokoban", "######\n#@$ .#\n######\n\n#####\n#.$@#\n#####", "2\n1"},
    {"grid-map", "....\n.@@.\n0 1 3 1\n0 0 2 0", "5\n2"},
    {"sudoku", sudoku + "\n" + in_rows(sudoku, 9), sudoku_answer + "\n" + sudoku_answer},
    {"connect-four", "121212 18\n1212127 18", "18\n18"},
};

}  // namespace

TEST_CASE("every puzzle gives the same answers however its file was saved or pasted") {
  for (const auto& [puzzle, text, expected] : clean) {
    const std::string windows = replaced(text, "\n", "\r\n") + "\r\n";
    for (const std::string& form : {
             text,
             text + "\n",
             windows,
             replaced(text, "\n", "\r"),
             "\xEF\xBB\xBF" + text,
             replaced(text, "\n", "\r\r\n"),
             "\n\n" + replaced(text, "\n", " \t\n") + "  \n\n\n",
             replaced(text, " ", "\u00a0"),
             "Input: " + text,
             "INPUT:\n" + text,
             "My first puzzle\n" + text,
             "Example 1:\n\n" + text,
             "# copied from the book\n" + text,
             "// page 12\n" + text,
             "```text\n" + text + "\n```\n",
             text + "\nOutput: 7\n",
             "Example 1:\nInput: " + text + "\nOutput: 7\nExplanation: Move it left.\nThen it is done.\n",
         }) {
      check_answer({puzzle, form, expected});
    }
    const std::string command = puzzle == "n-queens" ? "count" : "solve";
    for (const bool little : {true, false})
      CHECK(
          wend_cli({command, puzzle, "--format", "judge", "--input-encoding", "utf-16"}, utf16(windows, little)).out ==
          expected + "\n");
  }
}

TEST_CASE("tabs, commas and semicolons separate numbers") {
  for (const auto& [puzzle, text, expected] : clean) {
    if (puzzle == "sokoban" || text.find(' ') == std::string::npos) continue;  // there a space is a cell
    for (const std::string separator : {"\t", ",", ", ", ";", "; "}) {
      check_answer({puzzle, replaced(text, " ", separator), expected});
    }
  }
}

TEST_CASE("quotes may be straight, curly or single, and labels in any letter case") {
  for (const auto& [puzzle, text, expected] : std::vector<Case>{
           {"capture-queen", R"(B = "1", A = "2", c = 1, D = 2, e = 3, F = "4")", "1"},
           {"kill-pawns", R"(KX = 0, ky = 2, Positions = "[[1,1],[2,2],[3,4]]")", "6"},
           {"all-keys", R"(Grid = ["@..aA","..B#.","....b"])", "6"},
           {"all-keys", R"([["@.aA"],[".B#."],["...b"]])", "5"},
           {"n-queens", R"(N = "5")", "10"},
           {"sliding-tiles", R"(BOARD="123405")", "1"},
           {"digraph", "START = \"S\"\nGoal \"G\"\nEDGE \"S\" \"G\" 4", "4"},
           {"game-graph", "Start = \"R\"\nMAX \"R\" 1 4", "4"},
           {"rush-hour", "Board = \"" + rush_hour + "\"", "2"},
           {"rush-hour", "[\"" + in_rows(rush_hour, 6, "\",\"") + "\"]", "2"},
           {"sokoban", R"(Level = ["######","#@$ .#","######"])", "2"},
           {"grid-map", "Map = [\"....\",\".@@.\"]\nX1 = 0, y1 = 1, x2 = 3, y2 = \"1\"", "5"},
           {"sudoku", "Grid = \"" + sudoku + "\"", sudoku_answer},
           {"sudoku", "board = [\"" + in_rows(sudoku, 9, "\",\n\"") + "\"]", sudoku_answer},
           {"connect-four", R"(Moves = "121212")", "18"},
       }) {
    for (const std::string quotes : {"\"$1\"", "'$1'", "“$1”", "‘$1’"}) {
      check_answer({puzzle, replaced(text, "\"([^\"]*)\"", quotes), expected});
    }
  }
}

TEST_CASE("each puzzle reads the forms of its own") {
  for (const Case& form : std::vector<Case>{
           {"kill-pawns", "0 0\n1 2\n2 4", "3"},
           {"kill-pawns", "0 0 1 2 2 4\n1 1 0 0", "3\n4"},
           {"kill-pawns", "positions = [[1,2],[2,4]], kx = 0, ky = 0", "3"},
           {"kill-pawns", "0 0 []", "0"},
           {"all-keys", "2\n3\n@.a..\n###.#\nb.A.B\n1\n@Aa", "8\n-1"},
           {"all-keys", "2\n\n1\n@a\n\n1\n#@.a\n", "1\n2"},
           {"all-keys", "3\n@.a..\n###.#\nb.A.B", "8"},
           {"all-keys", "2 3\n@.a\n###", "2"},
           {"all-keys", "[\"@Aa\"]\n[\"@.a\"]", "-1\n2"},
           {"n-queens", "0\n-3", "0\n0"},
           {"sliding-tiles", "1 2 3\n4 _ 5\n\n1 2 3 4 x 5\n1234X5\n[[1,2,3],[4,_,5]]", "1\n1\n1\n1"},
           {"sliding-tiles", "123450\n123456708\n123\n405", "0\n1\n1"},
           {"sliding-tiles", "[1,2,3,4,0,5]\n[4,1,2,5,0,3]", "1\n5"},
           {"sliding-tiles", "3\n1 2 3\n4 5 6\n7 0 8\n2\n1 2\n0 3", "1\n1"},
           {"sliding-tiles", "n = 2\n\n1 2\n0 3", "1"},
           {"sliding-tiles", "3 2\n1 2\n3 4\n0 5\n\n2 3\n1 2 3\n4 0 5", "1\n1"},
           {"sliding-tiles", "1 2 3 4 5 0\n7 8 9 10 11 6", "1"},
           {"sliding-tiles", "1 2 3 4 5 0\n1 2 3 4 0 5", "0\n1"},
           {"sliding-tiles", "[[1,2,3,4,0,5]]\n1 2; 3 0; 5 4\n\n1\n0\n2", "1\n1\n1"},
           {"digraph", "start S; goal G; edge S A 2.5e-1; edge A G 1e1  # two lines in one", "10.25"},
           {"digraph", "# a grid\nIts title\nstart 0,0\ngoal 0,1 1,1\nedge 0,0 1,1", "1"},
           {"sudoku", in_rows(replaced(sudoku, "(.)(?!$)", "$1 "), 18), sudoku_answer},
       }) {
    check_answer(form);
  }
}

TEST_CASE("nothing is silently dropped: each slip is an error with its line and column") {
  const std::string huge = "99999999999999999999999";
  for (const auto& [puzzle, input, expected] : std::vector<Case>{
           {"capture-queen", "1 1 9 8 2 3", "1:5: 9 is too large"},
           {"capture-queen", "1 1 8 8 1 1", "1:9: the queen is on the rook's square"},
           {"capture-queen", "1 1 8 8 2 3 4", "1:13: unexpected '4'"},
           {"capture-queen", "1 1 8 8 2", "1:10: f is missing"},
           {"kill-pawns", "0 2 [[1,1],[50,2]]", "1:13: 50 is too large"},
           {"kill-pawns", "0 2 [[1,1],[1,1]]", "1:13: another pawn is on this square"},
           {"kill-pawns", "0 2 [[0,2]]", "1:7: the knight is on this square"},
           {"kill-pawns", "0 2 [[1,1],[2]]", "1:13: a pawn is two numbers"},
           {"kill-pawns", "0 2 [[1,1]] junk", "1:13: unexpected 'junk'"},
           {"all-keys", "@..\n.a\n...", "2:2: this row has 2 cells and the first has 3"},
           {"all-keys", "@.a\n..@", "2:3: this is a second start"},
           {"all-keys", "@.a\n..a", "2:3: the key 'a' appears twice"},
           {"all-keys", "..a", "1:1: the grid has no start"},
           {"all-keys", "#$.\n@.a", "1:2: '$' is not a cell; use '.', '#', '@' or a letter"},
           {"all-keys", "3\n1\n@a\n1\n@a", "1:1: 3 cases announced here, but the input has 2"},
           {"all-keys", "1\n1\n@a\n1\n@a", "4:1: this is case 2, but line 1 announced 1"},
           {"all-keys", "1\n1\n@a\n..", "4:1: expected 1 row, but found 2"},
           {"all-keys", "2 4\n@.a\n...", "2:1: expected 4 columns"},
           {"all-keys", "[\"@a\"] junk", "1:8: unexpected 'junk'"},
           {"n-queens", huge, "1:1: " + huge + " is too large"},
           {"n-queens", "4 junk", "1:3: unexpected 'junk'"},
           {"sliding-tiles", "1 2 3\n4 0", "2:3: this row has 2 values and the first has 3"},
           {"sliding-tiles", "1 2 3\n4 0 4", "2:5: tile 4 appears twice"},
           {"sliding-tiles", "1 2 3\n4 0 6", "2:5: 6 is too large"},
           {"sliding-tiles", "1 2 3 0", "1:1: a flat list of 4 tiles has no clear shape"},
           {"sliding-tiles", "3\n1 2 3\n4 0 5", "2:1: expected 3 rows"},
           {"sliding-tiles", "[[1,2,3,4,5,6,7,8,9,10,0]]", "1:3: a board may be at most 10x10"},
           {"sliding-tiles", "[[1,2],[3,0]] junk", "1:15: unexpected 'junk'"},
           {"digraph", "edge S G -1\nstart S\ngoal G", "1:10: a cost may not be negative"},
           {"digraph", "egde S G\nstart S\ngoal G", "1:1: 'egde' begins no statement; did you mean 'edge'?"},
           {"digraph", "start S\ngoal G\nedge S G " + huge, "3:10: a cost has too many digits"},
           {"digraph", "start S\ngoal G\nedge S G 1 junk", "3:12: expected 'edge FROM TO [COST]'"},
           {"digraph", "start S junk\ngoal S", "1:9: unexpected 'junk'"},
           {"digraph", "start S\nedge S G", "1:1: the graph has no goal"},
           {"digraph", "c roads\np sp 2 2\na 1 2 5", "2:1: this line announces 2 arcs, but the file has 1"},
           {"digraph", "p sp 2 1\na 1 3 5", "2:5: 3 is too large"},
           {"game-graph", "start R\nstart R\nmax R 1", "2:1: this is a second start"},
           {"game-graph", "start R\nmax R 1 A", "2:9: no 'max' or 'min' line gives the moves of 'A'"},
           {"game-graph", "start R\nmax R 1\nmin R 2", "3:5: line 2 already gave"},
           {"game-graph", "start R\nmax R " + huge, "2:7: " + huge + " is too large"},
           {"rush-hour", rush_hour.substr(1), "1:1: a board has 36 cells"},
           {"rush-hour", "oo$" + rush_hour.substr(3), "1:3: this is not a cell"},
           {"rush-hour", rush_hour + " junk", "1:38: unexpected 'junk'"},
           {"sokoban", "######\n#@$.@#\n######", "2:5: this is a second player"},
           {"sokoban", "######\n#@$.?#\n######", "2:5: this is not a cell"},
           {"grid-map", "...\n..\n0 0 1 0", "2:2: this row has 2 cells"},
           {"grid-map", "...\n0 0 3 0", "2:5: 3 is too large"},
           {"grid-map", "...\n0 0 2 0 junk", "2:9: unexpected 'junk'"},
           {"sudoku", sudoku.substr(1), "1:1: expected 81 cells"},
           {"sudoku", sudoku + " junk", "1:83: this is not a cell"},
           {"connect-four", "1281", "1:3: move 3 is not a column"},
           {"connect-four", "121212 18 junk", "1:11: unexpected 'junk'"},
       }) {
    INFO(puzzle, " on ", input);
    const Finished run = judge(puzzle, input);
    INFO(run.err);
    CHECK(run.err.find("<stdin>:" + expected) != std::string::npos);
    CHECK(run.out.ends_with("invalid\n"));
    CHECK(run.status == 2);
  }
}

TEST_CASE("a bad instance among good ones takes one line of the results") {
  for (const auto& [puzzle, input, expected] : std::vector<Case>{
           {"capture-queen", "1 1 8 8 2\n5 3 3 4 5 2\n0 1 8 8 2 3\n1 1 8 8 2 3", "invalid\n1\ninvalid\n2"},
           {"kill-pawns", "1 1 [[0,0]\n1 1 [[0,0]]\n1 1\n1 1 [[0,0]]", "invalid\n4\ninvalid\n4"},
           {"all-keys", "3\n1\n@a\n2\n@$\n.a\n1\n@.a", "1\ninvalid\n2"},
           {"sliding-tiles", "1 2 3 4 5 6 7 0\n1 2 3 4 5 6 7 0 8\n1 2 3 4 5 6 7 9 0\n123405", "invalid\n1\ninvalid\n1"},
           {"rush-hour", rush_hour.substr(1) + "\n" + rush_hour, "invalid\n2"},
           {"sokoban", "#####\n#@$@#\n#####\n\n#####\n#.$@#\n#####", "invalid\n1"},
           {"grid-map", "...\n0 0 9 0\n0 0 1\n0 0 2 0", "invalid\ninvalid\n2"},
           {"grid-map", "...\n0 0 2 0\n\n.?.\n...\n0 0 2 0", "2\ninvalid"},
           {"sudoku", sudoku.substr(1) + "\n" + sudoku, "invalid\n" + sudoku_answer},
           {"connect-four", "1111111\n121212", "invalid\n18"},
       }) {
    INFO(puzzle, " on ", input);
    CHECK(judge(puzzle, input).out == expected + "\n");
  }
}

TEST_CASE("a skipped title is noted on standard error") {
  for (const Case& sample : clean) {
    INFO(sample.puzzle);
    CHECK(judge(sample.puzzle, "My first puzzle\n" + sample.input).err.find("title") != std::string::npos);
  }
}

TEST_CASE("a path may have spaces and accents, and a mistyped name suggests the nearest") {
  const Folder folder;
  const std::string file = folder.write("mes échecs.txt", "4\n");
  CHECK(wend_cli({"count", "n-queens", file, "--format", "judge"}).out == "2\n");
  for (const auto& [arguments, meant] : std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{"count", "n-queens", folder.path() + "/mes échec.txt"}, file},
           {{"count", "n-qeens", "4"}, "n-queens"},
           {{"count", "n-queens", "4", "--fromat", "judge"}, "--format"},
           {{"solve", "sliding-tiles", "123405", "--option", "gaol=blank-first"}, "goal"},
           {{"solve", "sliding-tiles", "123405", "--option", "goal=blank-frist"}, "blank-first"},
       }) {
    const Finished run = wend_cli(arguments);
    INFO(run.err);
    CHECK(run.err.find(meant, run.err.find("did you mean")) != std::string::npos);
    CHECK(run.status == 2);
  }
}

TEST_CASE("Princeton's files have the lengths that their names give") {
  const std::string folder = public_case("tiles/princeton");
  if (folder.empty()) return;
  int files = 0;
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().stem();
    const int length = name.find("unsolvable") != std::string::npos ? -1 : std::stoi(name.substr(name.size() - 2));
    INFO(name);
    CHECK(wend_cli({"solve", "sliding-tiles", entry.path(), "--heuristic", "manhattan", "--format", "judge"}).out ==
          std::to_string(length) + "\n");
    ++files;
  }
  CHECK(files > 0);
}
