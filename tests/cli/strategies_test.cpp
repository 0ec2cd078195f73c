// Strategies as plugins, from `wend new` to a row in `compare`.

#include <algorithm>
#include <filesystem>

#include "support/workshop.hpp"

using namespace wend::test;

namespace {

const std::string board = "8 6 7 2 5 4 3 0 1";
const std::string mcts = WEND_SOURCE_DIR "/docs/examples/mcts.cpp";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  REQUIRE(contains(text, from));
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace

TEST_CASE("a new strategy works in solve, compare, check and list, as source and built") {
  Workshop shop;
  REQUIRE(shop.wend({"new", "hasty", "--kind", "strategy"}).status == 0);

  const Finished solved =
      shop.wend({"solve", "sliding-tiles", board, "--strategy", "hasty.cpp:weight=5", "--format", "json"});
  REQUIRE_MESSAGE(solved.status == 0, solved.err);
  const Json result = solved.json().at(0);
  CHECK(result["strategy"].text() == "hasty:weight=5");
  CHECK(result["status"].text() == "solved");
  CHECK(result["value"].number() > 31);
  CHECK(contains(solved.out, "\"optimal\":false"));
  CHECK(shop.judge({"solve", "sliding-tiles", board, "--strategy", "hasty.cpp:weight=1"}) == "31\n");

  const Finished compared = shop.wend({"compare", "sliding-tiles", "[[4,1,2],[5,0,3]]", "--strategy",
                                       "bfs,hasty.cpp,beam:width=2,beam:width=9", "--encoding", "packed", "--heuristic",
                                       "manhattan", "--format", "json"});
  CHECK(compared.status == 0);
  std::vector<std::string> rows;
  for (const Json& row : compared.json()) rows.push_back(row["strategy"].text());
  std::ranges::sort(rows);
  CHECK(join(rows) == "beam:width=2 beam:width=9 bfs hasty");

  CHECK(shop.wend({"check", "sliding-tiles", "[[4,1,2],[5,0,3]]", "--strategy", "hasty.cpp"}).status == 0);
  CHECK(contains(shop.wend({"list", "hasty.cpp"}).out, "hasty:weight=2"));
  CHECK(contains(shop.wend({"solve", "hasty.cpp", "1"}).err, "is a strategy, not a puzzle"));
  CHECK(contains(shop.wend({"solve", "n-queens", "4", "--strategy", "hasty.cpp"}).err, "there is no heuristic"));
  const Finished refused = shop.wend({"solve", "sliding-tiles", board, "--strategy", "hasty.cpp:weight=x"});
  CHECK(refused.status == 2);
  CHECK(contains(refused.err, "weight must be a number from 0 to 1000, not 'x'"));

  const Folder plugins;
  for (const auto& file : std::filesystem::recursive_directory_iterator(shop.path() + "/cache"))
    if (file.path().extension() == ".so") plugins.write("built.so", read_file(file.path()));
  CHECK(shop.judge({"solve", "sliding-tiles", board, "--strategy", plugins.path() + "/built.so:weight=1"}) == "31\n");
  shop.settings.push_back("WEND_PLUGIN_PATH=" + plugins.path());
  CHECK(shop.judge({"solve", "sliding-tiles", board, "--strategy", "hasty:weight=1"}) == "31\n");
  CHECK(shop.wend({"list"}).err.empty());
}

TEST_CASE("mm, rbfs and sma-star use only what a plugin has") {
  const Workshop shop;
  for (const auto& [file, type] :
       {std::pair{"mm", "MeetInTheMiddle"}, {"rbfs", "RecursiveBestFirst"}, {"sma_star", "SmaStar"}}) {
    std::string source = read_file(WEND_SOURCE_DIR "/framework/src/strategy/" + std::string(file) + ".cpp");
    source = replaced(source, "\"wend/run/strategy_value.hpp\"", "<wend/strategy.hpp>");
    source = source.substr(0, source.find("namespace wend::detail")) + "WEND_STRATEGY(" + type + ");\n";
    CHECK(!contains(source, "detail"));
    shop.write("copy.cpp", source);
    CHECK(shop.judge({"solve", "sliding-tiles", board, "--strategy", "copy.cpp", "--heuristic", "manhattan"}) ==
          "31\n");
  }
}

TEST_CASE("MM with no estimate expands nothing beyond the middle") {
  const auto solve = [](const char* heuristic) {
    return wend_cli({"solve", "sliding-tiles", board, "--strategy", "mm", "--heuristic", heuristic, "--format", "json"})
        .json()
        .at(0);
  };
  const Json blind = solve("none"), guided = solve("manhattan");
  const auto within_15 = [](const std::string& from) {
    const std::vector<Json> layers =
        wend_cli({"explore", "sliding-tiles", from, "--format", "json"}).json().at(0)["layers"].items();
    double states = 0;
    for (std::size_t depth = 0; depth <= 15; ++depth) states += layers[depth].number();
    return states;
  };
  CHECK(blind["value"].text() == "31");
  CHECK(blind["stats"]["counters"]["forward"].number() <= within_15(board));
  CHECK(blind["stats"]["counters"]["backward"].number() <= within_15("1 2 3 4 5 6 7 8 0"));
  for (const char* const side : {"forward", "backward"})
    CHECK(guided["stats"]["counters"][side].number() < blind["stats"]["counters"][side].number());
}

TEST_CASE("a strategy's counters reach every format") {
  const Folder folder;
  const std::string results = folder.path() + "/runs.jsonl";
  const auto out = [](const char* command, std::vector<std::string> more) {
    more.insert(more.begin(), {command, "sliding-tiles", board, "--strategy", "mm", "--heuristic", "manhattan",
                               "--encoding", "packed"});
    return wend_cli(more);
  };
  const std::string count = out("solve", {"--format", "json"}).json().at(0)["stats"]["counters"]["forward"].text();
  const std::string grouped = count.substr(0, count.size() - 3) + ',' + count.substr(count.size() - 3);
  CHECK(contains(out("solve", {}).out, "forward " + grouped));
  CHECK(contains(out("compare", {"--results", results}).out, "forward " + grouped));
  CHECK(contains(out("compare", {"--format", "csv"}).out, "forward=" + count));
  CHECK(contains(wend_cli({"report", results, "--format", "csv"}).out, ',' + count + '\n'));
  CHECK(contains(wend_cli({"report", results, "--format", "latex"}).out, "& " + grouped + " \\\\"));
  CHECK(
      contains(wend_cli({"report", results, "--format", "csv", "--report", "/dev/stdout"}).out, "forward " + grouped));
}

TEST_CASE("check refutes a false claim to be exact") {
  const Workshop shop;
  REQUIRE(shop.wend({"new", "boast", "--kind", "strategy"}).status == 0);
  shop.write("boast.cpp", replaced(read_file(shop.path() + "/boast.cpp"), ".exact = false", ".exact = true"));
  const std::string graph = "start S; goal G; edge S G 5; edge S A 1; edge A G 3; estimate A 3";
  const Finished checked = shop.wend({"check", "digraph", graph, "--strategy", "boast.cpp"});
  CHECK(checked.status == 1);
  CHECK(contains(checked.out, "boast"));
}

TEST_CASE("a strategy that claims a role takes it in the default, wherever it applies") {
  const Workshop shop;
  shop.write("mine.cpp", R"(#include <wend/strategy.hpp>
struct Mine {
  static constexpr wend::About about{.name = "mine", .exact = true, .role = wend::Role::uniform_cost};
  static const char* obstacle(const wend::Facts& puzzle) { return puzzle.equal_costs ? "bfs will do" : nullptr; }
  void operator()(auto& run) const {
    auto reached = run.reached();
    auto open = run.template queue<double>();
    for (auto node : reached.starts()) open.push(0, node);
    while (!open.empty() && !run.is_goal(open.top()))
      reached.relax(open.pop(), [&](auto child) { open.push(reached.cost(child), child); });
    if (!open.empty()) run.offer(reached.path_to(open.top()));
    run.prove_optimal();
  }
};
WEND_STRATEGY(Mine);)");
  shop.write("ring.cpp", R"(#include <wend/plugin.hpp>
struct Ring {
  int dear;
  using State = int;
  using Cost = unsigned;
  bool equal_costs() const { return dear == 1; }
  State start() const { return 0; }
  bool is_goal(State s) const { return s == 7; }
  void successors(State s, auto emit) const {
    emit("on", (s + 1) % 10, 1);
    emit("back", (s + 9) % 10, dear);
  }
};
WEND_PLUGIN(Ring, "ring", "");)");
  const auto solved = [&](const char* dear, const char* strategy) {
    return shop.wend({"solve", "ring.cpp", dear, "--strategy", strategy, "--format", "json"});
  };
  CHECK(contains(solved("2", "default+mine.cpp").out, "\"value\":6"));
  CHECK(contains(solved("2", "default+mine.cpp").out, "\"strategy\":\"mine\""));
  CHECK(contains(solved("1", "default+mine.cpp").out, "\"strategy\":\"bfs\""));
  CHECK(contains(solved("1", "mine.cpp").err, "bfs will do"));
  CHECK(contains(shop.wend({"solve", "connect-four", "1", "--strategy", "default+" + mcts}).err, "claims no role"));
}

TEST_CASE("Monte Carlo tree search finds a winning move, and repeats itself under one seed") {
  const Workshop shop;
  const auto line = [&](const std::string& seed) {
    // The first player has three in the first column.
    const Finished finished = shop.wend(
        {"solve", "connect-four", "121314", "--strategy", mcts + ":rounds=300:seed=" + seed, "--format", "json"});
    REQUIRE_MESSAGE(finished.status == 0, finished.err);
    return finished.out.substr(0, finished.out.find("\"stats\""));
  };
  CHECK(contains(line("1"), "\"moves\":[\"1\"]"));
  CHECK(line("7") == line("7"));

  const std::string game = "start R; min R A B; max A 1 4; max B -2 3";
  const Finished played = shop.wend({"play", "game-graph", game, "--strategy", mcts + ":rounds=200"}, "A\n");
  CHECK(played.status == 0);
  CHECK(contains(played.out, "wend plays 4"));
}

TEST_CASE("list shows the parameters of the strategies that apply") {
  CHECK(contains(wend_cli({"list", "sliding-tiles"}).out, "weighted-astar:weight=2"));
  CHECK(contains(wend_cli({"list", "beam"}).out, "beam:width="));
  CHECK(!contains(wend_cli({"list", "game-graph"}).out, "beam"));
}
