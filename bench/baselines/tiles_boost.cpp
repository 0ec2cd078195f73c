// States per depth of a ROWS x COLS sliding puzzle (at most 15 cells), by Boost.Graph's breadth-first search on an
// implicit graph. A vertex is one word, and an edge costs one look-up in a boost::unordered_flat_map.
#include <array>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/iterator/iterator_facade.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace tiles {

// A nibble a cell, first cell lowest; the top nibble is the blank's cell.
using Board = std::uint64_t;
using Edge = std::pair<Board, Board>;

class Slides : public boost::iterator_facade<Slides, Edge, boost::forward_traversal_tag, Edge> {
 public:
  Slides() = default;
  Slides(Board board, const unsigned* from) : board_(board), from_(from) {}

  Edge dereference() const {
    const Board blank = board_ >> 60, tile = board_ >> 4 * *from_ & 15;
    return {board_, board_ ^ tile << 4 * *from_ ^ tile << 4 * blank ^ (blank ^ *from_) << 60};
  }
  void increment() { ++from_; }
  bool equal(const Slides& other) const { return from_ == other.from_; }

 private:
  Board board_ = 0;
  const unsigned* from_ = nullptr;
};

struct Graph {
  using vertex_descriptor = Board;
  using edge_descriptor = Edge;
  using out_edge_iterator = Slides;
  using degree_size_type = unsigned;
  using directed_category = boost::directed_tag;
  using edge_parallel_category = boost::disallow_parallel_edge_tag;
  using traversal_category = boost::incidence_graph_tag;

  std::array<std::array<unsigned, 4>, 16> near{};
  std::array<unsigned, 16> degree{};
};

inline unsigned out_degree(Board board, const Graph& graph) { return graph.degree[board >> 60]; }
inline std::pair<Slides, Slides> out_edges(Board board, const Graph& graph) {
  const unsigned* const first = graph.near[board >> 60].data();
  return {{board, first}, {board, first + out_degree(board, graph)}};
}
inline Board source(Edge edge, const Graph& /*graph*/) { return edge.first; }
inline Board target(Edge edge, const Graph& /*graph*/) { return edge.second; }

// The search colours a white vertex as soon as it has asked about it, so asking does both.
struct Colours {
  using key_type = Board;
  using value_type = boost::default_color_type;
  using reference = value_type;
  using category = boost::read_write_property_map_tag;

  boost::unordered_flat_map<Board, value_type>* seen;
};

inline boost::default_color_type get(Colours colours, Board board) {
  return colours.seen->try_emplace(board, boost::gray_color).second ? boost::white_color : boost::gray_color;
}
inline void put(Colours /*colours*/, Board /*board*/, boost::default_color_type /*colour*/) {}

struct CountLayers : boost::default_bfs_visitor {
  const boost::queue<Board>* open;
  std::size_t left = 0;

  void examine_vertex(Board /*board*/, const Graph& /*graph*/) {
    if (left == 0) std::printf("%zu\n", left = open->size() + 1);
    --left;
  }
};

}  // namespace tiles

int main(int argc, char** argv) {
  const unsigned rows = argc == 3 ? std::atoi(argv[1]) : 0, columns = argc == 3 ? std::atoi(argv[2]) : 0;
  const unsigned cells = rows * columns;
  if (cells == 0 || cells > 15) return std::fputs("use: tiles_boost ROWS COLS\n", stderr), 2;
  tiles::Graph graph;
  tiles::Board goal = tiles::Board{cells - 1} << 60;
  for (unsigned cell = 0; cell < cells; ++cell) {
    goal |= tiles::Board{(cell + 1) % cells} << 4 * cell;
    const auto link = [&](unsigned other) { graph.near[cell][graph.degree[cell]++] = other; };
    if (cell >= columns) link(cell - columns);
    if (cell + columns < cells) link(cell + columns);
    if (cell % columns > 0) link(cell - 1);
    if (cell % columns < columns - 1) link(cell + 1);
  }
  boost::unordered_flat_map<tiles::Board, boost::default_color_type> seen{{goal, boost::gray_color}};
  boost::queue<tiles::Board> open;
  boost::breadth_first_visit(graph, goal, open, tiles::CountLayers{{}, &open}, tiles::Colours{&seen});
}
