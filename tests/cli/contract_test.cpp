// What scripts may rely on: formats, order, limits and exit statuses.

#include <algorithm>
#include <array>
#include <csignal>
#include <thread>

#include "support/process.hpp"

using namespace wend::test;
using Lines = std::vector<std::string>;

namespace {

constexpr const char* far_board = "[[14,13,15,7],[11,12,9,5],[6,0,2,1],[4,8,3,10]]";

Finished in_shell(const std::string& script) { return Process({"bash", "-c", script, WEND_PROGRAM}).wait(); }

}  // namespace

TEST_CASE("a result in JSON has every promised member") {
  const Json result =
      wend_cli({"solve", "sliding-tiles", "[[1,2,3],[4,0,5]]", "--strategy", "bfs", "--format", "json"}).json().at(0);
  CHECK(join({result["puzzle"].text(), result["strategy"].text(), result["encoding"].text(), result["status"].text(),
              result["value"].text(), result["optimal"].text(), result["moves"].text()}) ==
        R"(sliding-tiles bfs ranked solved 1 true ["5"])");
  const Json stats = result["stats"];
  CHECK(join({stats["expanded"].text(), stats["generated"].text(), stats["stored"].text()}) == "1 3 4");
  CHECK((stats["peak_bytes"].number() > 0 && stats["seconds"].number() > 0));
}

TEST_CASE("a bad instance is reported, the others are answered, and the worst status wins") {
  const Finished mixed =
      wend_cli({"count", "n-queens", "--format", "judge", "--max-states", "100000"}, "4\n99\n3\n14\n");
  CHECK(mixed.lines() == Lines{"2", "invalid", "0", "limit"});
  CHECK(mixed.status == 2);
  CHECK(contains(mixed.err, ":2:1:"));
  CHECK(wend_cli({"count", "n-queens", "--max-states", "100000"}, "4\n14\n").status == 3);
  CHECK(wend_cli({"solve", "n-queens", "3"}).status == 0);
  CHECK(wend_cli({"solve", "n-queens"}, "").status == 2);
}

TEST_CASE("results keep their order on any number of threads") {
  std::string input;
  for (int i = 0; i < 3000; ++i) input += i % 500 == 499 ? "x\n" : std::to_string(i * 7 % 11) + "\n";
  const Finished alone = wend_cli({"count", "n-queens", "--format", "judge", "--threads", "1"}, input);
  REQUIRE(alone.lines().size() == 3000);
  for (const char* threads : {"2", "6"})
    CHECK((wend_cli({"count", "n-queens", "--format", "judge", "--threads", threads}, input).out == alone.out));
}

TEST_CASE("IDA* finds the same length on any number of threads") {
  for (const char* threads : {"1", "2", "6"}) {
    const std::string board = "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15";
    CHECK(wend_cli({"solve", "sliding-tiles", board, "--option", "goal=blank-first", "--heuristic", "manhattan",
                    "--threads", threads, "--format", "judge"})
              .out == "45\n");
  }
}

TEST_CASE("each limit is named, with what was learned") {
  const std::vector<std::array<std::string, 3>> limits{
      {"--max-states", "1000", "states"}, {"--timeout", "20ms", "time"}, {"--max-memory", "2M", "memory"}};
  for (const auto& [option, amount, limit] : limits) {
    const Finished run = wend_cli({"explore", "sliding-tiles", far_board, option, amount, "--format", "json"});
    const Json result = run.json().at(0);
    CHECK(run.status == 3);
    CHECK(join({result["status"].text(), result["limit"].text(), result["value"].text()}) ==
          join({"limit", limit, "null"}));
    CHECK(result["layers"].items().at(1).text() == "4");
  }
}

TEST_CASE("anytime gives the best so far at a limit, and it replays") {
  const std::string board = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3";
  const Lines puzzle{"sliding-tiles", board, "--option", "goal=blank-first"};
  const Json result = wend_cli({"solve", puzzle[0], board, puzzle[2], puzzle[3], "--strategy", "anytime", "--heuristic",
                                "manhattan", "--max-states", "300000", "--format", "json"})
                          .json()
                          .at(0);
  CHECK(join({result["status"].text(), result["optimal"].text()}) == "limit false");
  CHECK((result["bound"].number() <= 57 && result["value"].number() >= 57));
  CHECK(wend_cli({"verify", puzzle[0], board, puzzle[2], puzzle[3], "--moves", join(result["moves"].texts())}).status ==
        0);
}

