// Quotes, comments, headers, prose and long lists.

#include <random>

#include "transcript.hpp"

using namespace wend::test;
using wend::Reader;
using wend::detail::InstanceInput;

namespace {

std::string joined(const std::vector<wend::Word>& words) {
  std::string text;
  for (const wend::Word& word : words) text += word.text + '/';
  return text;
}

std::string read_words(Reader& in) { return joined(in.words("moves")); }

template <class T>
std::string placed(const wend::List<T>& list) {
  std::string text;
  for (std::size_t i = 0; i < list.size(); ++i) {
    text += std::to_string(list[i]) + '@' + std::to_string(list.places.at(i).line) + ':' +
            std::to_string(list.places.at(i).column) + ' ';
  }
  return text;
}

wend::List<int> word_by_word(const Reader& in, const std::vector<wend::Word>& words) {
  wend::List<int> list;
  for (const wend::Word& word : words) {
    list.push_back(in.number(word, "a", -500, 5000));
    list.places.push_back(word.place);
  }
  return list;
}

}  // namespace

TEST_CASE("only paired quotes separate words") {
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {"U' R2", "U'/R2/"},
           {"R U R' U'", "R/U/R'/U'/"},
           {"U’ F'' B\"", "U'/F''/B\"/"},
           {"don't 'tis", "don't/'tis/"},
           {"'tis 'twas", "'tis/'twas/"},
           {"U ' R", "U/'/R/"},
           {"[U', R2, F']", "U'/R2/F'/"},
           {"\"U' R2 F'\"", "U'/R2/F'/"},
           {R"(moves = ["U'", "R2"])", "U'/R2/"},
           {"['U'', 'R']", "U'/R/"},
           {"'a' 'b' c'", "a/b/c'/"},
           {"'a b'", "a/b/"},
           {"moves='a b'", "a/b/"},
           {R"("[""a"",""b""]")", "a/b/"},
           {"`a`, `b`", "a/b/"},
       }) {
    CAPTURE(text);
    CHECK(transcript(text, read_words) == Transcript{expected});
  }
  CHECK(transcript("R' U\nF U'", read_words) == Transcript{"R'/U/", "F/U'/"});
  CHECK(transcript("(R U)'", read_words) == Transcript{"1:6: unexpected ''' after the last value"});
  CHECK(transcript("'big sack' U' R'", [](Reader& in) {
          const std::string name = in.word("name");
          const std::string first = in.word("first");
          return name + '/' + first + '/' + read_words(in);
        }) == Transcript{"big sack/U'/R'/"});
  CHECK(transcript("\"1 2\n3 4\"", read_rows) == Transcript{"1 2/3 4/"});
  CHECK(transcript("1'000 2", read_rows) == Transcript{"1:1: board must be a number, not '1'000'"});
}

TEST_CASE("a comment may follow numbers, stand between them, or be one word") {
  for (const std::string text :
       {"3 5 4 # jugs", "3 5 4 // jugs", "3 5 4#jugs", "3 # small\n# then\n5 4", "#sizes\n3 5 4", "#\n####\n#3\n3 5 4",
        "[3, # small\n 5, 4]", "large = 5 # most\nsmall = 3\nwanted = 4", "$ Input: 3 5 4\n$ Output: 6",
        ">>> Input: 3 5 4", "- **Input:** 3 5 4\n- **Output:** 6", "1. Input: 3 5 4"}) {
    CAPTURE(text);
    CHECK(transcript(text, read_jugs) == Transcript{"3 5 4"});
  }
  CHECK(transcript("1 2 # top\n# middle\n3 4 // low\n# end", read_rows) == Transcript{"1 2/3 4/"});
  CHECK(transcript("1 2 #3", read_rows) == Transcript{"1:5: board must be a number, not '#3'"});
}

TEST_CASE("a '#' is no comment where it can be data") {
  CHECK(transcript("a # b", read_words) == Transcript{"a/#/b/"});
  CHECK(transcript("a # b", [](Reader& in) {
          in.allow_comments();
          return read_words(in);
        }) == Transcript{"a/"});
  CHECK(transcript("#ab\n@..", read_maze) == Transcript{"#ab/@../"});
  CHECK(transcript("#sizes\n@..", read_maze) == Transcript{"@../"});
  CHECK(transcript("#a1\n@..", read_maze).at(0).starts_with("1:3: '1' is not a cell"));
  const auto refuse = [](Reader& in) -> std::string { in.fail(in.grid("grid", "#a@").place(0, 1), "twice"); };
  CHECK(transcript("#aa\n#@#", refuse) == Transcript{"1:2: twice"});
}

