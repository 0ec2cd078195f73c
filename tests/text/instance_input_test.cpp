#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <utility>

#include <wend/text/nearest.hpp>

#include "transcript.hpp"

using namespace wend::test;
using wend::Reader;
using wend::detail::InstanceInput;
namespace fs = std::filesystem;

namespace {

struct Folder {
  fs::path path = fs::temp_directory_path() / ("wend text é " + std::to_string(std::random_device{}()));

  Folder() { fs::create_directory(path); }
  ~Folder() { fs::remove_all(path); }
  std::string write(const std::string& name, const std::string& text) const {
    std::ofstream(path / name, std::ios::binary) << text;
    return path / name;
  }
};

std::string utf16(std::u16string_view text, bool little) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(little ? unit & 0xFF : unit >> 8);
    bytes += static_cast<char>(little ? unit >> 8 : unit & 0xFF);
  }
  return bytes;
}

std::string repeated(const std::string& text, std::size_t times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

}  // namespace

TEST_CASE("every encoding and line end gives the same instances and places") {
  const Transcript expected{"3 5 4", "2:5: wanted must be a number, not 'é'"};
  for (const auto& [text, encoding] :
       std::vector<std::pair<std::string, std::string>>{{"3 5 4\r\n3 5 é\r\n", ""},
                                                        {"3 5 4\r3 5 é", ""},
                                                        {"3 5 4\r\r\n3 5 é", "utf-8"},
                                                        {"\uFEFF3\u00a05\u202f4\n3 5 é\n\x1a", ""},
                                                        {"\2233\224\2405 4\n3 5 \351", "windows-1252"},
                                                        {"３，５，４\n3 5 é", ""},
                                                        {utf16(u"\uFEFF3 5 4\r\n3 5 é\r\n", true), "utf-16"},
                                                        {utf16(u"\uFEFF3 5 4\r\n3 5 é", false), "utf-16"},
                                                        {utf16(u"3 5 4\n3 5 é", true), "utf-16le"}}) {
    InstanceInput input = InstanceInput::from_text(text);
    input.set_encoding(encoding);
    CHECK(transcript(std::move(input), read_jugs) == expected);
  }
}

TEST_CASE("bytes that are not valid end the input with an error at their place") {
  for (const std::string text : {"3 5 4\n3 \351 4\n1 2 3", "3 5 4\n3 \303"}) {
    const Transcript results = transcript(text, read_jugs);
    REQUIRE(results.size() == 2);
    CHECK(results[0] == "3 5 4");
    CHECK(results[1].starts_with("2:3: these bytes are not valid UTF-8"));
  }
}

