// Files as other programs and people save them, through the command line.

#include <filesystem>
#include <numbers>
#include <regex>

#include "support/process.hpp"

namespace {

using namespace wend::test;
using Words = std::vector<std::string>;

const std::string solved = "271893654964752831853641972415986723389275416726134598142569387537428169698317245";
const std::string givens = ".71.....49......31.5..........9..7...8..7......6134....4...........2.169..8.1..45";

std::string saved(const std::string& name) { return read_file(WEND_SOURCE_DIR "/tests/cases/saved/" + name); }

std::string misread(const std::string& name) { return read_file(WEND_SOURCE_DIR "/tests/cases/misread/" + name); }

std::string replaced(const std::string& text, const std::string& pattern, const std::string& with) {
  return std::regex_replace(text, std::regex(pattern), with);
}

/// Nine rows, with `between` between the cells and `blank` for each dot.
std::string in_rows(const std::string& cells, const std::string& between, const std::string& blank,
                    const std::string& after_digit = "") {
  std::string text;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    text += (cells[i] == '.' ? blank : cells[i] + after_digit) + (i % 9 == 8 ? "\n" : between);
  }
  return text;
}

struct Form {
  std::string input, expected;
  Words options{};
  std::string remark{};  ///< A part of standard error.
};

void check_forms(const std::string& puzzle, const std::vector<Form>& forms) {
  for (const auto& [input, expected, options, remark] : forms) {
    Words arguments{"solve", puzzle, "--format", "judge"};
    for (const std::string& option : options) arguments.insert(arguments.end(), {"--option", option});
    const Finished run = wend_cli(arguments, input);
    INFO(input, "\n", join(options), "\n", run.err);
    CHECK(join(run.lines()) == expected);
    CHECK(contains(run.err, remark));
    CHECK(run.status == (contains(expected, "invalid") ? 2 : 0));
  }
}

}  // namespace

TEST_CASE("prompts, comments and headers are passed over in every puzzle") {
  check_forms("kill-pawns", {{"$ Input: kx = 1, ky = 1, positions = [[0,0]]\n$ Output: 4", "4"},
                             {"#sizes\n1 1 0 0 # one pawn", "4"},
                             {"positions,ky,kx\n\"[[1,1],[2,2],[3,3]]\",2,0", "8"}});
  check_forms("capture-queen", {{"#DIV/0!,1,8,8,2,3\n5,3,3,4,5,2", "invalid 1"},
                                {"a,b,c,d,e,f\n1,1,8,8,2,3\n5,3,3,4,5,2", "2 1"},
                                {"id,e,f,a,b,c,d\n7,2,3,1,1,8,8\n8,5,2,5,3,3,4", "2 1"}});
  check_forms("connect-four", {{"#wins\n121212 # soon\nscore,moves\n18,121212", "18 18"}});
  check_forms("all-keys", {{"#abc\n@...", "4"}, {"#level-1\n@.a", "2"}, {"#aa\n#@.", "invalid"}});
  check_forms("grid-map", {{"....\n.@@.\n#queries\ny1,x1,y2,x2\n1,0,1,3 # round", "5"}});
}

TEST_CASE("the red car is found by its letter and its row") {
  const std::string cards = saved("red-car-x.txt");
  check_forms("rush-hour", {{cards, "2", {}, "'X' is taken as the red car"},
                            {cards, "0", {"red=A"}},
                            {replaced(cards, "X", "r"), "2", {}, "'r' is taken"},
                            {replaced(cards, "X", "R"), "invalid", {}, "or 'R', which is in the third row"},
                            {replaced(cards, "X", "z"), "2", {"red=z"}},
                            {replaced(cards, "\n", "") + " # card 1", "2"},
                            {cards, "invalid", {"red=Q"}, "no red car, 'Q'"},
                            {cards, "invalid", {"red=XX"}, "the letter of one car"}});
}

