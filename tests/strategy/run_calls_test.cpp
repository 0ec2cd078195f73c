// What a run offers beyond one table of states: both directions, forgetting, features, heuristics by name, walks and
// counters.

#include <doctest/doctest.h>

#include <map>
#include <set>
#include <wend/search.hpp>

#include "problems/sliding_tiles.hpp"
#include "support/process.hpp"
#include "support/random_graph.hpp"
#include "support/scripted.hpp"

using namespace wend::test;

namespace {

/// Two counters that go up to 3, in either order and back again.
struct Counters {
  struct State {
    std::array<std::uint8_t, 2> counts;
    std::uint8_t lamps;
  };
  using Move = int;  // 1 or 2, or their negatives.

  State start() const { return {{0, 0}, 0b101}; }
  bool is_goal(State s) const { return heuristic(s) == 0; }
  void moves(State s, auto emit) const {
    for (const int which : {1, 2}) {
      if (s.counts[which - 1] < 3) emit(which);
      if (s.counts[which - 1] > 0) emit(-which);
    }
  }
  State apply(State s, Move move) const {
    s.counts[std::abs(move) - 1] += move > 0 ? 1 : -1;
    return s;
  }
  bool undoes(Move later, Move earlier) const { return later == -earlier; }
  bool moves_commute(Move a, Move b) const { return std::abs(a) != std::abs(b); }
  int heuristic(State s) const { return 6 - s.counts[0] - s.counts[1]; }
  int first_only(State s) const { return 3 - s.counts[0]; }
  int doubled(State s) const { return 2 * heuristic(s); }
  static auto heuristics() {
    return std::array{wend::Heuristic{"first", &Counters::first_only},
                      wend::Heuristic{"doubled", &Counters::doubled, wend::as_guess}};
  }
  auto fields() const { return wend::fields(wend::array(&State::counts, 2, 0, 3), wend::bits(&State::lamps, 3)); }
};

template <class F>
struct Guided : Scripted<F> {
  static constexpr wend::About about{.name = "guided", .needs = wend::Needs::heuristic};
};

template <class F>
Guided<F> guided(F script) {
  return {{script}};
}

int paths_below(auto& walk, int depth) {
  if (depth == 0) return 1;
  int paths = 0;
  for (const wend::Move move : walk.moves()) {
    walk.make(move);
    paths += paths_below(walk, depth - 1);
    walk.undo();
  }
  return paths;
}

/// Expands until no cost falls.
void exhaust(auto& reached) {
  std::vector<wend::Node> open(reached.starts().begin(), reached.starts().end());
  for (std::size_t next = 0; next < open.size(); ++next)
    reached.relax(open[next], [&](wend::Node child) { open.push_back(child); });
}

}  // namespace

TEST_CASE("a table that goes backward has each state's cost to a goal, and meets one that goes forward") {
  std::mt19937 random(3);
  for (int round = 0; round < 200; ++round) {
    CAPTURE(round);
    const auto graph = random_graph<int>(random, 9, 0, 6, 1);
    const auto result = wend::solve(
        graph, scripted_both_ways([&](auto& run) {
          auto forward = run.reached();
          auto backward = run.reached(wend::Direction::backward);
          exhaust(forward);
          exhaust(backward);
          std::map<int, std::int64_t> found, expected;
          backward.for_each([&](wend::Node node) { found[run.own_state(backward.state(node))] = backward.cost(node); });
          auto from_here = graph;
          for (int node = 0; node < graph.nodes; ++node) {
            from_here.firsts = {node};
            if (const auto cost = bellman_ford(from_here)) expected[node] = *cost;
          }
          CHECK(found == expected);
          for (const wend::Node start : forward.starts())
            if (const auto met = backward.find(forward, start))
              run.offer(forward.path_to(start), backward.path_to(*met));
          run.prove_optimal();
        }));
    CHECK(result.value == bellman_ford(graph));
  }
}

TEST_CASE("goals and predecessors are those of the graph") {
  const Graph<int> graph{.nodes = 4, .edges = {{0, 1, 1}, {1, 3, 5}, {2, 3, 7}}, .firsts = {0}, .lasts = {3}};
  std::vector<std::pair<int, std::int64_t>> parents;
  wend::solve(graph, scripted_both_ways([&](auto& run) {
                for (const auto& goal : run.goals())
                  for (const auto& [parent, cost] : run.predecessors(goal))
                    parents.emplace_back(run.own_state(parent), cost);
              }));
  CHECK(parents == decltype(parents){{1, 5}, {2, 7}});
  CHECK(contains(error_of([&] { wend::solve(graph, Scripted{[](auto& run) { run.goals(); }}); }), "searches_backward"));
  CHECK(contains(error_of([] { wend::solve(Counters(), scripted_both_ways([](auto&) {})); }), "goals"));
}

