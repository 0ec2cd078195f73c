// From `wend new` to an answer, and what an author sees on the way when something is wrong.

#include <filesystem>

#include "support/workshop.hpp"

using namespace wend::test;
namespace fs = std::filesystem;

namespace {

/// Counts from 0 to the input. Its hooks are on lines 5 to 7, and `more` is line 8.
std::string counter(const std::string& more = "") {
  return "#include <wend/plugin.hpp>\n"
         "struct Counter {\n"
         "  int target;\n"
         "  using State = int;\n"
         "  State start() const { return 0; }\n"
         "  void successors(State s, auto emit) const { if (!is_goal(s)) emit(\"up\", s + 1); }\n"
         "  bool is_goal(State s) const { return s >= target; }\n" +
         more + "\n};\nWEND_PLUGIN(Counter, \"counter\", \"Count\");\n";
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

/// What wend says about a puzzle that it cannot use.
std::string refusal(const std::string& code, const std::string& file = "bad.cpp") {
  const Workshop shop;
  shop.write(file, code);
  const Finished finished = shop.wend({"solve", file, "5"});
  CHECK(finished.status == 2);
  CHECK(finished.out.empty());
  return finished.err;
}

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

}  // namespace

TEST_CASE("each kind of new puzzle runs as written") {
  const Workshop shop;
  REQUIRE(shop.wend({"new", "hanoi"}).status == 0);
  CHECK(shop.judge({"solve", "hanoi.cpp", "5"}) == "3\n");
  CHECK(read_file(shop.path() + "/hanoi.cpp").starts_with("// wend solve hanoi.cpp 5"));

  REQUIRE(shop.wend({"new", "state.cpp", "--kind", "game"}).status == 0);
  CHECK(shop.judge({"solve", "state.cpp"}, "5\n8\n") == "1\n-1\n");  // A multiple of four loses.

  REQUIRE(shop.wend({"new", "15-hats", "--kind", "backtrack"}).status == 0);
  CHECK(shop.judge({"count", "15-hats.cpp"}, "1\n5\n7\n") == "0\n44\n1854\n");  // The subfactorials.
}

TEST_CASE("new never overwrites, and refuses a bad name or kind") {
  const Workshop shop;
  const std::string mine = shop.write("mine.cpp", "my work");
  CHECK(contains(shop.wend({"new", "mine"}).err, "mine.cpp exists"));
  CHECK(read_file(mine) == "my work");
  CHECK(contains(shop.wend({"new", "a\"b"}).err, "cannot name a puzzle"));
  CHECK(contains(shop.wend({"new", "no/folder"}).err, "cannot write no/folder.cpp"));
  CHECK(shop.wend({"new", "maze", "--kind", "maze"}).status == 2);
  CHECK(!fs::exists(shop.path() + "/maze.cpp"));
  CHECK(contains(shop.wend({"solve", "mien.cpp", "5"}).err, "did you mean mine.cpp?"));
}

TEST_CASE("a puzzle is compiled once for each content, by whichever process comes first") {
  Workshop shop;
  const std::string counting =
      shop.write("counting-c++", "#!/bin/sh\ncase \"$*\" in *-shared*) printf x >>runs; esac\nexec c++ \"$@\"\n");
  fs::permissions(counting, fs::perms::owner_all);
  shop.settings = {"WEND_CXX=" + counting};
  const auto runs = [&] { return read_file(shop.path() + "/runs").size(); };
  const std::string file = "a $b #c;'d.cpp", header = "the step.hpp";
  const std::string code = "#include \"" + header + "\"\n" + replaced(counter(), "s + 1", "s + step");
  shop.write(file, code);
  shop.write(header, "constexpr int step = 1;");

  const auto command = shop.command({"solve", file, "6", "--format", "judge"});
  Process first(command), second(command);
  CHECK(first.wait().out == "6\n");
  CHECK(second.wait().out == "6\n");
  CHECK(runs() == 1);

  shop.write(header, "constexpr int step = 2;");
  CHECK(shop.judge({"solve", file, "6"}) == "3\n");
  shop.write(header, "constexpr int step = 1;");
  shop.write(file, code);
  CHECK(shop.judge({"solve", file, "6"}) == "6\n");
  CHECK(runs() == 2);

  for (const auto& cached : fs::recursive_directory_iterator(shop.path() + "/cache"))
    if (cached.path().extension() == ".so") fs::resize_file(cached, 5000);
  CHECK(shop.judge({"solve", file, "6"}) == "6\n");
  CHECK(runs() == 3);

  shop.settings.emplace_back("WEND_CXXFLAGS=-no-such-flag");
  CHECK(contains(shop.judge({"solve", file, "6"}), "-no-such-flag"));
}

TEST_CASE("an exception in a plugin spoils only its own instance, and no cache is needed") {
  Workshop shop;
  shop.settings = {"XDG_CACHE_HOME=" + shop.write("no-folder", "")};
  shop.write("throws.cpp",
             replaced(counter(), "return s >=", "if (s == 4) throw std::out_of_range(\"too far\"); return s >="));
  const Finished finished = shop.wend({"solve", "throws.cpp", "--format", "judge"}, "2\n9\n3\n");
  CHECK(finished.out == "2\ninvalid\n3\n");
  CHECK(finished.err == "wend: counter: the plugin threw an exception: too far\n");
  CHECK(finished.status == 2);
}

TEST_CASE("a hook with the wrong signature gets one sentence, at its own line") {
  CHECK(refusal(counter("  int heuristic(State s) { return target - s; }")) ==
        "wend: bad.cpp:8: `heuristic` must be `Cost heuristic(const State&) const`, with a whole number unless there "
        "is a floating `Cost`\n    8 |   int heuristic(State s) { return target - s; }\n");
}

TEST_CASE("a missing hook is named") {
  CHECK(first_line(refusal(replaced(counter(), "start", "begin"))) ==
        "wend: bad.cpp:10: the puzzle needs `State start() const`");
}

TEST_CASE("a compile error begins with the author's line, even when it arises in a header") {
  CHECK(refusal("int one = 1;\nint two = uno + 1;\n").starts_with("wend: bad.cpp:2:11: error: "));
  CHECK(refusal("#include <algorithm>\nstruct S {} s[2];\nvoid f() { std::sort(s, s + 2); }\n")
            .starts_with("wend: bad.cpp:3:"));
  CHECK(first_line(refusal(replaced(counter(), "s + 1", "s + 1, 2"))) ==
        "wend: bad.cpp:6: moves with costs need a type `Cost`, such as `using Cost = int;`");
  CHECK(contains(refusal("int missing();\nint value = missing();\n"), "missing()"));
}

TEST_CASE("a file that is no plugin is refused by its own name") {
  CHECK(refusal("int main() {}\n").starts_with("wend: bad.cpp is no wend plugin: it has no WEND_PLUGIN("));
  CHECK(refusal("only some text", "notes.so").starts_with("wend: notes.so is no wend plugin ("));
  const std::string library = read_file(fs::path(WEND_PROGRAM).parent_path() / "libwend.so");
  CHECK(refusal(library.substr(0, 20'000), "half.so").starts_with("wend: half.so is cut short"));
}

TEST_CASE("a plugin for another version of the interface is told to be rebuilt") {
  const std::string said = refusal("extern \"C\" { [[gnu::visibility(\"default\")]] unsigned wend_plugin = 999; }\n");
  CHECK(said.starts_with("wend: bad.cpp was built for version 999 of the plugin interface"));
  CHECK(contains(said, "rebuild it"));
}

TEST_CASE("a missing compiler is named") {
  Workshop shop;
  shop.settings = {"WEND_CXX=no-such-compiler"};
  shop.write("counter.cpp", counter());
  CHECK(shop.judge({"solve", "counter.cpp", "5"}) == "wend: WEND_CXX: there is no program 'no-such-compiler'\n");
}
