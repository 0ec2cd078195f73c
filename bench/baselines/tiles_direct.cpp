// States per depth of a ROWS x COLS sliding puzzle (at most 16 cells), by a library call with no plugin between.
#include <cstdio>
#include <cstdlib>
#include <wend/search.hpp>

#include "problems/sliding_tiles.hpp"

namespace {

struct Tiles : wend::problems::SlidingTiles<16> {
  using SlidingTiles::SlidingTiles;

  auto fields() const { return wend::fields(wend::permutation(&State::tiles, cells(), &State::blank)); }
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return std::fputs("use: tiles_direct ROWS COLS\n", stderr), 2;
  const int rows = std::atoi(argv[1]), columns = std::atoi(argv[2]);
  std::vector<int> goal;
  for (int cell = 1; cell <= rows * columns; ++cell) goal.push_back(cell % (rows * columns));
  for (const std::uint64_t size : wend::explore(Tiles(rows, columns, goal)).layers)
    std::puts(std::to_string(size).c_str());
}