TEST_CASE("a table that forgets at random agrees with a set, and its paths stay whole") {
  std::mt19937 random(4);
  for (int round = 0; round < 200; ++round) {
    CAPTURE(round);
    auto graph = random_graph<int>(random, 30, 1, 5, 1);
    const auto script = [&](auto& run) {
      auto reached = run.reached();
      std::set<int> model(graph.firsts.begin(), graph.firsts.end());
      for (int step = 0; step < 200 && !model.empty(); ++step) {
        std::vector<wend::Node> nodes;
        std::set<int> stored;
        reached.for_each([&](wend::Node node) {
          nodes.push_back(node);
          stored.insert(run.own_state(reached.state(node)));
        });
        REQUIRE(stored == model);
        REQUIRE(reached.size() == model.size());
        const wend::Node node = nodes[random() % nodes.size()];
        const auto state = reached.state(node);
        if (reached.is_goal(node)) {
          run.offer(reached.path_to(node));
          CHECK(*run.best() <= reached.cost(node));
        } else if (random() % 3 != 0) {
          reached.expand(node, [&](wend::Node child, bool is_new) {
            CHECK(model.insert(run.own_state(reached.state(child))).second == is_new);
          });
          continue;
        }
        reached.forget(node);
        model.erase(run.own_state(state));
        CHECK(!reached.find(state));
      }
    };
    wend::solve(graph, Scripted{script}, {.encoding = std::array{"text", "packed", "ranked"}[round % 3]});
  }
}

