// Each strategy that uses threads, on work large enough to wake them. This is what ThreadSanitizer runs.

#include <wend/search.hpp>

#include "problems/kill_pawns.hpp"
#include "problems/n_queens.hpp"
#include "problems/sliding_tiles.hpp"
#include "support/process.hpp"

namespace {

struct Tiles : wend::problems::PatternedTiles<16> {
  using PatternedTiles::PatternedTiles;
  auto fields() const { return wend::fields(wend::permutation(&State::tiles, cells(), &State::blank)); }
};

struct Pawns : wend::problems::KillPawns {
  using KillPawns::KillPawns;
  auto fields() const { return wend::fields(wend::bits(&State::taken, pawns()), wend::field(&State::at, 0, pawns())); }
};

constexpr unsigned many = 5;

}  // namespace

TEST_CASE("breadth-first search on threads, in memory and on disk") {
  const Tiles tiles(3, 3, {8, 6, 7, 2, 5, 4, 3, 0, 1});
  const auto layers = wend::explore(tiles).layers;
  for (const char* encoding : {"bytes", "packed", "ranked"}) {
    CHECK(wend::explore(tiles, {.encoding = encoding, .threads = many}).layers == layers);
    CHECK(wend::bfs(tiles, {.encoding = encoding, .threads = many}).moves.size() == 31);
  }
  const wend::test::Folder folder;
  CHECK(wend::explore(tiles, {.encoding = "packed", .threads = many, .disk = folder.path()}).layers == layers);
}

TEST_CASE("a limit that one thread reaches stops them all") {
  const Tiles tiles(3, 4, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0});
  CHECK(wend::explore(tiles, {.threads = many, .max_states = 300'000}).limit == wend::Limit::states);
  CHECK(wend::explore(tiles, {.threads = many, .max_memory = 2 << 20}).limit == wend::Limit::memory);
}

TEST_CASE("IDA* and building pattern databases on threads") {
  const wend::test::Folder cache;
  setenv("XDG_CACHE_HOME", cache.path().c_str(), 1);
  const Tiles tiles(2, 5, {9, 5, 3, 2, 1, 4, 8, 7, 6, 0});
  const auto length = wend::bidirectional(tiles).value;
  for (const char* heuristic : {"manhattan", "pdb"}) {
    const auto result = wend::idastar(tiles, {.heuristic = heuristic, .threads = many});
    CHECK((result.value == length && result.heuristic == heuristic));
  }
}

TEST_CASE("the sweep on threads") {
  std::vector<Pawns::Square> squares;
  for (int i = 1; i <= 15; ++i) squares.push_back({i * 17 % 50, i * 29 % 47});
  const Pawns pawns({0, 0}, squares);
  CHECK(wend::minimax(pawns, {.threads = many}).value == wend::alphabeta(pawns).value);
}

TEST_CASE("counting in lanes on threads") {
  CHECK(wend::count(wend::problems::NQueens(12), {.threads = many}).count == "14200");
}
