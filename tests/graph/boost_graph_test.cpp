#include <doctest/doctest.h>

#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <boost/graph/grid_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <random>
#include <wend/boost_graph.hpp>
#include <wend/check.hpp>
#include <wend/search.hpp>

namespace {

/// Pouring costs the water that is moved.
struct Jugs {
  int small, large, wanted;
  struct State {
    int a, b;
  };
  using Cost = int;

  State start() const { return {0, 0}; }
  bool is_goal(State s) const { return s.a == wanted || s.b == wanted; }
  void successors(State s, auto emit) const {
    const int right = std::min(s.a, large - s.b), left = std::min(s.b, small - s.a);
    emit("fill-a", {small, s.b}, small - s.a);
    emit("fill-b", {s.a, large}, large - s.b);
    emit("empty-a", {0, s.b}, s.a);
    emit("empty-b", {s.a, 0}, s.b);
    emit("a-to-b", {s.a - right, s.b + right}, right);
    emit("b-to-a", {s.a + left, s.b - left}, left);
  }
};

template <class Direction, class Weight>
using Weighted = boost::adjacency_list<boost::vecS, boost::vecS, Direction, boost::no_property,
                                       boost::property<boost::edge_weight_t, Weight>>;

template <class Weight, class Graph>
std::vector<Weight> boost_distances(const Graph& graph) {
  std::vector<Weight> distances(num_vertices(graph));
  std::vector<boost::default_color_type> colors(num_vertices(graph));
  boost::dijkstra_shortest_paths(graph, 0, boost::distance_map(distances.data()).color_map(colors.data()));
  return distances;
}

template <class Direction, class Weight>
void agrees_on_random_graphs(std::initializer_list<const char*> strategies) {
  std::mt19937 random(7);
  int solved = 0, unsolvable = 0;
  for (int round = 0; round < 100; ++round) {
    const std::size_t size = 2 + random() % 20, goal = size - 1;
    Weighted<Direction, Weight> graph(size);
    for (std::size_t left = random() % (3 * size); left > 0; --left) {
      const std::size_t from = random() % size, to = random() % size;
      add_edge(from, to, static_cast<Weight>(random() % 40) / 4, graph);
    }
    const Weight expected = boost_distances<Weight>(graph)[goal];
    const bool has_path = expected != std::numeric_limits<Weight>::max();
    ++(has_path ? solved : unsolvable);
    for (const char* strategy : strategies) {
      const auto result = wend::solve(wend::from_boost_graph(graph, 0, goal), {.strategy = strategy});
      REQUIRE(result.solved() == has_path);
      if (!has_path) continue;
      CHECK(*result.value == expected);
      CHECK(result.moves.back() == goal);
    }
  }
  CHECK(solved > 10);
  CHECK(unsolvable > 10);
}

}  // namespace

TEST_CASE("a problem's graph has a vertex for each state and an edge for each move") {
  const auto graph = wend::to_boost_graph(Jugs{3, 5, 4});
  // One jug is always empty or full: the rim of a 4 by 6 grid.
  CHECK(num_vertices(graph) == 16);
  CHECK(num_edges(graph) == 16 * 6);
  CHECK(graph[0].is_start);
  CHECK(!graph[1].is_start);
  const auto first = *out_edges(0, graph).first;
  CHECK(graph[first].move == "fill-a");
  CHECK(get(boost::edge_weight, graph, first) == 3);
  CHECK(graph[target(first, graph)].state.a == 3);
  std::vector<int> components(num_vertices(graph));
  CHECK(boost::strong_components(graph, components.data()) == 1);
}

TEST_CASE("Boost's Dijkstra on a problem's graph agrees with wend") {
  for (int wanted = 1; wanted <= 11; ++wanted) {
    const Jugs jugs{7, 11, wanted};
    const auto graph = wend::to_boost_graph(jugs);
    const auto distances = boost_distances<std::int64_t>(graph);
    std::int64_t cheapest = std::numeric_limits<std::int64_t>::max();
    for (std::size_t vertex = 0; vertex < distances.size(); ++vertex)
      if (graph[vertex].is_goal) cheapest = std::min(cheapest, distances[vertex]);
    CHECK(wend::dijkstra(jugs).value == cheapest);
  }
}

TEST_CASE("a space that passes the limit is refused, not cut") {
  CHECK_NOTHROW(wend::to_boost_graph(Jugs{3, 5, 4}, 16));
  CHECK_THROWS_WITH_AS(wend::to_boost_graph(Jugs{3, 5, 4}, 15), doctest::Contains("more than 15"), wend::Error);
}

TEST_CASE("wend on a Boost graph agrees with Boost's Dijkstra") {
  agrees_on_random_graphs<boost::directedS, int>({"dijkstra"});
  agrees_on_random_graphs<boost::bidirectionalS, double>({"dijkstra", "bidirectional"});
  agrees_on_random_graphs<boost::undirectedS, int>({"dijkstra", "bidirectional"});
}

TEST_CASE("a graph whose vertices are not numbers is searched, with every edge costing 1") {
  const boost::grid_graph<2> grid(boost::array<std::size_t, 2>{{5, 4}});
  const auto problem = wend::from_boost_graph(grid, {{0, 0}}, {{4, 3}}, wend::UnitWeights());
  const auto result = wend::bfs(problem);
  CHECK(result.value == 7);
  CHECK(problem.vertex(result.states.back())[0] == 4);
  CHECK(wend::count(problem).count == "35");  // 7 choose 3
  CHECK(wend::check(problem).passed());
}

TEST_CASE("a vertex that the graph lacks and a negative weight are errors") {
  Weighted<boost::directedS, int> graph(2);
  CHECK_THROWS_WITH_AS(wend::from_boost_graph(graph, 0, 2), "the graph has no such goal", wend::Error);
  add_edge(0, 1, -1, graph);
  CHECK_THROWS_WITH_AS(wend::dijkstra(wend::from_boost_graph(graph, 0, 1)), doctest::Contains("negative"), wend::Error);
}
