#include <doctest/doctest.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <set>
#include <wend/search.hpp>

#include "support/random_graph.hpp"

using wend::Status;
using wend::test::Graph;
using wend::test::pick;
using wend::test::random_graph;

namespace {

/// Each node's distance to a goal, by Boost.Graph.
template <class Cost>
std::vector<Cost> true_distances(const Graph<Cost>& graph) {
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                        boost::property<boost::edge_weight_t, Cost>>
      reversed(graph.nodes + 1);
  for (const auto& edge : graph.edges) add_edge(edge.to, edge.from, edge.cost, reversed);
  for (const int goal : graph.lasts) add_edge(graph.nodes, goal, Cost{0}, reversed);
  std::vector<Cost> distances(graph.nodes + 1);
  dijkstra_shortest_paths(reversed, graph.nodes, boost::distance_map(distances.data()));
  return distances;
}

template <class Cost>
Cost replayed_cost(const Graph<Cost>& graph, const wend::Solution<Graph<Cost>>& solution) {
  int node = solution.states.at(0);
  REQUIRE(std::count(graph.firsts.begin(), graph.firsts.end(), node) == 1);
  Cost total = 0;
  for (const std::size_t move : solution.moves) {
    REQUIRE(graph.edges.at(move).from == node);
    node = graph.edges[move].to, total += graph.edges[move].cost;
  }
  REQUIRE(graph.is_goal(node));
  return total;
}

bool equal(std::int64_t a, std::int64_t b) { return a == b; }
bool equal(double a, double b) { return a == doctest::Approx(b).epsilon(1e-9); }

template <class Cost>
void agree_with_boost(int least, int most, Cost unit) {
  for (unsigned seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    Graph<Cost> graph = random_graph(random, 14, least, most, unit);
    const std::vector<Cost> distances = true_distances(graph);
    Cost best = wend::dead_end<Cost>;
    for (const int start : graph.firsts) best = std::min(best, distances[start]);
    // Admissible, and seldom consistent.
    for (int node = 0; node < graph.nodes; ++node) {
      const bool is_dead = distances[node] == wend::dead_end<Cost>;
      graph.estimates.push_back(pick(random, 0, 1) == 0 ? 0
                                : is_dead               ? distances[node]
                                                        : distances[node] / pick(random, 1, 2));
    }
    for (const std::string strategy : {"", "bfs", "dijkstra", "astar", "idastar", "bidirectional", "anytime"}) {
      if (strategy == "bfs" && !graph.equal_costs()) continue;
      for (const char* encoding : {"text", "bytes", "packed", "ranked"}) {
        CAPTURE(strategy);
        const auto result = wend::solve(graph, {.strategy = strategy, .encoding = encoding});
        REQUIRE(result.status == (best == wend::dead_end<Cost> ? Status::unsolvable : Status::solved));
        if (!result.solved()) continue;
        CHECK(result.optimal);
        CHECK(equal(result.value.value_or(-1), best));
        CHECK(equal(replayed_cost(graph, result), best));
      }
    }
  }
}

using Whole = Graph<std::int64_t>;
using Path = std::pair<int, std::vector<std::size_t>>;

void walk_every_path(const Whole& graph, Path& path, std::set<int> visited, int node, std::int64_t cost,
                     std::map<std::int64_t, std::set<Path>>& by_cost) {
  if (!visited.insert(node).second) return;
  if (graph.is_goal(node)) return void(by_cost[cost].insert(path));
  graph.successors(node, [&](std::size_t edge, int next, std::int64_t step) {
    path.second.push_back(edge);
    walk_every_path(graph, path, visited, next, cost + step, by_cost);
    path.second.pop_back();
  });
}

/// A square of cells with moves right and down.
struct Lattice {
  int side;
  struct State {
    int x, y;
  };
  State start() const { return {0, 0}; }
  bool is_goal(State s) const { return heuristic(s) == 0; }
  void successors(State s, auto emit) const {
    if (s.x + 1 < side) emit('R', {s.x + 1, s.y});
    if (s.y + 1 < side) emit('D', {s.x, s.y + 1});
  }
  int heuristic(State s) const { return 2 * (side - 1) - s.x - s.y; }
};

struct Chain {
  int length;
  using State = int;
  int start() const { return 0; }
  std::array<int, 1> goals() const { return {length}; }
  bool is_goal(int s) const { return s == length; }
  void successors(int s, auto emit) const { emit('+', s + 1); }
  void predecessors(int s, auto emit) const { emit(s - 1); }
  int heuristic(int s) const { return length - s; }
};

}  // namespace

TEST_CASE("every path strategy agrees with Boost.Graph on random graphs, and its path replays") {
  SUBCASE("equal costs") { agree_with_boost<std::int64_t>(1, 1, 3); }
  SUBCASE("small costs, some of them 0") { agree_with_boost<std::int64_t>(0, 4, 1); }
  SUBCASE("costs too large for buckets") { agree_with_boost<std::int64_t>(1, 9, 1'000'000'000'000); }
  SUBCASE("floating costs") { agree_with_boost<double>(0, 9, 0.1); }
}

