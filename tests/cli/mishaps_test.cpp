// What a puzzle may do to the command line: crash, start threads, hold much memory, or give a value that is no number.

#include <fstream>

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

TEST_CASE("a large instance is read within the limits") {
  const Folder folder;
  const std::string graph = folder.path() + "/graph.txt";
  std::ofstream file(graph);
  file << "start 0\ngoal 1\n";
  for (int node = 0; node < 1'000'000; ++node) file << "edge " << node << ' ' << node + 1 << " 1\n";
  file.close();
  const long idle = wend_cli({"solve", "digraph", "start A; goal A"}).peak_kilobytes;
  const Finished cramped = wend_cli({"solve", "digraph", graph, "--max-memory", "24M", "--format", "json"});
  CHECK(cramped.status == 3);
  CHECK(cramped.json().at(0)["limit"].text() == "memory");
  CHECK(contains(cramped.err, "while reading instance 1"));
  CHECK(cramped.peak_kilobytes - idle < 36 << 10);
  const Finished hurried = wend_cli({"check", "digraph", graph, "--timeout", "1ms", "--format", "judge"});
  CHECK(hurried.status == 3);
  CHECK(hurried.out == "limit\n");
}

TEST_CASE("Ctrl-C stops the reading of an instance that does not end") {
  // The signal comes once wend has taken more than a pipe holds.
  const std::string script =
      R"(mkfifo pipe; env --default-signal=INT "$0" solve digraph pipe --format json & exec 3>pipe
    yes 'edge A B' | head -c 900000 >&3; kill -INT $!; yes 'edge A B' >&3; wait $!)";
  const Folder folder;
  const Finished finished = Process({"env", "-C", folder.path(), "sh", "-c", script, WEND_PROGRAM}).wait();
  CHECK(finished.status == 130);
  for (const Json& result : finished.json()) CHECK(result["limit"].text() == "interrupt");
}

TEST_CASE("instances are answered side by side, though few threads can start") {
  if (Process({"sh", "-c", "ulimit -v 200000 && \"$0\" --version", WEND_PROGRAM}).wait().status != 0)
    return skip("this build needs more address space, as under a sanitizer");
  std::string input;
  std::string counts;
  for (int i = 0; i < 2000; ++i) {
    input += "7\n";
    counts += "40\n";
  }
  const std::string script = "ulimit -v 200000 && exec \"$0\" count n-queens --threads 64 --format judge";
  CHECK(Process({"sh", "-c", script, WEND_PROGRAM}, input).wait().out == counts);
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
