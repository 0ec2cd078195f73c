// The sliding puzzle (at most 16 cells) by a library call, with no plugin between.
//
//   tiles_direct ROWS COLS                   the states at each depth from the goal
//   tiles_direct ROWS COLS STRATEGY TILE...  the fewest moves, by astar, own-astar, idastar or own-idastar
#include <cstdio>
#include <cstdlib>
#include <wend/search.hpp>

#include "../../docs/examples/plain_idastar.cpp"
#include "../own_astar.hpp"
#include "problems/sliding_tiles.hpp"

namespace {

struct Tiles : wend::problems::SlidingTiles<16> {
  using SlidingTiles::SlidingTiles;

  auto fields() const { return wend::fields(wend::permutation(&State::tiles, cells(), &State::blank)); }
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 3) {
    std::fputs("use: tiles_direct ROWS COLS [STRATEGY TILE...]\n", stderr);
    return 2;
  }
  const int rows = std::atoi(argv[1]), columns = std::atoi(argv[2]);
  std::vector<int> board;
  for (int cell = 1; cell <= rows * columns; ++cell)
    board.push_back(3 + cell < argc ? std::atoi(argv[3 + cell]) : cell % (rows * columns));
  const Tiles tiles(rows, columns, board);
  if (argc == 3) {
    for (const std::uint64_t size : wend::explore(tiles).layers) std::puts(std::to_string(size).c_str());
    return 0;
  }
  const std::string_view strategy = argv[3];
  const auto result = strategy == "astar"       ? wend::astar(tiles)
                      : strategy == "own-astar" ? wend::solve(tiles, OwnAStar())
                      : strategy == "idastar"   ? wend::idastar(tiles)
                                                : wend::solve(tiles, PlainIdaStar());
  std::puts(std::to_string(result.value.value_or(-1)).c_str());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