TEST_CASE("every optimal path is listed once and counted, through free cycles and parallel moves") {
  for (unsigned seed = 0; seed < 1500; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const Whole graph = random_graph<std::int64_t>(random, 8, 0, 1 + static_cast<int>(seed % 2), 1);
    std::map<std::int64_t, std::set<Path>> by_cost;
    for (const int start : graph.firsts) {
      Path path{start, {}};
      walk_every_path(graph, path, {}, start, 0, by_cost);
    }
    const std::set<Path> expected = by_cost.empty() ? std::set<Path>() : by_cost.begin()->second;
    std::multiset<Path> listed;
    wend::for_each_solution(graph, [&](const auto& solution) { listed.insert({solution.states[0], solution.moves}); });
    CHECK(std::equal(listed.begin(), listed.end(), expected.begin(), expected.end()));
    CHECK(wend::count(graph).count == std::to_string(expected.size()));
  }
}

TEST_CASE("a count of paths may pass 64 bits") { CHECK(wend::count(Lattice{35}).count == "28453041475240576740"); }

TEST_CASE("A* breaks ties toward the goal") { CHECK(wend::astar(Lattice{30}).stats.expanded == 58); }

TEST_CASE("a path of a million moves overflows no stack") {
  for (const char* strategy : {"bfs", "dijkstra", "astar", "idastar", "bidirectional", "anytime"})
    CHECK(wend::solve(Chain{1'000'000}, {.strategy = strategy}).moves.size() == 1'000'000);
}

TEST_CASE("IDA* ends on a cycle too long to see from the path") {
  Whole ring{.nodes = 101, .firsts = {0}, .lasts = {100}};
  for (int node = 0; node < 100; ++node) ring.edges.push_back({node, (node + 1) % 100, 1 + node % 3});
  CHECK(wend::idastar(ring).status == Status::unsolvable);
}

TEST_CASE("anytime reports falling costs, each with a bound that holds") {
  std::size_t most_reports = 0;
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    Whole graph = random_graph<std::int64_t>(random, 60, 1, 30, 1);
    graph.firsts.resize(1);
    const auto distances = true_distances(graph);
    for (const std::int64_t distance : distances)
      graph.estimates.push_back(distance == wend::dead_end<std::int64_t> ? distance : distance / pick(random, 1, 4));
    std::vector<std::int64_t> costs;
    const auto result = wend::for_each_solution(graph,
                                                [&](const wend::Result<Whole>& so_far) {
                                                  CHECK(so_far.bound <= distances[graph.firsts[0]]);
                                                  CHECK(so_far.value == replayed_cost(graph, so_far));
                                                  CHECK((costs.empty() || so_far.value < costs.back()));
                                                  costs.push_back(so_far.value.value_or(0));
                                                },
                                                {.strategy = "anytime"});
    CHECK(result.solved() == !costs.empty());
    most_reports = std::max(most_reports, costs.size());
  }
  CHECK(most_reports > 1);
}

TEST_CASE("a negative cost and a sum that overflows are errors") {
  const Whole negative{.nodes = 2, .edges = {{0, 1, -1}}, .firsts = {0}, .lasts = {1}};
  const Whole huge{.nodes = 3, .edges = {{0, 1, 1LL << 62}, {1, 2, 1LL << 62}}, .firsts = {0}, .lasts = {2}};
  for (const char* strategy : {"bfs", "dijkstra", "astar", "idastar", "bidirectional", "anytime"}) {
    CHECK_THROWS_WITH(wend::solve(negative, {.strategy = strategy}), doctest::Contains("may not be negative"));
    CHECK_THROWS_WITH(wend::solve(huge, {.strategy = strategy}), doctest::Contains("overflows"));
  }
}

TEST_CASE("a limit is never reported as unsolvable") {
  for (const char* strategy : {"bfs", "dijkstra", "astar", "idastar", "bidirectional", "anytime"}) {
    CAPTURE(strategy);
    CHECK(wend::solve(Chain{3}, {.strategy = strategy, .max_states = 2}).limit == wend::Limit::states);
    CHECK(wend::solve(Chain{1 << 30}, {.strategy = strategy, .max_memory = 1 << 20, .max_states = 1 << 24}).status ==
          Status::limit);
    CHECK(wend::solve(Chain{1 << 30}, {.strategy = strategy, .timeout = std::chrono::milliseconds(1)}).limit ==
          wend::Limit::time);
  }
}

namespace {

/// One move to each of many goals. The stored form of the start lists them the other way round.
struct Fan {
  int width;
  std::uint64_t* emitted;
  struct State {
    int place;
    bool is_turned;
  };
  using Move = int;

  State start() const { return {0, true}; }
  State normalize(State s) const { return {s.place, false}; }
  bool is_goal(State s) const { return s.place != 0; }
  void successors(State s, auto emit) const {
    for (int i = 1; s.place == 0 && i <= width; ++i, ++*emitted) {
      const int place = s.is_turned ? width + 1 - i : i;
      emit(place, State{place, s.is_turned});
    }
  }
};

}  // namespace

TEST_CASE("listing under normalize gives the real moves, and does not list a state's moves again for each") {
  std::uint64_t emitted = 0;
  const Fan fan{3000, &emitted};
  std::set<int> moves;
  wend::for_each_solution(fan, [&](const auto& solution) {
    REQUIRE(solution.states.back().place == solution.moves.at(0));
    moves.insert(solution.moves[0]);
  });
  CHECK(moves.size() == 3000);
  CHECK(emitted < 100 * 3000);
}