TEST_CASE("a board of tiles may have comments, or its number in a list") {
  const std::string fifteen = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15";
  check_forms("sliding-tiles", {{saved("trailing-comment.txt"), "1"},
                                {"#a\n3 # size\n#b\n1 2 3\n# middle\n4 5 6#x\n7 0 8 // low", "1"},
                                {"1 2\n0 3\n# next\n1 2\n3 0", "1 0"},
                                {"# list\n1 2 3 4 0 5 # 1\n# more\n1 2 3 4 5 0 # 0", "1 0"},
                                {"1 " + fifteen + "\n16 " + fifteen + "\n99. " + fifteen + " 1 1 3", "1 1 1"},
                                {"7 1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15", "1", {"goal=blank-first"}},
                                {fifteen + " 15", "invalid"}});
}

TEST_CASE("the goal of the tiles may be a spiral or any board") {
  const Folder folder;
  const std::string spiral = saved("spiral.txt");
  for (const std::string& goal :
       Words{"spiral", "snail", "1 2 3 8 0 4 7 6 5", "123804765", "123/804/765", "[[1,2,3],[8,_,4],[7,6,5]]",
             folder.write("goal.txt", "# the goal\n3\n1 2 3\n8 0 4\n7 6 5\n")}) {
    check_forms("sliding-tiles", {{spiral, "1", {"goal=" + goal}}});
  }
  check_forms("sliding-tiles",
              {{"1 2 3 4\n12 13 14 5\n11 15 0 6\n10 9 8 7", "1", {"goal=spiral"}},
               {"1 2\n5 3\n0 4", "1", {"goal=spiral"}},
               {"1 2\n3 4\n0 5", "1", {"goal=1,2,3,4,5,0"}},
               {"1 2 3 4 5 6 7 8 0", "-1", {"goal=spiral"}},
               {"[[2,0,1]]\n[[1,0,2]]", "1 -1", {"goal=2 1 0"}},
               {spiral, "invalid", {"goal=[[1,2],[3,0]]"}, "the goal is 2x2"},
               {spiral + spiral, "invalid", {"goal=1 2 3 4 5 6 7 8 8"}, "--option goal:1:17: tile 8 appears twice"}});
}

TEST_CASE("every heuristic of the tiles agrees with breadth-first search on any goal") {
  // Each goal meets the tables that the one before it left in the cache.
  for (const char* goal : {"goal=blank-last", "goal=spiral", "goal=102345678", "goal=876543210", "goal=123450786"}) {
    const auto values = [&](Words arguments) {
      arguments.insert(arguments.begin(), {"solve", "sliding-tiles", "--format", "judge", "--option", goal});
      return wend_cli(arguments, "867254301\n687254301\n567408321\n657408321").out;
    };
    const std::string expected = values({"--strategy", "bfs"});
    INFO(goal);
    CHECK(replaced(replaced(expected, "-1\n", ""), "[0-9]+\n", "n") == "nn");
    for (const char* heuristic : {"manhattan", "pdb"})
      CHECK(values({"--strategy", "idastar", "--heuristic", heuristic}) == expected);
  }
}

