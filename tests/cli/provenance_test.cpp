// A checkpoint belongs to the rules and files that made it.

#include <filesystem>

#include "../../framework/cli/compile/digest.cpp"  // NOLINT(bugprone-suspicious-include): cli/ is no library.
#include "support/workshop.hpp"

namespace {

using namespace wend::test;
namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Its end lies beyond the walk that also marks a checkpoint.
const std::string corridor = R"(#include <wend/plugin.hpp>
#include "length.hpp"
struct Corridor {
  using State = int;
  int start() const { return 0; }
  bool is_goal(int) const { return false; }
  void successors(int at, auto emit) const { if (at < length) emit("on", at + 1); }
};
WEND_PLUGIN(Corridor, "corridor", "");
)";

std::string explored(const Workshop& shop, const std::string& puzzle, const std::string& folder, Words more = {}) {
  more.insert(more.begin(), {"explore", puzzle, "--disk", folder});
  return shop.judge(more);
}

/// Takes the one build that the cache holds out of it.
std::string take_build(const Workshop& shop, const std::string& name) {
  for (const auto& file : fs::recursive_directory_iterator(shop.path() + "/cache")) {
    if (file.path().extension() != ".so") continue;
    fs::rename(file, shop.path() + "/" + name);
    return "./" + name;
  }
  FAIL("nothing was compiled");
  return {};
}

}  // namespace

TEST_CASE("an edit to a header shuts a checkpoint, for the source and for its build") {
  const Workshop shop;
  shop.write("corridor.cpp", corridor);
  shop.write("length.hpp", "constexpr int length = 1100;\n");
  CHECK(explored(shop, "corridor.cpp", "of-source") == "1101\n");
  CHECK(explored(shop, "corridor.cpp", "of-source", {"--max-states", "5"}) == "1101\n");
  const std::string first = take_build(shop, "first.so");
  CHECK(explored(shop, first, "of-build") == "1101\n");
  CHECK(explored(shop, first, "of-build", {"--max-states", "5"}) == "1101\n");

  shop.write("length.hpp", "constexpr int length = 1200;\n");
  CHECK(contains(explored(shop, "corridor.cpp", "of-source"), "an edit to the rules"));
  CHECK(explored(shop, "corridor.cpp", "new") == "1201\n");
  CHECK(contains(explored(shop, take_build(shop, "second.so"), "of-build"), "an edit to the rules"));
}

TEST_CASE("a header that is only tested for, and a library that the flags name, are part of the rules") {
  Workshop shop;
  shop.settings = {"WEND_CXXFLAGS=-O0 -L. -llength"};
  const auto make_library = [&](const std::string& length) {
    shop.write("length.cpp", "int base() { return " + length + "; }");
    Process({"env", "-C", shop.path(), "sh", "-c", "c++ -fPIC -c length.cpp && ar rc liblength.a length.o"}).wait();
  };
  make_library("1100");
  shop.write("corridor.cpp", corridor);
  shop.write("length.hpp",
             "int base();\n#if __has_include(\"long\")\n#define base() 2000\n#endif\nconst int length = base();");
  CHECK(explored(shop, "corridor.cpp", "layers") == "1101\n");
  shop.write("long", "");
  CHECK(contains(explored(shop, "corridor.cpp", "layers"), "an edit to the rules"));
  fs::remove(shop.path() + "/long");
  CHECK(explored(shop, "corridor.cpp", "layers") == "1101\n");
  make_library("1200");
  CHECK(contains(explored(shop, "corridor.cpp", "layers"), "an edit to the rules"));
}

TEST_CASE("a declared version stands in for the source") {
  const Workshop shop;
  shop.write("corridor.cpp", corridor + "WEND_RULES_VERSION(\"7\");\n");
  shop.write("length.hpp", "constexpr int length = 1100;\n");
  CHECK(explored(shop, "corridor.cpp", "layers") == "1101\n");
  // A build would be known by other bytes than its source is.
  CHECK(explored(shop, take_build(shop, "built.so"), "layers", {"--max-states", "5"}) == "1101\n");
}

