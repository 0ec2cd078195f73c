#include "problems/sliding_tiles.hpp"

#include <variant>
#include <wend/plugin.hpp>

#include "goal_text.hpp"
#include "text.hpp"

namespace {

using wend::problems::PatternedTiles;
using wend::problems::SlidingTiles;

template <class Rules>
struct Tiles : Rules {
  using Rules::Rules;
  using typename Rules::Move;
  using typename Rules::State;

  auto fields() const { return wend::fields(wend::permutation(&State::tiles, this->cells(), &State::blank)); }

  std::string move_name(const State& s, Move move) const { return std::to_string(s.tiles[move.from]); }

  std::string print(const State& s) const {
    const std::size_t width = this->cells() > 10 ? 2 : 1;
    std::string picture;
    for (int cell = 0; cell < this->cells(); ++cell) {
      const std::string tile = cell == s.blank ? "_" : std::to_string(s.tiles[cell]);
      if (cell > 0) picture += cell % this->columns() == 0 ? '\n' : ' ';
      picture += std::string(width - tile.size(), ' ') + tile;
    }
    return picture;
  }
};

// An encoding of the puzzle's own: a nibble for each tile with the blank left out, and on top the blank's cell.
// A sideways slide changes only that nibble.     1 2 3
//                                                4 _ 5   ->   0x4000000000054321
struct SmallTiles : Tiles<PatternedTiles<16>> {
  using Tiles::Tiles;
  static constexpr auto encoding_name = "blankless";
  static constexpr bool lossless_encoding = true;

  std::uint64_t encode(const State& s) const {
    std::uint64_t nibbles = 0;
    for (std::size_t cell = 0; cell < 16; ++cell) nibbles |= std::uint64_t{s.tiles[cell]} << 4 * cell;
    const std::uint64_t before = (std::uint64_t{1} << 4 * s.blank) - 1;
    return (nibbles & before) | (nibbles & ~before) >> 4 | std::uint64_t{s.blank} << 60;
  }

  State decode(std::uint64_t key) const {
    State s{{}, static_cast<Cell>(key >> 60)};
    const std::uint64_t before = (std::uint64_t{1} << 4 * s.blank) - 1, nibbles = (key & before) | (key & ~before) << 4;
    for (std::size_t cell = 0; cell < 16; ++cell) s.tiles[cell] = nibbles >> 4 * cell & 15;
    return s;
  }
};

struct AnyTiles {
  static constexpr auto input_help =
      "A board of up to 10x10 with tiles from 1 and a blank, '0', '_' or 'x': nested lists, or rows on lines,\n"
      "perhaps under their number. A flat list of 9, 16 or 25 is square; one of 6, such as 123450, is 2x3.";
  static constexpr auto example = "[[4,1,2],[5,0,3]]";
  static constexpr std::array options{
      wend::Option{"goal", "blank-last (the default), blank-first, spiral, or any board"}};

  using Medium = Tiles<PatternedTiles<31>>;
  using Large = Tiles<SlidingTiles<100>>;

  static std::variant<SmallTiles, Medium, Large> read(wend::Reader& in) {
    const wend::plugins::TilesText board(in);
    const std::vector<int> goal = wend::plugins::TileGoalText(in, board).tiles();
    if (board.tiles.size() <= 16) return SmallTiles(board.rows, board.columns, board.tiles, goal);
    if (board.tiles.size() <= 31) return Medium(board.rows, board.columns, board.tiles, goal);
    return Large(board.rows, board.columns, board.tiles, goal);
  }
};

}  // namespace

WEND_PLUGIN(AnyTiles, "sliding-tiles", "Slide tiles into order in the fewest moves");