TEST_CASE("a Sudoku is read among headers, labels and other columns") {
  const std::string zeros = replaced(givens, "\\.", "0");
  for (const std::string& text :
       {saved("header.sdk"),
        saved("with-solution.csv"),
        saved("empty-cells.csv"),
        saved("minus-one.txt"),
        "#A Some One\n#Uhttp://a.b/c\n[Puzzle]\n" + in_rows(givens, "", ".") + "[State]\n" + in_rows(solved, "", ""),
        "00015097c6c3 " + zeros + "  7.2",
        "17," + givens + ',' + solved + ",23,2.2",
        solved + ',' + zeros,
        givens + " easy",
        givens + ";ED=7.2/1.2/1.2",
        givens + " # by hand",
        givens + ':' + solved,
        "Grid 01: " + zeros,
        "easy: " + replaced(in_rows(givens, " ", "0"), "\n", " "),
        replaced(givens, "\\.", "X"),
        replaced(givens, "\\.", "-"),
        in_rows(givens, "", "x"),
        in_rows(givens, " ", "_"),
        in_rows(givens, "", "*"),
        in_rows(givens, " ", "-"),
        in_rows(givens, ",", "0.0", ".0"),
        in_rows(givens, ",", "", ".0"),
        in_rows(givens, ";", ""),
        in_rows(givens, "\t", ""),
        in_rows(givens, ",", "NaN"),
        "0,1,2,3,4,5,6,7,8\n" + in_rows(givens, ",", "0"),
        "A,B,C,D,E,F,G,H,I\n" + in_rows(givens, ",", "")}) {
    check_forms("sudoku", {{text, solved}});
  }
  // One empty row leaves one solution, wherever it is.
  for (const std::size_t row : {0U, 3U, 4U, 8U}) {
    std::string cells = std::string(solved).replace(9 * row, 9, 9, '.');
    cells[row == 0 ? 10 : 1] = '.';
    const std::string sheet = in_rows(cells, ",", "");
    check_forms("sudoku", {{sheet + '\n' + sheet, solved + ' ' + solved}});
  }
  check_forms("sudoku",
              {{saved("labelled.txt"), solved + ' ' + solved},
               {replaced(saved("empty-cells.csv"), "(.*\n.*\n.*\n)", "$1,,,,,,,,\n"), solved},
               {replaced(saved("empty-cells.csv"), "6,1,3", "6,n/a,3"), "invalid", {}, ":6:5: this is not a cell"},
               {zeros.substr(1) + ',' + solved, "invalid", {}, "found 80"},
               {"easy: " + givens.substr(1) + '\n' + givens, "invalid " + solved},
               {givens + ' ' + givens, "invalid"},
               {'x' + givens.substr(1), "invalid", {}, ":1:1: this is not a cell"}});
}

TEST_CASE("Sokoban levels keep their numbers in every notation") {
  const std::string xml = saved("levels.slc");
  const std::string three =
      "<SokobanLevels><Level Id=\"“a”\"><L>#@$.#</L></Level><Level><L>#@?#</L></Level><Level><L>#@$  "
      ".#</L></Level></SokobanLevels>";
  check_forms("sokoban", {{saved("run-length.sok"), "2", {"level=2"}},
                          {saved("diagram-in-comment.sok"), "2", {"level=2"}},
                          {saved("diagram-in-comment.sok"), "1 2"},
                          {"Comment: no end\n#@$.#\nComment:\n#@*#\nComment_End:\n\n#@$ .#", "1 2"},
                          {"5#|#pb.#|5#\n2(3#)|#@$-.#|\n6#\nSolution\n2R", "1 2"},
                          {":: Wall: # ::\n######\n#pb.B#\n######", "1"},
                          {"7#\n#@$2-.#\n7#", "3"},
                          {"###\n-\n#####\n#@$.#\n#####\n-----\n#@$ .#", "1 2"},
                          {"6#|#@$?.#|6#\n\n#@$.#", "invalid 1", {}, ":1:7: this is not a cell"},
                          {saved("doorway.xsb"), "2", {}, "counts as wall"},
                          {xml, "2"},
                          {three, "1 invalid 3"},
                          {three, "3", {"level=3"}},
                          {three, "invalid", {"level=4"}, "no level '4'"},
                          {replaced(xml, "@\\$", "@?"), "invalid", {}, ":7:12: this is not a cell"},
                          {replaced(xml, "</Level>", ""), "invalid", {}, "not well-formed"}});
}

TEST_CASE("a Sokoban solution is verified as players write it") {
  const auto verify = [](const std::string& moves) {
    return wend_cli({"verify", "sokoban", "--moves", moves}, "#######\n#@ $ .#\n#######").status;
  };
  for (const char* moves : {"rRR", "rR R", "r R\nR", "r2R", "2(rl)rRRl"}) CHECK(verify(moves) == 0);
  for (const char* moves : {"rR", "RRR", "rRRR", "rRRq"}) CHECK(verify(moves) == 1);
}

