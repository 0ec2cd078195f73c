// Boost.Graph's astar_search on a Moving AI map, with the graph and every property map built beforehand.
// Use: boost_astar FILE.scen    Prints each query's length; the time of the queries alone goes to standard error.
#include <algorithm>
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <numbers>
#include <string>
#include <vector>

namespace {

struct Step {
  double length;
};
using Vertex = std::uint32_t;
using Graph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Step, boost::no_property, Vertex, Vertex>;

struct Point {
  int x, y;
};
struct Query {
  Point from, to;
};

// Only open cells become vertices.
struct Map {
  static constexpr Vertex blocked = ~Vertex{0};
  int width = 0, height = 0;
  std::vector<Vertex> vertices;
  std::vector<Point> points;

  Vertex at(int x, int y) const {
    return x < 0 || y < 0 || x >= width || y >= height ? blocked : vertices[y * width + x];
  }
};

Map read_map(std::istream& in) {
  Map map;
  std::string word;
  in >> word >> word >> word >> map.height >> word >> map.width >> word;
  for (int y = 0; y < map.height; ++y)
    for (int x = 0; x < map.width; ++x) {
      char cell = '@';
      in >> cell;
      const bool open = cell == '.' || cell == 'G' || cell == 'S';
      map.vertices.push_back(open ? Vertex(map.points.size()) : Map::blocked);
      if (open) map.points.push_back({x, y});
    }
  return map;
}

Graph build_graph(const Map& map) {
  std::vector<std::pair<Vertex, Vertex>> edges;
  std::vector<Step> steps;
  for (const auto [x, y] : map.points)
    for (int dy = -1; dy <= 1; ++dy)
      for (int dx = -1; dx <= 1; ++dx) {
        if (!dx && !dy) continue;
        if (std::max({map.at(x + dx, y + dy), map.at(x + dx, y), map.at(x, y + dy)}) == Map::blocked) continue;
        edges.emplace_back(map.at(x, y), map.at(x + dx, y + dy));
        steps.push_back({dx && dy ? std::numbers::sqrt2 : 1});
      }
  return {boost::edges_are_sorted, edges.begin(), edges.end(), steps.begin(), Vertex(map.points.size())};
}

struct Octile : boost::astar_heuristic<Graph, double> {
  const Point* points;
  Point goal;
  double operator()(Vertex v) const {
    const int dx = std::abs(points[v].x - goal.x), dy = std::abs(points[v].y - goal.y);
    return std::max(dx, dy) + (std::numbers::sqrt2 - 1) * std::min(dx, dy);
  }
};

struct Arrived {};
struct StopAtGoal : boost::default_astar_visitor {
  Vertex goal;
  void examine_vertex(Vertex v, const Graph&) const {
    if (v == goal) throw Arrived{};
  }
};

}  // namespace

int main(int argc, char** argv) try {
  std::ifstream scenario(argc == 2 ? argv[1] : "");
  if (!scenario) return std::fprintf(stderr, "use: boost_astar FILE.scen\n"), 2;
  std::string word, map_name;
  scenario >> word >> word;
  std::vector<Query> queries;
  for (Query q{}; scenario >> word >> map_name >> word >> word >> q.from.x >> q.from.y >> q.to.x >> q.to.y >> word;)
    queries.push_back(q);
  std::ifstream map_file(std::filesystem::path(argv[1]).replace_filename(std::filesystem::path(map_name).filename()));
  if (!map_file) return std::fprintf(stderr, "cannot read %s\n", map_name.c_str()), 2;

  const Map map = read_map(map_file);
  const Graph graph = build_graph(map);
  std::vector<double> distance(map.points.size()), rank(map.points.size());
  std::vector<boost::default_color_type> color(map.points.size());

  const auto began = std::chrono::steady_clock::now();
  for (const auto [from, to] : queries) {
    const Vertex start = map.at(from.x, from.y), goal = map.at(to.x, to.y);
    if (start == Map::blocked || goal == Map::blocked) return std::fprintf(stderr, "a query is off the map\n"), 2;
    // A route shorter only by rounding error would reopen closed vertices, at great cost.
    const auto shorter = [](double a, double b) { return a < b - 1e-9; };
    try {
      boost::astar_search(graph, start, Octile{{}, map.points.data(), to},
                          boost::weight_map(get(&Step::length, graph))
                              .distance_map(distance.data())
                              .rank_map(rank.data())
                              .color_map(color.data())
                              .distance_compare(shorter)
                              .visitor(StopAtGoal{{}, goal}));
      std::puts("-1");
    } catch (const Arrived&) {
      std::printf("%.8f\n", distance[goal]);
    }
  }
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
  std::fprintf(stderr, "%zu queries in %.6f s\n", queries.size(), took.count());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
