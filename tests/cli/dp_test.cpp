// Dynamic programs from the command line: counting, and what `check` says of them.

#include "support/workshop.hpp"

using namespace wend::test;

namespace {

/// Climbs to `top` by one or two stairs, each of which pays its number. The flaws are chosen by the input.
constexpr const char* stairs = R"(#include <wend/plugin.hpp>
struct Stairs {
  int top, slack, way_down;
  using State = int;
  using Cost = int;
  static constexpr bool maximize = true;
  State start() const { return 0; }
  bool is_goal(State s) const { return s == top; }
  void successors(State s, auto emit) const {
    if (s + 1 <= top) emit("one", s + 1, s + 1, wend::times(2));
    if (s + 2 <= top) emit("two", s + 2, s + 2);
    if (s == way_down) emit("down", s - 1, 0);
  }
  int bound(State s) const { return (top - s) * (top + s + 1) / 2 + slack; }
};
WEND_PLUGIN(Stairs, "stairs", "Climb");
)";

}  // namespace

TEST_CASE("count says which paths it counted, and counts all or modulo a number") {
  const std::string graph = "start S; goal G; edge S G 3; edge S A 1; edge A G 2; edge A B 1; edge B G 7";
  CHECK(contains(wend_cli({"count", "digraph", graph}).out, "count: 2\ncounted: the paths with the least total, 3;"));
  CHECK(contains(wend_cli({"count", "digraph", graph, "--every-path"}).out, "count: 3\ncounted: every path"));
  CHECK(contains(wend_cli({"count", "digraph", graph, "--every-path", "--modulus", "3"}).out,
                 "count: 0\ncounted modulo 3"));
  CHECK(wend_cli({"count", "n-queens", "8", "--modulus", "10", "--format", "judge"}).out == "2\n");
  CHECK(wend_cli({"count", "digraph", graph, "--modulus", "0"}).status == 2);

  const Finished endless = wend_cli({"count", "digraph", graph + "; edge A S 1", "--every-path"});
  CHECK(endless.status == 2);
  CHECK(contains(endless.out + endless.err, "endless"));
  CHECK(wend_cli({"count", "digraph", graph, "--every-path", "--strategy", "dijkstra"}).status == 2);
}

TEST_CASE("check passes a sound dynamic program, and finds a false bound and a cycle") {
  const Workshop shop;
  shop.write("stairs.cpp", stairs);
  CHECK(shop.judge({"solve", "stairs.cpp", "4 0 -1"}) == "10\n");
  CHECK(shop.judge({"count", "stairs.cpp", "4 0 -1"}).starts_with("16\nwend: counted only"));
  CHECK(shop.judge({"count", "stairs.cpp", "4 0 -1", "--every-path"}) == "29\n");
  CHECK(shop.wend({"verify", "stairs.cpp", "4 0 -1", "--moves", "two one one"}).status == 0);
  const Finished sound = shop.wend({"check", "stairs.cpp", "9 0 -1"});
  CHECK_MESSAGE(sound.status == 0, sound.out);
  CHECK(contains(shop.wend({"check", "stairs.cpp", "4 -1 -1"}).out,
                 "bound gives 9 at '0', but a way on from there totals 10"));
  CHECK(contains(shop.wend({"check", "stairs.cpp", "4 0 2"}).out, "no state may repeat"));
}

TEST_CASE("the advice at a memory limit names no strategy that cannot take the puzzle's negative costs") {
  const Workshop shop;
  const auto advice = [&](const std::string& claim) {
    shop.write("tolls.cpp", R"(#include <wend/plugin.hpp>
struct Tolls {
  int end;
  using State = int;
  using Cost = int;
  )" + claim + R"(
  State start() const { return 0; }
  bool is_goal(State s) const { return s == end; }
  void successors(State s, auto emit) const {
    for (int step : {1, 2}) if (s + step <= end) emit(step, s + step, 1 + step);
  }
  int heuristic(State) const { return 0; }
};
WEND_PLUGIN(Tolls, "tolls", "");
)");
    const std::string said = shop.judge({"solve", "tolls.cpp", "100000000", "--max-memory", "1M"});
    CHECK(contains(said, "try a larger --max-memory"));
    return said;
  };
  CHECK(contains(advice(""), "--strategy idastar"));
  CHECK(!contains(advice("static constexpr bool acyclic = true;"), "--strategy idastar"));
}

TEST_CASE("a player who has lost plays on for as long as possible") {
  const std::string game = "start R; max R Now Later; min Now -1; min Later C; max C D; min D -1";
  for (const char* const strategy : {"minimax", "minimax-plain", "retrograde"})
    CHECK(contains(wend_cli({"solve", "game-graph", game, "--strategy", strategy}).out, "moves: Later"));
}

TEST_CASE("a bare count says on standard error when it left out longer paths") {
  const std::string square = "start S; goal G; edge S A; edge S B; edge A G; edge B G";
  const Finished all = wend_cli({"count", "digraph", square, "--format", "judge"});
  CHECK(all.out == "2\n");
  CHECK(all.err.empty());
  const Finished some = wend_cli({"count", "digraph", square + "; edge A B", "--format", "judge"});
  CHECK(some.out == "2\n");
  CHECK(some.status == 0);
  CHECK(contains(some.err, "--every-path counts all"));
  CHECK(wend_cli({"count", "digraph", square + "; edge A B", "--every-path", "--format", "judge"}).err.empty());
}