TEST_CASE("water is crossed from water only, and a map is found from the folders round its scenario") {
  check_forms("grid-map", {{".WWW.\n1 0 3 0\n0 0 4 0\n0 0 1 0", "2 -1 -1"}, {"W.\nWW\n0 0 1 1", "2"}});
  const Folder folder;
  std::filesystem::create_directories(folder.path() + "/maps/dao");
  std::filesystem::create_directories(folder.path() + "/scen/dao");
  folder.write("maps/dao/water.map", saved("water.map"));
  const std::string text = replaced(saved("water.scen"), "water", "maps/dao/water");
  CHECK(wend_cli({"solve", "grid-map", folder.write("scen/dao/a.scen", text), "--format", "judge"}).out == "2\n");
  const Folder elsewhere;
  const std::string scenario = elsewhere.write("a.scen", text);
  CHECK(Process({"/usr/bin/env", "-C", folder.path(), WEND_PROGRAM, "solve", "grid-map", scenario, "--format", "judge"})
            .wait()
            .out == "2\n");
}

TEST_CASE("a digraph is read from lists of edges") {
  const Words ends{"from=a", "to=c"};
  for (const std::string text :
       {"a b 2\nb c 3", "c d 1\nd a 1\na c 5", "# roads\nMy graph\na\tb\t2\nb\tc\t3 # last", "a, b, 2\nb, c, 3",
        "3 2\na b 2\nb c 3", "Weight;Target;Source\n2;b;a\n3;c;b",
        "\"from\",\"to\",\"km\"\n\"a\",\"b, east\",2\n\"b, east\",\"c\",3",
        ",source,target,weight,label\n0,a,b,2,x\n1,b,c,3,", "Source,Target,Type,Weight\nc,a,Undirected,5",
        "a start 2\nstart c 3", "a 0,1 2\n0,1 c 3", "a F# 2\nF# c 3"}) {
    check_forms("digraph", {{text, "5", ends}});
  }
  check_forms("digraph", {{saved("edges.csv"), "2", {"from=A", "to=B"}},
                          {saved("no-p-line.gr"), "12", {"from=0", "to=2"}},
                          {"c two arcs\nc n 3\n" + saved("no-p-line.gr"), "12", {"from=0", "to=2"}},
                          {"a b\nb c", "2", ends},
                          {"start a\ngoal c\na b 2\nb c 3", "5"},
                          {"New York,Boston,3", "3", {"from=New York", "to=Boston"}},
                          {"a b 2\nb c", "invalid", ends, ":2:1: expected 'FROM TO COST'"},
                          {"from,to,km,minutes\na,c,1,2", "invalid", ends, "may be the column cost"}});
}

TEST_CASE("a node's name may be quoted, and a '#' that could be part of one is refused") {
  const std::string cities = "start \"New York\"\ngoal 'F# major'\nedge \"New York\" 'F# major' 3 # fast";
  check_forms("digraph", {{cities, "3"},
                          {"\"start S\"\n\"goal G\"\n\"edge S G 3\"", "3"},
                          {saved("hash-in-name.txt"), "invalid", {}, ":2:7: this '#' may begin a comment"},
                          {"start C\ngoal F\nedge C F#m 3", "invalid", {}, "this '#' may begin a comment"},
                          {"start S\ngoal G#target\nedge S G 3#fast", "3"},
                          {"start \"A B\"\ngoal A_B", "invalid", {}, "rename one"}});
  CHECK(wend_cli({"verify", "digraph", "--moves", "F#_major"}, cities).status == 0);
  check_forms("game-graph", {{"start \"R#\"\nmax \"R#\" 1 2", "2"}, {"start R#\nmax R# 1 2", "invalid"}});
}

TEST_CASE("decimals too long to scale become floating costs") {
  check_forms("digraph", {{saved("printed-floats.txt"), "123.7", {}, "floating"},
                          {"start S\ngoal G\nedge S G 1e12\nedge G S 1e-9", "1000000000000"},
                          {"start A; goal D; edge A B 50; edge B C 50; edge C D 0.30000000000000004", "100.3"},
                          {"start A; goal B; edge A B 0.1234567890123456789012; estimate A 0.1", "0.123456789012"},
                          {"start A; goal C; edge A B 2; estimate B 0.25; edge B C 0.5", "2.5"}});
}