TEST_CASE("what is forgotten or erased gives its memory back") {
  const auto line = wend::make_problem(
      0L,
      [](long n, auto emit) {
        for (const long k : {1L, 1'000'000'000L}) emit(k, n + k);
      },
      [](long) { return false; });
  const auto script = [](auto& run) {
    auto table = run.template table<int>();
    auto state = run.starts()[0];
    for (int step = 0; step < 100'000; ++step) {
      const auto next = run.children(state)[0].state;
      table[next] = step;
      CHECK_EQ(table.erase(std::exchange(state, next)), step != 0);
    }
    int visits = 0;
    table.for_each([&](const auto& kept, int value) { visits += kept == state && value == 99'999 ? 1 : 100; });
    CHECK(visits == 1);
    auto reached = run.reached();
    for (int step = 0; step < 100'000; ++step)
      reached.expand(reached.starts()[0], [&](wend::Node child, bool) { reached.forget(child); });
    CHECK(reached.size() == 1);
  };
  CHECK(wend::solve(line, Scripted{script}, {.max_memory = 200'000}).limit == wend::Limit::strategy);
}

TEST_CASE("features are the fields, element by element and bit by bit, under any encoding") {
  for (const char* const encoding : {"text", "packed", "ranked"}) {
    std::vector<std::pair<std::uint64_t, std::uint64_t>> features;
    wend::solve(Counters(), Scripted{[&](auto& run) {
                  for (const wend::Feature& feature : run.features(run.children(run.starts()[0])[1].state))
                    features.emplace_back(feature.value, feature.size);
                }},
                {.encoding = encoding});
    CHECK(features == decltype(features){{0, 4}, {1, 4}, {1, 2}, {0, 2}, {1, 2}});
  }
}

TEST_CASE("each heuristic can be had by its name, beside the run's own") {
  wend::solve(Counters(), guided([](auto& run) {
                const auto start = run.starts()[0];
                CHECK(run.estimate(start) == 6);
                CHECK(run.heuristic("first")(start) == 3);
                CHECK(run.heuristic("doubled")(start) == 12);
                CHECK(run.heuristic("doubled").is_guess());
                CHECK(run.heuristic("none")(start) == 0);
              }),
              {.heuristic = "own"});
  CHECK(
      contains(error_of([] { wend::solve(Counters(), guided([](auto& run) { run.heuristic("frist"); })); }), "frist"));

  const wend::problems::PatternedTiles<16> tiles(3, 3, {8, 6, 7, 2, 5, 4, 3, 0, 1});
  const auto result = wend::solve(tiles, guided([](auto& run) {
                                    const auto start = run.starts()[0];
                                    CHECK(run.estimate(start) == 21);
                                    CHECK(run.heuristic("pdb")(start) > 21);
                                    CHECK(run.heuristic("pdb")(start) <= 31);
                                  }),
                                  {.heuristic = "manhattan"});
  CHECK(!result.tables.empty());
}

TEST_CASE("a walk leaves out needless moves unless it is told not to") {
  wend::solve(Counters(), Scripted{[](auto& run) {
                auto pruned = run.walk();
                auto whole = run.walk(wend::Pruning::none);
                // The first move is to the start. Then 1 1, 2 2 and one order of 1 2; or both orders, and two ways
                // back.
                CHECK(paths_below(pruned, 3) == 3);
                CHECK(paths_below(whole, 3) == 6);
              }});
}

TEST_CASE("a random walk always knows its state, cost, estimate and repeats") {
  const wend::problems::PatternedTiles<16> tiles(2, 3, {4, 1, 2, 5, 0, 3});
  for (const char* const heuristic : {"manhattan", "pdb", "pdb+manhattan", "none"}) {
    CAPTURE(heuristic);
    std::mt19937 random(6);
    const auto script = [&](auto& run) {
      auto walk = run.walk(wend::Pruning::none);
      walk.make(walk.moves()[0]);
      auto path = run.starts();
      for (int step = 0; step < 3000; ++step) {
        if (path.size() > 1 && (walk.is_goal() || random() % 2 == 0)) {
          walk.undo();
          path.pop_back();
        } else {
          const auto children = run.children(path.back());
          const wend::Moves moves = walk.moves();
          REQUIRE(moves.size() == children.size());
          const std::size_t chosen = random() % moves.size();
          CHECK(walk.estimate(moves[chosen]) == run.estimate(children[chosen].state));
          walk.make(moves[chosen]);
          path.push_back(children[chosen].state);
        }
        CHECK(walk.cost() == std::ssize(path) - 1);
        CHECK(walk.is_goal() == run.is_goal(path.back()));
        if (random() % 3 == 0) CHECK(walk.state() == path.back());
        if (random() % 3 == 0) CHECK(walk.repeats() == (std::ranges::count(path, path.back()) > 1));
      }
    };
    wend::solve(tiles, guided(script), {.heuristic = heuristic});
  }
}

TEST_CASE("misuse is an error that names it") {
  const auto refusal = [](auto script) { return error_of([&] { wend::solve(Counters(), Scripted{script}); }); };
  CHECK(contains(refusal([](auto& run) { run.walk().undo(); }), "before it has made one"));
  CHECK(contains(refusal([](auto& run) {
                   auto walk = run.walk();
                   const wend::Move first = walk.moves()[0];
                   walk.make(first);
                   walk.make(first);
                 }),
                 "not among the moves()"));
  CHECK(contains(refusal([](auto& run) {
                   auto one = run.reached();
                   auto other = run.reached();
                   run.is_goal(one.starts()[0]);
                 }),
                 "several tables"));
  CHECK(contains(refusal([](auto& run) {
                   auto reached = run.reached();
                   const wend::Node start = reached.starts()[0];
                   reached.forget(start);
                   reached.relax(start, [](wend::Node) {});
                 }),
                 "has forgotten"));
}

TEST_CASE("counters are in the result, even at a limit") {
  const auto script = [](auto& run) {
    for (std::uint64_t& rounds = run.counter("rounds");; ++rounds) run.children(run.starts()[0]);
  };
  const auto result = wend::solve(Counters(), Scripted{script}, {.max_states = 100});
  CHECK(result.limit == wend::Limit::states);
  CHECK(result.counters.at("rounds") == 50);
}

TEST_CASE("SMA* with few nodes is right or stops at a limit, and is right whenever every path fits") {
  std::mt19937 random(7);
  int forgetful = 0;
  for (int round = 0; round < 1500; ++round) {
    CAPTURE(round);
    auto graph = random_graph<int>(random, 14, 0, 6, 1);
    add_estimates(graph, random);
    const int nodes = pick(random, 1, graph.nodes + 2);
    const auto result = wend::solve(graph, {.strategy = "sma-star:nodes=" + std::to_string(nodes)});
    const std::optional<int> truth = bellman_ford(graph);
    if (nodes >= graph.nodes) CHECK(result.status != wend::Status::limit);
    if (result.status != wend::Status::limit) CHECK(result.value == truth);
    if (result.bound && truth) CHECK(*result.bound <= *truth);
    if (result.optimal && result.counters.at("forgotten") != 0) ++forgetful;
  }
  CHECK(forgetful > 20);
}

TEST_CASE("SMA* solves in memory where A* does not") {
  const wend::problems::PatternedTiles<16> tiles(3, 3, {8, 6, 7, 2, 5, 4, 3, 0, 1});
  const auto by = [&](const char* strategy) {
    return wend::solve(tiles,
                       {.strategy = strategy, .encoding = "bytes", .heuristic = "manhattan", .max_memory = 200'000});
  };
  CHECK(by("astar").limit == wend::Limit::memory);
  CHECK(by("sma-star").value == 31);
}

TEST_CASE("A* breaks ties as it is told") {
  // Four ways of cost 4, whose middle states have the estimates 2, 3, 1 and 2.
  const Graph<int> graph{
      .nodes = 6,
      .edges = {{0, 1, 2}, {0, 2, 1}, {0, 3, 3}, {0, 4, 2}, {1, 5, 2}, {2, 5, 3}, {3, 5, 1}, {4, 5, 2}},
      .firsts = {0},
      .lasts = {5},
      .estimates = {4, 2, 3, 1, 2, 0}};
  const std::map<std::string, std::size_t> first_edges{{"fifo", 0}, {"high-h", 1}, {"low-h", 2}, {"lifo", 3}};
  for (const auto& [ties, edge] : first_edges) {
    CAPTURE(ties);
    CHECK(wend::solve(graph, {.strategy = "astar:ties=" + ties}).moves.at(0) == edge);
  }
  CHECK(contains(error_of([&] { wend::solve(graph, {.strategy = "astar:ties=deep"}); }), "low-h"));
}