TEST_CASE("a header's names give the order of the columns") {
  for (const std::string text :
       {"wanted,small,large\n4,3,5", "Large;Wanted;Small\n5;4;3", "large small wanted\n5 3 4", "x,y,z\n3,5,4",
        "\"small\",\"wanted\",\"large\"\n\"3\",\"4\",\"5\"", ",small,large,wanted\n0,3,5,4",
        "small,large,wanted,note\n3,5,4,\"easy, this\"", "My small jugs\n3 5 4", "Large water jugs\n3 5 4"}) {
    CAPTURE(text);
    CHECK(transcript(text, read_jugs) == Transcript{"3 5 4"});
  }
  CHECK(transcript("large,small,wanted\n5,3,4\n5,,4\n5,x,4\n2,1,3", read_jugs) ==
        Transcript{"3 5 4", "3:3: small is missing", "4:3: small must be a number, not 'x'", "1 2 3"});
  CHECK(transcript("big,small,wanted\n5,3,4", read_jugs) ==
        Transcript{"2:1: the header on line 1 has no column for large"});
  const auto read = [](Reader& in) {
    const std::string words = read_words(in);
    return words + std::to_string(in.number("n", 0, 9));
  };
  CHECK(transcript("n,moves\n3,\"[a, b]\"", [](Reader& in) {
          const int n = in.number("n", 0, 9);
          return read_words(in) + std::to_string(n);
        }) == Transcript{"a/b/3"});
  CHECK(transcript("moves,n\na b,3", read) == Transcript{"a/b/3"});
}

TEST_CASE("the integers of a line of prose are read with their signs and places") {
  const auto read = [](Reader& in) { return placed(in.integers()); };
  CHECK(transcript("A title\nValve é3 at x=-2, y=15: rows 2-4.", read) ==
        Transcript{"3@2:8 -2@2:15 15@2:21 2@2:30 4@2:32 "});
  CHECK(transcript("it costs 1.5", read) == Transcript{"1:10: each number must be a whole number, not 1.5"});
  CHECK(transcript("a 300", [](Reader& in) { return placed(in.integers<int>(0, 99)); })
            .at(0)
            .starts_with("1:3: 300 is too large"));
}

TEST_CASE("the whole text is one instance") {
  CHECK(transcript("\n a b\r\n\r\n# c\n\n", [](Reader& in) { return in.whole_text(); }) == Transcript{" a b\n\n# c\n"});
}

TEST_CASE("a flag is on with no value or a yes") {
  const auto with = [](InstanceInput::Options options) {
    const auto read = [](Reader& in) { return read_jugs(in) + (in.flag("ultra") ? " on" : " off"); };
    return transcript(InstanceInput::from_text("3 5 4", std::move(options)), read).at(0);
  };
  CHECK(with({}) == "3 5 4 off");
  CHECK(with({{"ultra", ""}}) == "3 5 4 on");
  CHECK(with({{"ultra", "Yes"}}) == "3 5 4 on");
  CHECK(with({{"ultra", "0"}}) == "3 5 4 off");
  CHECK(with({{"ultra", "7"}}).starts_with("--option ultra: "));
}

TEST_CASE("lists and rows of numbers read the same at once as word by word") {
  const std::vector<std::string> plain{"1 ", "23,", "-45, ", "0\t", "4999 ", "007 "};
  const std::vector<std::string> odd{
      "\n", "\n", "\n", "\n\n", "[", "]", "-", "5001 ", "+", ".0", ";", "x", "-0 ", "a = ", "99999999999999999999 ",
      "é"};
  std::mt19937 random(7);
  int accepted = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text = round % 3 == 0 ? "[" : "";
    for (int part = round % 100 == 0 ? 600 : 1 + round % 8; part > 0; --part) {
      text += round % 100 != 0 && random() % 5 == 0 ? odd[random() % odd.size()] : plain[random() % plain.size()];
    }
    if (round % 3 == 0) text += ']';
    CAPTURE(text);
    const auto list = transcript(text, [](Reader& in) { return placed(in.numbers("a", -500, 5000)); });
    REQUIRE(list == transcript(text, [](Reader& in) { return placed(word_by_word(in, in.words("a"))); }));
    accepted += list[0].find('@') != std::string::npos ? 1 : 0;
    const auto at_once = [](Reader& in) {
      std::string rows;
      for (const auto& row : in.rows("a", -500, 5000)) rows += placed(row) + '/';
      return rows;
    };
    const auto by_words = [](Reader& in) {
      std::string rows;
      const auto table = in.word_rows("a");
      for (const auto& row : table) rows += placed(word_by_word(in, row)) + '/';
      in.require_rectangle(table);
      return rows;
    };
    REQUIRE(transcript(text, at_once) == transcript(text, by_words));
  }
  CHECK(accepted > 1000);
}