TEST_CASE("a tour uses all that its table says") {
  check_forms("tsp", {{misread("window-columns.csv"), "1600"},
                      {misread("window-columns.csv"), "1400", {"columns=ignore:ready_time,ignore:5"}},
                      {misread("windows-no-count.txt"), "30"},
                      {replaced(misread("windows-no-count.txt"), "\n\n", "\n"), "30"},
                      {misread("doubled-line-ends.csv"), "1530", {"distance=rounded"}},
                      {misread("half.tsp"), "30"},
                      {misread("three-cities.txt"), "44"},
                      {misread("decimal-matrix.txt"), "19.62"},
                      {misread("named-matrix.csv"), "57"},
                      {misread("customer-table.txt"), "160"},
                      {misread("pasted-array.txt"), "25"},
                      {"x,y\n0,0\n#N/A,3\n3,4", "invalid", {}, "not '#N/A'"},
                      {"Depot,,0\nB,3,0\nC,3,4", "invalid", {}, ":1:7:"},
                      {"name,x,y\nA,1,0\nB,3,0\nTotal,4,0", "invalid", {}, "sums of the columns"},
                      {"x;y\n0;0\n0;1.100", "invalid", {}, "decimal=comma"},
                      {"x;y\n0,5;0\n0,5;1.100", "2200"},
                      {"x;y\n0.5;0\n0.5;1.100", "2.2"},
                      {"0 0\n\n3 0\n\n3 4", "12"},
                      {"A,0,0\nB,3,0\n\nC,3,4\nD,0,4", "14", {"empty-line=gap"}},
                      {"A,0,0\nB,3,0\n\nC,3,4\nD,0,4", "6 6", {"empty-line=end"}},
                      {"0 5\n5 0", "10", {"layout=matrix"}},
                      {"0 1 2 3\n1 0 10 20\n2 10 0 40\n3 20 40 0", "invalid", {}, "labels or distances"},
                      {"0 1 2 3\n1 0 1 2\n2 1 0 1\n3 2 1 0", "6"},
                      {"A: 0, 0\nB: 3, 0\nC: 3, 4", "12"},
                      {"0\t\t0\n3\t\t0\n3\t\t4", "12"},
                      {"9 0 0\n4 3 0\n7 3 4", "12", {"columns=id:1,x:2,y:3"}},
                      {"0\t0\n0\t1,234", "2468", {"decimal=point"}}});
  CHECK(wend_cli({"verify", "tsp", "--moves", "Pinner Quarry Redhill Oakley"}, misread("named-matrix.csv")).status ==
        0);
}

TEST_CASE("plain points are their true distance apart, and degrees give kilometres") {
  const auto length = [](const std::string& text) {
    return std::stod(wend_cli({"solve", "tsp", "--format", "judge"}, text).out);
  };
  CHECK(length("0 0\n1 0\n1 1") == doctest::Approx(2 + std::numbers::sqrt2).epsilon(1e-11));
  CHECK(length(misread("unit-square.csv")) == doctest::Approx(3.2977).epsilon(1e-4));
  CHECK(length(misread("names-with-numbers.csv")) == doctest::Approx(1371.37));
  CHECK(length("lon,lat\n0,0\n90,0\n0,90") == doctest::Approx(1.5 * std::numbers::pi * 6371).epsilon(1e-9));
  CHECK(length(misread("stops-lat-lon.csv")) == doctest::Approx(25.2).epsilon(0.004));
}

TEST_CASE("a tour takes no road that is missing") {
  for (const char* const model : {"model=strong", "model=plain"}) {
    check_forms("tsp", {{misread("no-road-inf.txt"), "24", {model}},
                        {"0 1 - -\n- 0 2 -\n- - 0 3\n4 - - 0", "10", {model}},
                        {"0 1 - -\n- 0 2 -\n- - 0 3\n4 - - 0\n0 10\n0 9\n0 9\n0 9", "10", {model}},
                        {"0 1 1 inf\n1 0 1 inf\n1 1 0 inf\n1 1 1 0", "-1", {model}},
                        {"0 1 1 1\n1 0 x x\n1 x 0 x\n1 x x 0", "-1", {model}}});
  }
}

