#include <cstdint>
#include <limits>

#include "transcript.hpp"

using namespace wend::test;
using wend::Reader;

TEST_CASE("numbers are read however they are separated, labelled or wrapped") {
  for (const std::string text : {
           "3 5 4",
           "  3,5;4 ,\n\n",
           "3\t5\t4",
           "3\n5\n4\n",
           "+3 05 4.0",
           "0.3e1 5E+00 4",
           "sep=;\n3;5;4",
           "[3, 5, 4]",
           "(3, 5) (4)",
           "\"3\",\"5\",\"4\"",
           "'3 5 4'",
           "`3 5 4`",
           "small = 3, large = 5, wanted = 4",
           "SMALL=3 Large=5 wanted=4",
           "small: 3\nlarge: 5\nwanted: 4",
           "wanted = 4, large = 5, small = 3",
           "large = 5\nwanted = 4\nsmall = 3",
           "large = \"5\", small = \"3\", wanted = \"4\"",
           "3, wanted = 4, large = 5",
           R"({"small": 3, "large": 5, "wanted": 4})",
           "{\n  \"wanted\": 4,\n  \"small\": 3,\n  \"large\": 5\n}",
           "INPUT: small = 3, large = 5, wanted = 4",
           "**Input:** 3 5 4 **Output:** 6",
           "Example 1:\n\nInput: 3 5 4\nOutput: 6\nExplanation: Fill the jug.\n- Then pour it.\n\nThat takes 6 moves.",
           "Sample Input:\n3 5 4\nSample Output:\n6\n",
           "```text\n3 5 4\n```\n",
           "Two jugs\n========\n3 5 4\n# the end",
           "// sizes\n# small = 7\n3 5 4",
           "small,large,wanted\n3,5,4\n,,\n",
       }) {
    CAPTURE(text);
    CHECK(transcript(text, read_jugs) == Transcript{"3 5 4"});
  }
}

TEST_CASE("a bad number is an error at its line and column") {
  const auto error = [](const std::string& text) { return transcript(text, read_jugs); };
  CHECK(error("3 five 4") == Transcript{"1:3: large must be a number, not 'five'"});
  CHECK(error("3 5.5 4") == Transcript{"1:3: large must be a whole number, not 5.5"});
  CHECK(error("\n3 100 4") == Transcript{"2:3: 100 is too large: large must be from 1 to 99"});
  CHECK(error("-3 5 4") == Transcript{"1:1: -3 is too small: small must be from 1 to 99"});
  CHECK(error("3 5 18446744073709551620") ==
        Transcript{"1:5: 18446744073709551620 is too large: wanted must be from 0 to 99"});
  CHECK(error("3 5") == Transcript{"1:4: wanted is missing"});
  CHECK(error("3 5 4 7") == Transcript{"1:7: unexpected '7' after the last value"});
  CHECK(error("[3 5 4") == Transcript{"1:1: this bracket is never closed"});
  CHECK(error("3 5 4]") == Transcript{"1:6: ']' closes no bracket"});
  CHECK(error("“3”\u00a0“5” é") == Transcript{"1:9: wanted must be a number, not 'é'"});
}

TEST_CASE("a label never gives its value to another name") {
  const auto error = [](const std::string& text) { return transcript(text, read_jugs); };
  CHECK(error("large = 5, 3, 4") == Transcript{"1:1: expected small, but this is labelled 'large'"});
  CHECK(error("small = 3, small = 5, wanted = 4") == Transcript{"1:12: expected large, but this is labelled 'small'"});
  CHECK(error("size = 1, small = 3, large = 5, wanted = 4") == Transcript{"1:1: 'size' is not a value of this puzzle"});
  CHECK(error("large = 5 6, small = 3, wanted = 4").at(0).starts_with("1:11: unexpected '6"));
  CHECK(transcript("size = 4", [](Reader& in) { return std::to_string(in.number("n", 1, 9)); }) == Transcript{"4"});
}

TEST_CASE("numbers fill 64 bits and may be floating") {
  const auto read = [](Reader& in) {
    const auto big = in.number<std::uint64_t>("big", 0, std::numeric_limits<std::uint64_t>::max());
    const auto low = in.number("low", std::numeric_limits<std::int64_t>::min(), 0);
    return std::to_string(big) + ' ' + std::to_string(low) + ' ' + std::to_string(in.number("part", 0, 1.0));
  };
  CHECK(transcript("18446744073709551615 -9223372036854775808 2.5e-1", read) ==
        Transcript{"18446744073709551615 -9223372036854775808 0.250000"});
  CHECK(transcript("-1 0 0", read).at(0).starts_with("1:1: -1 is too small"));
  CHECK(transcript("1 0 nan", read) == Transcript{"1:5: part must be a number, not 'nan'"});
}

TEST_CASE("words and lists end at their quotes, brackets, labels or lines") {
  const auto read = [](Reader& in) {
    std::string text = in.word("name");
    for (const int weight : in.numbers("weights", 0, 9)) text += ' ' + std::to_string(weight);
    return text + " to " + in.word("goal");
  };
  CHECK(transcript("sack [1,2,3] home", read) == Transcript{"sack 1 2 3 to home"});
  CHECK(transcript("sack\n1 2 3\nhome", read) == Transcript{"sack 1 2 3 to home"});
  CHECK(transcript("'big sack' [] “the end”", read) == Transcript{"big sack to the end"});
  CHECK(transcript("weights = 1 2, goal = \"a b\", name = \"c\"", read) == Transcript{"c 1 2 to a b"});
  CHECK(transcript("sack [[1],[2]] home", read) == Transcript{"1:6: expected one list here, not a list of lists"});
}