TEST_CASE("an interrupt prints what is known and exits with 130") {
  Process process({WEND_PROGRAM, "explore", "sliding-tiles", "--format", "json", "--threads", "1"},
                  std::string("[[1,0]]\n") + far_board + "\n");
  while (process.out().empty()) std::this_thread::yield();
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  process.signal(SIGINT);
  const Finished run = process.wait();
  CHECK(run.status == 130);
  CHECK(run.json().at(1)["limit"].text() == "interrupt");
}

TEST_CASE("verify fails on a move that is not legal, and on stopping short") {
  const auto verify = [](const char* moves) { return wend_cli({"verify", "n-queens", "4", "--moves", moves}); };
  CHECK(verify("2 4 1 3").status == 0);
  CHECK(verify("2 4 1").status == 1);
  CHECK(verify("2 3").status == 1);
  CHECK(contains(verify("2 3").err, "move 2, '3', is not legal"));
}

TEST_CASE("--show draws the start and each step") {
  const Json result =
      wend_cli({"solve", "sliding-tiles", "[[4,1,2],[5,0,3]]", "--show", "--format", "json"}).json().at(0);
  CHECK(result["steps"].items().size() == 6);
}

TEST_CASE("--each-move values every legal move") {
  const Json result = wend_cli({"solve", "game-graph", "--each-move", "--format", "json"},
                               "start R\nmax R A B 2\nmin A 5 7\nmin B 5 1\n")
                          .json()
                          .at(0);
  Lines values;
  for (const Json& move : result["each_move"].items())
    values.push_back(move["move"].text() + "=" + move["value"].text());
  CHECK(values == Lines{"A=5", "B=1", "2=2"});
}

TEST_CASE("a person can play, mistype and be answered with best play") {
  const Folder folder;
  const Finished game = wend_cli(
      {"play", "game-graph", folder.write("game.txt", "start R\nmax R A B\nmin A 5 7\nmin B 5 1\n")}, "Z\nhint\nB\n");
  CHECK(game.status == 0);
  for (const char* line : {"'Z' is not a legal move", "try A", "wend plays 1", "with value 1"})
    CHECK(contains(game.out, line));
}

TEST_CASE("a mistyped word suggests the nearest") {
  for (const auto& [arguments, suggestion] : std::vector<std::pair<Lines, std::string>>{
           {{"sovle"}, "solve"},
           {{"solve", "n-queen", "4"}, "n-queens"},
           {{"solve", "n-queens", "4", "--thread", "2"}, "--threads"},
           {{"solve", "n-queens", "4", "--strategy", "backtrak"}, "backtrack"},
           {{"solve", "sliding-tiles", "123450", "--option", "gaol=x"}, "goal"}}) {
    const Finished run = wend_cli(arguments);
    CHECK(run.status == 2);
    CHECK_MESSAGE(contains(run.err, "did you mean " + suggestion), run.err);
  }
  for (const char* option : {"--threads", "--max-memory", "--timeout", "--max-states", "--format"})
    CHECK(contains(wend_cli({"solve", "n-queens", "4", option, "lots"}).err, option));
}

TEST_CASE("each command has help with an example") {
  CHECK(wend_cli({"--version"}).out.starts_with("wend 1."));
  for (const std::string command : {"list", "solve", "count", "explore", "verify", "compare", "encodings", "check",
                                    "graph", "trace", "play", "new"}) {
    const Finished help = wend_cli({command, "--help"});
    CHECK_MESSAGE((help.status == 0 && contains(help.out, "  wend " + command)), command);
  }
}

TEST_CASE("a closed pipe ends quietly, and a failed write is an error") {
  const Finished piped = in_shell(R"("$0" solve n-queens 20 --all | head -1)");
  CHECK((piped.lines().size() == 1 && piped.err.empty()));
  const Finished full = in_shell(R"("$0" solve n-queens 4 > /dev/full)");
  CHECK((full.status == 2 && contains(full.err, "cannot write")));
}