TEST_CASE("a digraph's cost is never guessed, and no line of it is lost") {
  const Words ends{"from=A", "to=C"};
  check_forms("digraph", {{misread("year.csv"), "invalid", ends, "'year'"},
                          {misread("year.csv"), "2", {"from=A", "to=C", "columns=ignore:year"}},
                          {misread("year.csv"), "4000", {"from=A", "to=C", "columns=cost:year"}},
                          {"from,to,year,cost\nA,C,2001,3", "3", ends},
                          {"from,to,cost,oneway\nC,A,3,no", "invalid", ends, "which ways"},
                          {"von,nach,Jahr\nA,C,2001", "invalid", ends, "no column from among 'von'"},
                          {misread("decimal-commas.csv"), "3.75", ends},
                          {"Rome,Pisa,\nA,C,1", "invalid", ends, ":1:1:"},
                          {misread("counted-edges.txt"), "invalid", {"from=5", "to=4"}, "first-line=counts"},
                          {misread("counted-edges.txt"), "4", {"from=5", "to=4", "first-line=counts"}},
                          {misread("counted-edges.txt"), "1", {"from=5", "to=4", "first-line=edge"}},
                          {misread("explanation.txt"), "7"},
                          {"from,to,comment,cost\nA,C,its output: ferry,9", "9", ends},
                          {"von nach jahr\nA C 2001", "invalid", ends, "no column from"},
                          {replaced(misread("explanation.txt"), "# explanation", "// output"), "7"},
                          {misread("cp1252.txt"), "invalid", {}, ":3:8: these bytes are not valid UTF-8"}});
  const auto named = [](const std::string& encoding) {
    return wend_cli({"solve", "digraph", "--format", "judge", "--input-encoding", encoding}, misread("cp1252.txt"));
  };
  CHECK(named("windows-1252").out == "50\n");
  CHECK(contains(named("klingon").err, "there is no encoding 'klingon'"));
}

TEST_CASE("scrambles are read from tables, solvers and stickers") {
  const std::string folder = WEND_SOURCE_DIR "/tests/cases/misread/";
  const std::string cube = "UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
  const auto swapped = [&](std::size_t a, std::size_t b) {
    std::string stickers = cube;
    std::swap(stickers[a], stickers[b]);
    return stickers;
  };
  check_forms("twisty", {{misread("scramble-and-solution.csv"), "3 4"},
                         {misread("timer-export.csv"), "3 4"},
                         {"F U2,U2 F'", "invalid", {}, "one scramble or a row of a table"},
                         {"Mischung, Lösung\nF U2, U2 F'", "invalid", {}, "no column scramble among 'Mischung'"},
                         {"Scramble\nR U\nF", "2 1"},
                         {"Nr;Mischung\n1;F U2", "2", {"columns=scramble:Mischung"}},
                         {misread("length-suffix.txt"), "4"},
                         {"R U . F2 (3f*)", "3"},
                         {misread("facelets.txt"), "1"},
                         {replaced(misread("facelets.txt"), "(.{9})", "$1\n"), "1"},
                         {"UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB", "1"},
                         {swapped(5, 10), "-1"},
                         {swapped(8, 9), "invalid", {}, "the corner at URF shows RUF"},
                         {cube.substr(1), "invalid", {}, "54 stickers, not 53"},
                         {'R' + cube.substr(1), "invalid", {}, "8 of U"},
                         {misread("pocket-six-faces.txt") + "R L'\nx y", "1 2 0 0", {"puzzle=2x2x2"}},
                         {"U R", "2", {"puzzle=2x2x2", "moves=D,L,B"}},
                         {"U", "invalid", {"puzzle=2x2x2", "moves=U,D"}, "opposite faces"},
                         {misread("x2.scr"), "6", {"puzzle=" + folder + "x2.tws"}},
                         {"A B", "invalid", {"puzzle=" + folder + "two-rings.kpuzzle.json"}, "KPuzzle"}});
  CHECK(contains(wend_cli({"solve", "twisty", "--option", "puzzle=" + folder + "ring.tws"}, misread("twisted.scr")).err,
                 "not with these twists"));
}

TEST_CASE("a line of Korf's list needs its goal") {
  check_forms("sliding-tiles", {{"7 1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15", "invalid", {}, "goal=blank-first"},
                                {"7 1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15", "-1", {"goal=blank-last"}}});
}
