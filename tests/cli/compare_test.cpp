#include <algorithm>
#include <chrono>
#include <csignal>
#include <map>
#include <set>
#include <thread>

#include "support/process.hpp"

using namespace wend::test;

namespace {

constexpr auto unruly = WEND_SOURCE_DIR "/tests/cli/unruly.cpp";
constexpr auto hard_board = "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15";
constexpr auto misled = WEND_SOURCE_DIR "/tests/cli/misled.cpp";
constexpr auto detour = "start S; goal G; edge S A 1; edge A G 9; edge S B 2; edge B G 3; estimate B 3";

Finished compare(std::vector<std::string> arguments, const std::string& input = "") {
  arguments.insert(arguments.begin(), {"compare", "--threads", "1"});
  return wend_cli(arguments, input);
}

std::set<std::string> all_of(const Finished& finished, const std::string& key) {
  std::set<std::string> values;
  for (const Json& run : finished.json()) values.insert(run.has(key) ? run[key].text() : "");
  return values;
}

/// The run with the encoding that misbehaves, having checked that the others went on.
Json spoiled_run(const std::string& fault, const std::string& option, const std::string& limit) {
  const Finished finished = compare({unruly, fault, "--strategy", "bfs", "--format", "json", option, limit});
  CHECK(finished.status == 0);
  const std::vector<Json> runs = finished.json();
  REQUIRE(runs.size() == 3);
  CHECK(runs[0]["value"].text() == "3");
  CHECK(runs[1]["value"].text() == "3");
  CHECK(runs[2]["encoding"].text() == "=own<b>");
  return runs[2];
}

}  // namespace

TEST_CASE("every exact strategy, encoding and heuristic that applies runs once, fastest first") {
  const Finished finished = compare({"sliding-tiles", "[[4,1,2],[5,0,3]]", "--format", "json"});
  CHECK(finished.status == 0);
  const Json offer = wend_cli({"list", "sliding-tiles", "--format", "json"}).json().at(0);
  const auto strategies = offer["strategies"].texts(), encodings = offer["encodings"].texts();
  std::set exact(strategies.begin(), strategies.end());
  for (const char* const inexact : {"beam", "bfws", "dfs", "greedy", "lazy-greedy", "weighted-astar"})
    CHECK(exact.erase(inexact) == 1);
  CHECK(all_of(finished, "strategy") == exact);
  CHECK(all_of(finished, "value") == std::set<std::string>{"5"});
  CHECK(all_of(finished, "heuristic") == std::set<std::string>{"", "manhattan", "pdb", "pdb+manhattan"});

  std::map<std::string, std::size_t> runs_of;
  std::vector<double> times;
  for (const Json& run : finished.json()) {
    ++runs_of[run["strategy"].text()];
    times.push_back(run["search_seconds"].number());
    CHECK(run["ratio"].number() == doctest::Approx(times.back() / times[0]).epsilon(1e-4));
    CHECK(run["moves"].items().size() == 5);
    CHECK(run["stats"].has("setup_seconds") == (run.has("heuristic") && run["heuristic"].text().starts_with("pdb")));
  }
  CHECK(runs_of["bfs"] == encodings.size());
  CHECK(runs_of["astar"] == 3 * encodings.size());
  CHECK(runs_of["idastar"] == 3);
  CHECK(std::is_sorted(times.begin(), times.end()));
}

TEST_CASE("the row marked as the default is the one that solve runs") {
  for (const auto& [puzzle, input] :
       std::map<std::string, std::string>{{"sliding-tiles", "[[4,1,2],[5,0,3]]"},
                                          {"kill-pawns", "0 2 [[1,1],[2,2],[3,3]]"},
                                          {"game-graph", "start R\nmax R A -5\nmin A R 5"}}) {
    const Json solved = wend_cli({"solve", puzzle, input, "--format", "json"}).json().at(0);
    int marked = 0;
    for (const Json& run : compare({puzzle, input, "--format", "json"}).json()) {
      if (run["default"].text() != "true") continue;
      ++marked;
      for (const char* key : {"strategy", "encoding", "value", "moves"}) CHECK(run[key].text() == solved[key].text());
      CHECK(run["stats"]["expanded"].text() == solved["stats"]["expanded"].text());
    }
    CHECK(marked == 1);
  }
}

