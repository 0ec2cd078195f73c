// What a puzzle may do to the command line: crash, start threads, hold much memory, or give a value that is no number.

#include "support/workshop.hpp"

namespace {

using namespace wend::test;
using Words = std::vector<std::string>;

constexpr auto unruly = WEND_SOURCE_DIR "/tests/cli/unruly.cpp";

Finished without_core(const Words& arguments, const std::string& input = "") {
  Words command{"sh", "-c", "ulimit -c 0 && exec \"$@\"", "sh", WEND_PROGRAM};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return Process(command, input).wait();
}

void check_explained(const Finished& finished, const std::string& cause) {
  INFO(finished.err);
  CHECK(finished.status != 0);
  CHECK(contains(finished.err, "wend: the puzzle unruly crashed with " + cause));
  CHECK(contains(finished.err, "gdb"));
}

}  // namespace

TEST_CASE("a crash names the puzzle and says how to debug it, and earlier answers stand") {
  for (const char* fault : {"null", "recurse"}) {
    const Finished finished =
        without_core({"solve", unruly, "--format", "judge"}, "none\n" + std::string(fault) + "\n");
    check_explained(finished, "a segmentation fault");
    CHECK(finished.out == "3\n");
  }
  check_explained(without_core({"check", unruly, "collapse"}), "an abort");
}

TEST_CASE("endless recursion on another thread is explained too") {
  std::string input;
  for (int i = 0; i < 3000; ++i) input += "recurse-aside\n";
  check_explained(without_core({"solve", unruly, "--threads", "2"}, input), "a segmentation fault");
}

TEST_CASE("compare serves rules that depend on a thread which reading started") {
  const Finished finished = wend_cli({"compare", unruly, "delegate", "--strategy", "bfs", "--format", "json"});
  CHECK(finished.status == 0);
  CHECK(finished.json().size() == 3);
  for (const Json& run : finished.json()) CHECK(run["value"].text() == "3");
}

TEST_CASE("what an instance holds counts against the limit on memory, and the next is still answered") {
  const Finished finished = wend_cli({"solve", unruly, "--max-memory", "24M", "--format", "json"}, "heavy\nnone\n");
  CHECK(finished.status == 3);
  REQUIRE(finished.json().size() == 2);
  CHECK(finished.json()[0]["limit"].text() == "memory");
  CHECK(finished.json()[1]["value"].text() == "3");
  CHECK(wend_cli({"solve", unruly, "--max-memory", "200M", "--format", "judge"}, "heavy\nheavy\n").out == "3\n3\n");
  CHECK(wend_cli({"compare", unruly, "heavy", "--max-memory", "24M"}).status == 3);
}

TEST_CASE("a walk obeys the limits") {
  const Finished finished = wend_cli({"solve", "digraph", "start A; goal G; edge A B; edge B A; edge G A",
                                      "--walk-length", "1g", "--timeout", "20ms", "--format", "json"});
  CHECK(finished.status == 3);
  CHECK(finished.json().at(0)["limit"].text() == "time");
}

TEST_CASE("a value that is infinite or no number is an error, and the JSON is JSON") {
  const Workshop shop;
  shop.write("ratio.cpp", R"(#include <wend/plugin.hpp>
struct Ratio {
  double top, bottom;
  using State = int;
  static constexpr bool tree = true;
  int start() const { return 0; }
  bool is_goal(int at) const { return at == 1; }
  void successors(int at, auto emit) const { if (at == 0) emit("on", 1); }
  double objective(int) const { return top / bottom; }
  double bound(int) const { return -1 / 0.0; }
};
WEND_PLUGIN(Ratio, "ratio", "");
)");
  for (const Words& command :
       {Words{"solve"}, Words{"solve", "--all"}, Words{"verify", "--moves", "on"}, Words{"compare"}}) {
    Words arguments{command[0], "ratio.cpp", "--format", "json"};
    arguments.insert(arguments.end(), command.begin() + 1, command.end());
    const Finished finished = shop.wend(arguments, "-1 0\n0 0\n1 2\n");
    INFO(join(arguments), "\n", finished.out);
    CHECK(finished.status == 2);
    for (const Json& result : finished.json())
      if (result.has("value")) CHECK((result["value"].text() == "null" || result["value"].text() == "0.5"));
    CHECK(finished.json().back()["value"].text() == "0.5");
  }
}