TEST_CASE("rows of numbers are read from lists and from lines") {
  for (const std::string text :
       {"[[1,2],[3,4],[5,0]]", "board = [\n  [1, 2],\n  [3, 4],\n  [5, 0],\n]", "1 2\n3 4\n5 0",
        "Board:\n1,2\n3,4\n5,0", "[1 2]\n[3 4]\n[5 0]", "(1,2),(3,4),(5,0)", "1 2; 3 4; 5 0", "[1 2; 3 4; 5 0]",
        "1;2\n3;4\n5;0", "| 1 | 2 |\n| 3 | 4 |\n| 5 | 0 |", "A title\n1 2\n3 4\n5 0\nOutput: 3",
        R"({"board": [[1,2],[3,4],[5,0]]})", "\"[[1,2],[3,4],[5,0]]\""}) {
    CAPTURE(text);
    CHECK(transcript(text, read_rows) == Transcript{"1 2/3 4/5 0/"});
  }
  CHECK(transcript("1 2\n3 4 5\n6 7\n\n8", read_rows) ==
        Transcript{"2:5: this row has 3 values and the first has 2", "8/"});
  CHECK(transcript("[[1,2],[]]", read_rows) == Transcript{"1:8: this row is empty"});
  CHECK(transcript("[[1,2],3]", read_rows).at(0).starts_with("1:8: expected a list"));
}

TEST_CASE("a grid is read from lines, quotes and lists") {
  for (const std::string text :
       {"#@.\n.aA", "  #@.  \n  .aA\n\n", "# @ .\n. a A", "#,@,.\n.,a,A", "\"#@.\"\n\".aA\"", "#@. .aA", "'#@.', '.aA'",
        "grid = [\"#@.\",\".aA\"]", "[[“#@.”],[“.aA”]]", "[['#','@','.'],\n ['.','a','A']]", "[#,@,.]\n[.,a,A]",
        "[\n\"#@.\",\n\".aA\"\n]", "maze =\n#@.\n.aA", "# my maze\n#@.\n.aA", "Level 1\n#@.\n.aA\nOutput: 2",
        "Input: #@.\n.aA", "~~~\n#@.\n.aA\n~~~"}) {
    CAPTURE(text);
    CHECK(transcript(text, read_maze) == Transcript{"#@./.aA/"});
  }
}

TEST_CASE("a bad grid is one error, and no row of it becomes a title or an instance") {
  CHECK(transcript("#$.\n.aA\n\n@", read_maze) ==
        Transcript{"1:2: '$' is not a cell; use '.', '#', '@', 'a', 'b', 'A' or 'B'", "@/"});
  CHECK(transcript("@..\n.a\n...", read_maze) == Transcript{"2:2: this row has 2 cells and the first has 3"});
  CHECK(transcript("ab\n@..", read_maze) == Transcript{"2:3: this row has 3 cells and the first has 2"});
  CHECK(transcript("@..\n. ..\n...", read_maze).at(0).starts_with("2:2: ' ' is not a cell"));
  CHECK(transcript("[\"@.\",\".é\"]", read_maze).at(0).starts_with("1:9: 'é' is not a cell"));
  CHECK(transcript("[]", read_maze) == Transcript{"1:1: the grid is empty"});
}

TEST_CASE("every cell of a grid knows its place") {
  const auto read = [](Reader& in) -> std::string { in.fail(in.grid("grid", ".x").place(1, 1), "here"); };
  CHECK(transcript("..\n.x", read) == Transcript{"2:2: here"});
  CHECK(transcript(". .\n. x", read) == Transcript{"2:3: here"});
  CHECK(transcript("[“..”, “.x”]", read) == Transcript{"1:10: here"});
}

TEST_CASE("short rows are filled when a space is a cell") {
  const auto read = [](Reader& in) {
    const wend::Grid grid = in.grid("level", " #@");
    return grid[0] + '/' + grid[1];
  };
  CHECK(transcript("  #\n# @ #", read) == Transcript{"  #  /# @ #"});
  CHECK(transcript("Input:   #\n# @ #", read) == Transcript{"  #  /# @ #"});
  CHECK(transcript("Input:   ?\n# @ #", read).at(0).starts_with("1:10: '?' is not a cell"));
}

TEST_CASE("raw lines can be peeked at, and keep their indentation") {
  const auto read = [](Reader& in) {
    std::string text = in.peek_line(2)->text + '|';
    while (const auto line = in.line()) text += line->text + '/';
    return text;
  };
  CHECK(transcript("  a b  \r\n\r\nc", read) == Transcript{"c|  a b//c/"});
  const wend::Line line{"é  b", {3, 1}};
  CHECK(line.words().at(1).place == wend::Place{3, 4});
  CHECK(line.at(4) == wend::Place{3, 4});
}