TEST_CASE("the digest of a source follows its own files and flags, and not wend's headers or its place") {
  const Folder folder;
  fs::create_directories(folder.path() + "/include/wend");
  const std::string headers = folder.path() + "/include";
  const Words inputs{folder.write("a.cpp", "a"), folder.write("include/mine.hpp", "b"),
                     folder.write("include/wend/plugin.hpp", "c")};
  const auto digest = [&](const Words& files, const Words& flags = {}) {
    return wend::cli::source_digest(files, flags, headers);
  };
  const std::string first = digest(inputs);
  CHECK(first.size() == 32);
  CHECK(digest({folder.write("moved.cpp", "a"), inputs[1], "/usr/include/stdio.h"}) == first);
  CHECK(digest(inputs, {"-O0", "-g"}) == first);
  CHECK(digest(inputs, {"-DTUNNEL=1"}) != first);
  folder.write("include/wend/plugin.hpp", "upgraded");
  CHECK(digest(inputs) == first);
  folder.write("include/mine.hpp", "edited");
  CHECK(digest(inputs) != first);
  CHECK(digest({folder.path() + "/absent.cpp"}).empty());
}

TEST_CASE("an edit to a file that the input names shuts a checkpoint") {
  const Workshop shop;
  // The far end is beyond the walk that also marks a checkpoint.
  const auto draw = [&](const char* far_end) {
    shop.write("long.map", "type octile\nheight 1\nwidth 1203\nmap\n" + std::string(1200, '.') + far_end + "\n");
  };
  shop.write("long.scen", "version 1\n0 long.map 1203 1 0 0 5 0 5\n");
  draw("...");
  CHECK(explored(shop, "grid-map", "layers", {"long.scen"}) == "1203\n");
  CHECK(explored(shop, "grid-map", "layers", {"long.scen"}) == "1203\n");
  draw(".@.");
  CHECK(contains(explored(shop, "grid-map", "layers", {"long.scen"}), "a file that the input names"));
  CHECK(explored(shop, "grid-map", "new", {"long.scen"}) == "1201\n");
}

TEST_CASE("a checkpoint made after some moves serves only those moves") {
  const Workshop shop;
  const std::string graph = "start S; goal G; edge S A; edge S B; edge A C; edge B C; edge C G";
  CHECK(explored(shop, "digraph", "layers", {graph, "--after", "A C"}) == "2\n");
  CHECK(explored(shop, "digraph", "layers", {graph, "--after", "A  C"}) == "2\n");
  CHECK(contains(explored(shop, "digraph", "layers", {graph, "--after", "B C"}), "another search"));
}

TEST_CASE("a checkpoint of version 1 stays adopted, and only for its own instance") {
  const Workshop shop;
  const std::string formats = WEND_SOURCE_DIR "/tests/formats/";
  fs::copy(formats + "checkpoint-1", shop.path() + "/old");
  const Words command{"solve", "digraph", formats + "checkpoint-1.txt", "--disk", "old"};
  Words adopting = command;
  adopting.emplace_back("--adopt-checkpoint");
  CHECK(contains(shop.judge(command), "version 1"));
  CHECK(shop.judge(adopting) == "5\n");
  CHECK(shop.judge(command) == "5\n");
  CHECK(contains(shop.judge({"solve", "digraph", "start S; goal S", "--disk", "old"}), "another search"));
}

TEST_CASE("a checkpoint of version 2 opens") {
  const Workshop shop;
  const std::string formats = WEND_SOURCE_DIR "/tests/formats/";
  fs::copy(formats + "checkpoint-2", shop.path() + "/old");
  const Finished finished =
      shop.wend({"solve", "digraph", formats + "checkpoint-1.txt", "--disk", "old", "--format", "json"});
  CHECK(finished.err.empty());
  CHECK(join(finished.json().at(0)["moves"].texts()) == "A C D E G");
  CHECK(finished.json().at(0)["stats"]["expanded"].number() < 6);
}
