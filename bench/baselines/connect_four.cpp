// A dedicated Connect 4 solver: bitboards, a transposition table, threat-based ordering, null windows, no book.
// Use: connect_four [FILE]    Each line starts with the columns played, from 1. Prints Pons's score for each.
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

namespace {

// Seven bits a column, lowest cell first; the seventh stays empty so that lines do not wrap.
using Board = std::uint64_t;
constexpr Board bottom = 0x40810204081;
constexpr Board cells = bottom * 63;
constexpr Board column(int c) { return Board{63} << 7 * c; }

// The empty cells that would complete a line of four.
inline Board threats(Board own, Board filled) {
  static constexpr Board steps[] = {1, 6, 7, 8};
  Board found = 0;
#pragma GCC unroll 1
  for (const Board step : steps) {
    const Board before = own << step, after = own >> step;
    found |= (before & before << step & (before << 2 * step | after)) |
             (after & after >> step & (after >> 2 * step | before));
  }
  return found & cells & ~filled;
}

// An entry is the whole 49-bit key and both bounds. A score does not depend on the position that the search
// started from, so the table is never cleared.
constexpr int table_bits = 18;  // The fastest on middle games: a larger table misses the cache and saves few nodes.
constexpr int bias = 32;
std::uint64_t* table;
inline std::uint64_t& slot(Board key) { return table[key * 0x9E3779B97F4A7C15 >> (64 - table_bits)]; }
inline Board key_of(Board own, Board filled) { return own + filled + bottom; }

// A lane is a column.
using Ranks = short __attribute__((vector_size(16)));
constexpr Ranks lane = {0, 1, 2, 3, 4, 5, 6, 7};
constexpr int centrality[7] = {1, 3, 5, 7, 6, 4, 2};
inline int highest(Ranks ranks) {
  short top = 0;
  for (int c = 0; c < 8; ++c) top = std::max<short>(top, ranks[c]);
  return top;
}

std::uint64_t nodes = 0;

// A bound on the score, on the side of `target` where the score lies. The mover has no win at once, and
// `danger` holds the other player's threats.
int probe(Board own, Board filled, Board danger, int stones, int target) {
  ++nodes;
  Board moves = (filled + bottom) & cells;
  if (const Board forced = moves & danger) moves = forced & (forced - 1) ? 0 : forced;
  moves &= ~(danger >> 1);
  if (!moves) return -(42 - stones) / 2;
  if (stones >= 40) return 0;

  int low = -(40 - stones) / 2, high = (41 - stones) / 2;
  if (low >= target) return low;
  if (high < target) return high;
  const Board key = key_of(own, filled);
  std::uint64_t& entry = slot(key);
  if (entry >> 12 == key) {
    low = int(entry >> 6 & 63) - bias;
    high = int(entry & 63) - bias;
    if (low >= target) return low;
    if (high < target) return high;
  }

  const Board other = own ^ filled;
  // The ranks are held in one vector and the best is picked when needed: sorting costs more in wrong guesses of
  // branches.
  Board made[8];
  Ranks ranks{};
  for (Board rest = moves; rest; rest &= rest - 1) {
    const Board move = rest & -rest;
    const int c = std::countr_zero(move) * 37 >> 8;
    __builtin_prefetch(&slot(key_of(other, filled | move)));
    made[c] = threats(own | move, filled | move);
    ranks |= (lane == short(c)) & short(std::popcount(made[c]) << 6 | centrality[c] << 3 | c);
  }

  int best = -bias;
  while (moves && best < target) {
    const int c = highest(ranks) & 7;
    const Board move = moves & column(c);
    ranks &= lane != short(c);
    moves ^= move;
    best = std::max(best, -probe(other, filled | move, made[c], stones + 1, 1 - target));
  }
  (best >= target ? low : high) = best;
  entry = key << 12 | Board(low + bias) << 6 | Board(high + bias);
  return best;
}

int score(Board own, Board filled) {
  const int stones = std::popcount(filled);
  if (stones == 42) return 0;
  if (threats(own, filled) & (filled + bottom)) return (43 - stones) / 2;
  const Board danger = threats(own ^ filled, filled);
  int low = -(42 - stones) / 2, high = (41 - stones) / 2;
  while (low < high) {
    // Questions about quick wins and losses are cheap, so they come before those about a draw.
    int middle = low + (high - low) / 2;
    middle = middle <= 0 ? std::min(middle, low / 2) : std::max(middle, high / 2);
    middle = std::min(middle, high - 1);
    const int bound = probe(own, filled, danger, stones, middle + 1);
    (bound > middle ? low : high) = bound;
  }
  return low;
}

}  // namespace

int main(int argc, char** argv) {
  std::ifstream file;
  if (argc > 1) file.open(argv[1]);
  std::istream& in = argc > 1 ? file : std::cin;
  if (!in) return std::fprintf(stderr, "cannot read %s\n", argv[1]), 2;

  constexpr std::size_t bytes = sizeof(std::uint64_t) << table_bits;
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return std::perror("mmap"), 2;
  madvise(memory, bytes, MADV_HUGEPAGE);
  table = static_cast<std::uint64_t*>(memory);

  for (std::string line; std::getline(in, line);) {
    if (line.empty()) continue;
    Board own = 0, filled = 0;
    for (const char played : line.substr(0, line.find_first_of(" \r"))) {
      const Board move = played >= '1' && played <= '7' ? (filled + bottom) & column(played - '1') : 0;
      if (!move || move & threats(own, filled)) return std::fprintf(stderr, "not in play: %s\n", line.c_str()), 2;
      own ^= filled;
      filled |= move;
    }
    std::printf("%d\n", score(own, filled));
  }
  std::fprintf(stderr, "%llu nodes\n", static_cast<unsigned long long>(nodes));
}