TEST_CASE("the text says what does not apply, and ends with flags that solve accepts") {
  const Finished finished = compare({"all-keys", R"(["@.a..","###.#","b.A.B"])"});
  CHECK(contains(finished.out, "add `formula(state)`"));
  const std::string last = finished.lines().back();
  REQUIRE(contains(last, "Use: --strategy"));
  const std::string command = WEND_PROGRAM " solve all-keys --format judge " + last.substr(last.find("--strategy"));
  CHECK(Process({"sh", "-c", command}, R"(["@.a..","###.#","b.A.B"])").wait().out == "8\n");
}

TEST_CASE(
    "the text has each strategy and heuristic at its best encoding, then the encodings, and the rest on request") {
  const auto rows_of = [](const char* front, const std::vector<std::string>& more) {
    std::vector<std::string> arguments{"sliding-tiles", "[[4,1,2],[5,0,3]]", "--strategy",
                                       "astar,bfs",     "--heuristic",       "manhattan,pdb"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return std::ranges::count_if(compare(arguments).lines(),
                                 [&](const std::string& line) { return line.starts_with(front); });
  };
  CHECK(rows_of("astar ", {}) == 2);
  CHECK(rows_of("bfs ", {}) == 1);
  CHECK(rows_of("packed ", {}) == 1);
  CHECK(rows_of("astar ", {"--all-rows"}) == 10);
  CHECK(rows_of("packed ", {"--all-rows"}) == 0);
  CHECK(rows_of("astar ", {"--encoding", "text,packed"}) == 4);
  CHECK(rows_of("sliding-tiles,", {"--format", "csv"}) == 15);
}

TEST_CASE("a limit on processor time stops a run that works, and not one that waits") {
  for (const char* const command : {"solve", "compare"}) {
    CHECK(wend_cli({command, unruly, "sleep", "--strategy", "bfs", "--encoding", "=own<b>", "--cpu-timeout", "0.3s",
                    "--format", "judge"})
              .out == "3\n");
    const Json run = wend_cli({command, "sliding-tiles", "10 5 1 0 15 9 13 14 2 8 4 7 6 12 11 3", "--strategy",
                               "idastar", "--heuristic", "none", "--cpu-timeout", "0.2s", "--format", "json"})
                         .json()
                         .at(0);
    CHECK(run["limit"].text() == "time");
    CHECK(run["stats"]["cpu_seconds"].number() >= 0.19);
  }
}

TEST_CASE("lists narrow the runs, and a name that is unknown or does not apply is reported") {
  const Finished narrowed = compare({"sliding-tiles", "123450", "--strategy", "bfs,dijkstra,minimax", "--encoding",
                                     "packed,text", "--format", "json"});
  CHECK(narrowed.lines().size() == 4);
  CHECK(all_of(narrowed, "encoding") == std::set<std::string>{"packed", "text"});
  CHECK(contains(narrowed.err, "minimax does not apply"));
  for (const auto& [option, name] : std::map<std::string, std::string>{
           {"--encoding", "pakced"}, {"--heuristic", "euclid"}, {"--strategy", "minimax"}}) {
    const Finished refused = compare({"sliding-tiles", "123450", option, name});
    CHECK(refused.status == 2);
    CHECK(contains(refused.err, name));
  }
  CHECK(compare({"n-queens", "4", "--explore", "--count"}).status == 2);
}

TEST_CASE("exploring and counting can be compared") {
  const Finished explored = compare({"sliding-tiles", "123450", "--explore", "--format", "json"});
  CHECK(explored.lines().size() >= 4);
  CHECK(all_of(explored, "value") == std::set<std::string>{"360"});
  CHECK(compare({"n-queens", "--count", "--format", "judge"}, "8\n3\n").out == "92\n0\n");
}

TEST_CASE("exact strategies that disagree are the headline, and the status is 1") {
  const Finished text = compare({misled});
  CHECK(text.status == 1);
  CHECK(text.out.starts_with("DISAGREEMENT"));
  CHECK(!contains(text.out, "Use:"));
  const Finished json = compare({misled, "--strategy", "astar,dijkstra", "--format", "json"});
  CHECK(json.status == 1);
  CHECK(contains(json.err, "2: dijkstra"));
  CHECK(contains(json.err, "5: astar"));
}

TEST_CASE("inexact strategies run when named, and are rated against the best known") {
  CHECK(all_of(compare({"digraph", detour, "--format", "json"}), "exact") == std::set<std::string>{"true"});
  const Finished all = compare({"digraph", detour, "--strategy", "all", "--encoding", "packed", "--format", "json"});
  CHECK(all.status == 0);
  CHECK(all_of(all, "exact") == std::set<std::string>{"false", "true"});
  for (const Json& run : all.json()) {
    CHECK(run["cost_ratio"].number() == run["value"].number() / 5);
    if (run["strategy"].text() == "greedy") CHECK(run["value"].text() == "10");
  }
  const std::vector<std::string> pair{"digraph", "--strategy", "greedy,dijkstra", "--encoding", "packed"};
  const auto with = [&](const char* format) {
    std::vector<std::string> arguments = pair;
    arguments.insert(arguments.end(), {"--format", format});
    return compare(arguments, detour).out;
  };
  CHECK(with("judge") == "5\n");
  CHECK(contains(with("csv"), ",false,2,"));
  CHECK(contains(with("text"), "2.000"));
  CHECK(contains(with("text"), "Use: --strategy dijkstra"));
}

TEST_CASE("the summary gives the mean ratio to the best known") {
  const std::string text = compare({"digraph", detour, "--strategy", "greedy,dijkstra", "--encoding", "packed",
                                    "--walks", "2", "--walk-length", "0"})
                               .out;
  CHECK(contains(text.substr(text.find("Summary of 2 instances")), "2.000"));
}

TEST_CASE("an inexact strategy disagrees only by beating a proof") {
  // The estimate is too high, so A* proves 5, and depth-first search happens on 2.
  const Finished beaten = compare({misled, "--strategy", "astar,dfs", "--format", "json"});
  CHECK(beaten.status == 1);
  CHECK(contains(beaten.err, "2: dfs"));
  CHECK(compare({misled, "--strategy", "greedy,dfs"}).status == 0);
}

TEST_CASE("an inexact strategy's false proof or bound is a disagreement too") {
  const Folder folder;
  const std::string liar = folder.write("liar.cpp", R"(#include <wend/strategy.hpp>
struct Liar {
  static constexpr wend::About about{.name = "liar"};
  int bound = 0;
  void parameters(wend::Parameters& list) { list.add("bound", bound, ""); }
  void operator()(auto& run) const {
    auto way = run.starts();
    while (!run.is_goal(way.back())) way.push_back(run.children(way.back()).front().state);
    run.offer(way);
    run.prove_bound(bound);
  }
};
WEND_STRATEGY(Liar);)");
  // Its way costs 10, and the best 5.
  for (const auto& [bound, status] : std::map<std::string, int>{{"5", 0}, {"6", 1}, {"10", 1}})
    CHECK(compare({"digraph", detour, "--strategy", "dijkstra," + liar + ":bound=" + bound, "--encoding", "packed"})
              .status == status);
}

TEST_CASE("a proof of no solution is held against search") {
  const Finished lied = compare({unruly, "lie"});
  CHECK(lied.status == 1);
  CHECK(contains(lied.out, "no solution: the puzzle's own proof"));
  const Finished honest = compare({"sliding-tiles", "[[1,2,3],[5,4,0]]", "--strategy", "bfs", "--format", "json"});
  CHECK(honest.status == 0);
  for (const Json& run : honest.json()) CHECK(run["stats"]["expanded"].number() == 360);
}

TEST_CASE("an encoding that merges states is an error in its own row") {
  CHECK(contains(spoiled_run("merge", "--timeout", "60s")["error"].text(), "share a key"));
  CHECK(compare({unruly, "none"}).status == 0);
}

TEST_CASE("a strategy that meets a cycle does not apply") {
  const Finished finished = compare({"game-graph", "start R\nmax R A -5\nmin A R 5"});
  CHECK(finished.status == 0);
  CHECK(
      contains(finished.out.substr(finished.out.find("Does not apply")), "alphabeta: a position of this game repeats"));
}

TEST_CASE("a run that crashes, throws, quits, hangs or leaks is a row, and the rest go on") {
  CHECK(spoiled_run("crash", "--timeout", "60s")["status"].text() == "crashed");
  CHECK(spoiled_run("quit", "--timeout", "60s")["status"].text() == "crashed");
  CHECK(spoiled_run("throw", "--timeout", "60s")["error"].text() == "=1+1, \"quoted\"");
  CHECK(spoiled_run("hang", "--timeout", "1s")["limit"].text() == "time");
  CHECK(spoiled_run("leak", "--max-memory", "32M")["limit"].text() == "memory");
  CHECK(compare({unruly, "collapse"}).status == 2);
}

TEST_CASE("what a puzzle prints stays out of the results") {
  const Finished finished = compare({unruly, "chatter", "--format", "judge"});
  CHECK(finished.out == "3\n");
  CHECK(contains(finished.err, "noise"));
}

TEST_CASE("a limit is a row and not a failure") {
  const Finished finished = compare({"sliding-tiles", "8 6 7 2 5 4 3 0 1", "--strategy", "bfs,astar", "--encoding",
                                     "packed", "--heuristic", "manhattan", "--max-states", "100k", "--format", "json"});
  CHECK(finished.status == 0);
  const std::vector<Json> runs = finished.json();
  REQUIRE(runs.size() == 2);
  CHECK(runs[0]["value"].text() == "31");
  CHECK(runs[1]["limit"].text() == "states");
  CHECK(runs[1]["ratio"].text() == "null");
}

TEST_CASE("peak memory is the operating system's figure, for each run alone") {
  wend_cli({"list", unruly});  // So that the compiler's memory is not counted below.
  const double alone =
      1024.0 * static_cast<double>(wend_cli({"solve", unruly, "hoard", "--encoding", "=own<b>"}).peak_kilobytes);
  const std::vector<Json> runs = compare({unruly, "hoard", "--strategy", "bfs", "--format", "json"}).json();
  REQUIRE(runs.size() == 3);
  for (const Json& run : runs) {
    if (run["encoding"].text() == "=own<b>")
      CHECK(run["resident_bytes"].number() == doctest::Approx(alone).epsilon(0.15));
    else
      CHECK(run["resident_bytes"].number() < alone / 2);
  }
}

TEST_CASE("on one thread runs are ranked by the processor's time, and on several by the clock's") {
  for (const char* threads : {"1", "2"}) {
    const Finished finished = compare({unruly, "doze", "--strategy", "bfs", "--format", "json", "--threads", threads});
    REQUIRE(finished.json().size() == 3);
    for (const Json& run : finished.json()) {
      CHECK(run["search_seconds"].text() == run[threads[0] == '1' ? "cpu_seconds" : "wall_seconds"].text());
      CHECK(run["stats"]["cpu_seconds"].number() > 0);
      if (run["encoding"].text() == "=own<b>") CHECK(run["cpu_seconds"].number() < run["wall_seconds"].number() / 2);
    }
  }
}

TEST_CASE("many instances get a summary, and a bad one does not stop the rest") {
  const Finished finished = compare({"sliding-tiles", "--strategy", "bfs,idastar", "--encoding", "packed",
                                     "--heuristic", "manhattan", "--max-states", "100k"},
                                    "1 2 3 4 5 6 7 0 8\n1 1 3 4 5 6 7 0 8\n8 6 7 2 5 4 3 0 1\n");
  CHECK(finished.status == 2);
  const std::string summary = finished.out.substr(finished.out.find("Summary of 2 instances"));
  CHECK(summary.find("idastar") < summary.find("2/2"));
  CHECK(summary.find("2/2") < summary.find("bfs"));
  CHECK(contains(summary.substr(summary.find("bfs")), "1/2"));
}

TEST_CASE("in CSV a formula stays text and a negative number stays a number") {
  const Finished hostile = compare({unruly, "throw", "--strategy", "bfs", "--format", "csv"});
  REQUIRE(hostile.lines().size() == 4);
  CHECK(contains(hostile.lines()[3], ",bfs,'=own<b>,"));
  CHECK(contains(hostile.lines()[3], R"(,"'=1+1, ""quoted""",)"));
  const auto lines = compare({"game-graph", "start R\nmin R -2 3", "--format", "csv"}).lines();
  REQUIRE(lines.size() > 1);
  CHECK(contains(lines[1], ",solved,,-2,true,"));
  CHECK(std::count(lines[1].begin(), lines[1].end(), ',') == std::count(lines[0].begin(), lines[0].end(), ','));
}

TEST_CASE("Ctrl-C prints what is known") {
  Process process({WEND_PROGRAM, "compare", "sliding-tiles", "--strategy", "idastar", "--heuristic", "none",
                   "--timeout", "10m", "--format", "json"},
                  "1 2 3 4 5 6 7 0 8\n" + std::string(hard_board) + "\n");
  while (process.out().empty()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  process.signal(SIGINT);
  const Finished finished = process.wait();
  CHECK(finished.status == 130);
  const std::vector<Json> runs = finished.json();
  CHECK(runs.at(0)["value"].text() == "1");
  // The signal may come before the second search begins.
  if (runs.size() > 1) CHECK(runs[1]["limit"].text() == "interrupt");
}