TEST_CASE("characters and line ends survive being split between chunks") {
  // Lines of an odd length put the boundary at every offset in turn.
  const auto all_good = [](const std::string& text) {
    return std::ranges::count(transcript(text + "\n", read_maze), "@./.a/");
  };
  CHECK(all_good(repeated("“@.”\r\n“.a”\r\n\r\n \n\n", 80'000)) == 80'000);
}

TEST_CASE("a bad instance is one error, and the others are still read") {
  CHECK(transcript("3 5 4\n3 x 4\n1 2 3", read_jugs) ==
        Transcript{"3 5 4", "2:3: large must be a number, not 'x'", "1 2 3"});
  CHECK(transcript("3 5\n1 2 3", read_jugs) == Transcript{"1:4: wanted is missing", "1 2 3"});
  CHECK(transcript("3 5\n3 5\n1 2 3", read_jugs) ==
        Transcript{"1:4: wanted is missing", "2:4: wanted is missing", "1 2 3"});
  CHECK(transcript("3\nx\n4\n\n1\n2\n3", read_jugs) ==
        Transcript{"2:1: large must be a number, not 'x' (skipped to the end of line 3)", "1 2 3"});
  CHECK(transcript("[[1,2],[3,4]\n[[5],[6]]", read_rows) == Transcript{"1:1: this bracket is never closed", "5/6/"});
  CHECK(transcript("[\"@.\"]\n[\"@$\"]\n[\"@a\"]", read_maze).size() == 3);
}

TEST_CASE("a title is skipped with a note only when data follows") {
  Transcript notes;
  const auto note = [&](std::string_view text) { notes.emplace_back(text); };
  CHECK(transcript(InstanceInput::from_text("My jugs\n\n3 5 4\nthe end\nreally", {}, note), read_jugs) ==
        Transcript{"3 5 4", "4:1: small must be a number, not 'the'", "5:1: small must be a number, not 'really'"});
  CHECK(notes == Transcript{"<text>:1: skipped the title 'My jugs'"});
  for (const std::string slip : {"x 5 4", "NaN,5,4", "3x 5 4", "3 jugs", "Case 1: small = 3, large = 5, wanted = 4"}) {
    CAPTURE(slip);
    CHECK(transcript(slip + "\n1 2 3", read_jugs).size() == 2);
  }
}

TEST_CASE("input with no instance is an error") {
  for (const std::string text : {"", "\n \n", "```\n```", "# only a comment"}) {
    CHECK(transcript(text, read_jugs) == Transcript{" there is no instance in the input"});
  }
}

TEST_CASE("an announced number of cases must match") {
  const auto read = [](Reader& in) {
    if (in.index() == 0) in.expect_instances(in.number("cases", 0U, 9U));
    return read_jugs(in);
  };
  CHECK(transcript("2\n\n3 5 4\n1 2 3", read) == Transcript{"3 5 4", "1 2 3"});
  CHECK(transcript("2\n3 5 4", read) == Transcript{"3 5 4", "1:1: 2 cases announced here, but the input has 1"});
  CHECK(transcript("1\n3 5 4\n1 2 3", read) == Transcript{"3 5 4", "3:1: this is case 2, but line 1 announced 1"});
}

TEST_CASE("an option can pick one instance, and picking none is an error") {
  const auto read = [](Reader& in) {
    std::string jugs = read_jugs(in);
    if (std::to_string(in.index() + 1) != in.option("pick")) in.skip("there is no such instance");
    return jugs;
  };
  CHECK(transcript(InstanceInput::from_text("3 5 4\n1 2 3\n7 8 9", {{"pick", "2"}}), read) == Transcript{"1 2 3"});
  CHECK(transcript(InstanceInput::from_text("3 5 4", {{"pick", "2"}}), read) ==
        Transcript{" there is no such instance"});
}

TEST_CASE("an exception from the puzzle is an error at its instance") {
  const auto read = [](Reader& in) -> std::string { throw wend::Error(read_jugs(in) + " is refused"); };
  CHECK(transcript("\n3 5 4", read) == Transcript{"2:1: 3 5 4 is refused"});
}

TEST_CASE("a second file is decoded in the same way and kept between instances") {
  const Folder folder;
  folder.write("maze.map", "\uFEFF@.\r\n.a\r\n");
  folder.write("bad.map", "@.\n.$\n");
  int opened = 0;
  const auto read = [&](Reader& in) {
    const std::string name = in.word("map");
    std::string& maze = in.kept<std::map<std::string, std::string>>()[name];
    const auto read_map = [&](Reader& file) {
      ++opened;
      maze = read_maze(file);
    };
    if (maze.empty() && !in.open(in.beside(name), read_map)) return std::string("absent");
    return maze;
  };
  const auto results =
      transcript(InstanceInput(folder.write("list", "maze.map\nbad.map\nmaze.map\nno.map"), {}, {}), read);
  REQUIRE(results.size() == 4);
  CHECK(results[0] == "@./.a/");
  CHECK(results[1].starts_with((folder.path / "bad.map:2:2: '$'").string()));
  CHECK(results[2] == "@./.a/");
  CHECK(results[3] == "absent");
  CHECK(opened == 2);
}

TEST_CASE("an argument is a file, or the instance, or a mistyped name") {
  const Folder folder;
  const std::string file = folder.write("jugs.txt", "3 5 4"), mistyped = folder.path / "jgus.txt";
  CHECK(transcript(InstanceInput(file, {}, {}), read_jugs) == Transcript{"3 5 4"});
  CHECK(transcript(InstanceInput("1 2 3", {}, {}), read_jugs) == Transcript{"1 2 3"});
  CHECK(transcript(InstanceInput("1 2", {}, {}), read_jugs) == Transcript{"<argument>:1:4: wanted is missing"});
  CHECK(transcript(InstanceInput(mistyped, {}, {}), read_jugs) ==
        Transcript{mistyped + ": no such file; did you mean '" + file + "'?"});
  CHECK_THROWS_WITH_AS(InstanceInput(folder.path, {}, {}), doctest::Contains("is a directory"), wend::InputError);
}

TEST_CASE("an instance from a pipe is read before the next is written") {
  const Folder folder;
  const std::string pipe = folder.path / "pipe";
  REQUIRE(::mkfifo(pipe.c_str(), 0600) == 0);
  std::fstream writer(pipe, std::ios::in | std::ios::out);
  InstanceInput input(pipe, {}, {});
  const auto read = [](Reader& in) { read_jugs(in); };
  writer << "3  5 4\r\n" << std::flush;
  REQUIRE(input.next(read));
  CHECK(input.last_text() == "3 5 4");
  CHECK_FALSE(input.buffered());
  writer << "3 x 4\n1 2 3\n4 5 6\n" << std::flush;
  CHECK_THROWS_AS(input.next(read), wend::InputError);
  CHECK(input.buffered());
}

TEST_CASE("input beyond a limit is refused, after the instances before it") {
  CHECK(transcript("3 5 4\n" + std::string(17 << 20, '1') + "\n1 2 3", read_jugs) ==
        Transcript{"3 5 4", "2:1: a line may take at most 16 MiB"});
  CHECK(transcript(std::string("3 5 4\n1 \0 3\n1 2 3", 17), read_jugs) ==
        Transcript{
            "3 5 4",
            "2:3: found a zero byte, so this is not a text file; if it is UTF-16, give --input-encoding utf-16le"});
  CHECK(transcript(std::string(100'000, '['), read_jugs) == Transcript{"1:33: brackets may nest at most 32 deep"});
  CHECK(transcript(std::string(100'000, '['), read_rows).at(0).starts_with("1:3: lists may nest at most 2 deep"));
  CHECK(transcript(repeated("1 ", 2'000'001), read_rows) ==
        Transcript{"1:4000001: a list or grid may hold at most 2000000 values or rows"});
  CHECK(transcript(repeated("@\n", 2'000'002), read_maze) ==
        Transcript{"2000001:1: a list or grid may hold at most 2000000 values or rows"});
}

TEST_CASE("the nearest choice is suggested only when it is close") {
  const std::vector<std::string> choices{"n-queens", "capture-queen", "sliding-tiles", "bfs"};
  CHECK(wend::detail::nearest("nqueens", choices) == "n-queens");
  CHECK(wend::detail::nearest("Sliding_Tiels", choices) == "sliding-tiles");
  CHECK(wend::detail::nearest("tiles", choices) == "sliding-tiles");
  CHECK(wend::detail::nearest("bsf", choices) == "bfs");
  CHECK(wend::detail::nearest("chess", choices).empty());
  CHECK(wend::detail::nearest("", choices).empty());
}

TEST_CASE("the digest of named files follows their contents, however they are read") {
  const Folder folder;
  const std::string map = folder.write("maze.map", "@.\n");
  const std::string list = folder.write("list", "1\n2\n");
  const std::vector<std::function<void(Reader&)>> ways{
      [&](Reader& in) {
        if (!std::exchange(in.kept<bool>(), true)) in.open(map, [](Reader&) {});
      },
      [&](Reader& in) { in.depends_on(map); },
      [](Reader& in) { in.beside("maze.map"); },
      [](Reader& in) { in.option("map"); },
  };
  const auto second_digest = [&](const std::function<void(Reader&)>& name_files) {
    InstanceInput input(list, {{"map", map}}, {});
    const auto read = [&](Reader& in) {
      in.number("n", 1, 2);
      name_files(in);
    };
    REQUIRE(input.next(read));
    REQUIRE(input.next(read));
    return input.last_files();
  };
  CHECK(second_digest([](Reader& in) { CHECK_FALSE(in.depends_on("absent.map")); }).empty());
  for (const auto& way : ways) {
    folder.write("maze.map", repeated("@.\n", 40'000));
    const std::string before = second_digest(way);
    CHECK(before.size() == 32);
    CHECK(second_digest(way) == before);
    folder.write("maze.map", repeated("@.\n", 39'999) + "@#\n");
    CHECK(second_digest(way) != before);
  }
}

TEST_CASE("a poll stops the reading of a large instance, and is not called for small ones") {
  struct Stop {};
  const auto stopping = [](const std::string& text) {
    auto input = InstanceInput::from_text(text);
    input.set_poll([](std::size_t) { throw Stop{}; });
    return input;
  };
  CHECK(transcript(stopping(repeated("3 5 4\n", 50'000)), read_jugs).size() == 50'000);
  std::size_t lines = 0;
  const auto read_lines = [&](Reader& in) {
    while (in.line()) ++lines;
  };
  InstanceInput large = stopping(repeated("edge a b\n", 200'000));
  CHECK_THROWS_AS(large.next(read_lines), Stop);
  CHECK(lines < 20'000);
  CHECK_FALSE(large.next(read_lines));
  CHECK_THROWS_AS(stopping("1").next([](Reader& in) { in.poll(); }), Stop);
}

TEST_CASE("reading goes on after the text of a large instance is freed") {
  auto input = InstanceInput::from_text(repeated("1 ", 1'000'000) + "\n2 3\n");
  std::size_t size = 0;
  const auto read = [&](Reader& in) { size = in.numbers("", 0, 9).size(); };
  REQUIRE(input.next(read));
  CHECK(size == 1'000'000);
  input.forget_last();
  CHECK(input.last_lines().empty());
  REQUIRE(input.next(read));
  CHECK(input.last_lines() == "2 3");
}
