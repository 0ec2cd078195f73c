#include "problems/twisty.hpp"

#include <wend/plugin.hpp>

#include "options.hpp"
#include "problems/twisty/reach.hpp"
#include "scramble_text.hpp"

namespace {

using namespace wend::plugins::twisty;

/// A position as a `Scramble` block lists it.
std::string listing_of(const Puzzle& puzzle, const std::uint8_t* cells) {
  std::string text;
  for (const Set& set : puzzle.definition.sets) {
    std::string pieces, twists;
    for (std::size_t slot = set.first; slot < set.first + set.size; ++slot) {
      const Kind kind = set.kinds[cells[slot]];
      pieces += (slot == set.first ? '\n' : ' ') + std::to_string(kind.number);
      twists +=
          (slot == set.first ? '\n' : ' ') + (kind.oriented ? std::to_string(cells[puzzle.twist_cells()[slot]]) : "?");
    }
    if (!text.empty()) text += '\n';
    text += set.name + pieces + (set.orientations > 1 ? twists : "");
  }
  return text;
}

/// What lasts from one scramble to the next.
struct Kept {
  std::shared_ptr<const Puzzle> puzzle;
  std::optional<Group> group;
};

Scramble judged(wend::Reader& in, Kept& kept, ScrambleRead given) {
  const Puzzle& puzzle = *kept.puzzle;
  if (has_no_centres(puzzle.definition)) given.position = seen_from_still_corner(puzzle, given.position);
  if (given.is_known_solvable) return {std::move(given.position)};
  if (auto broken = broken_invariant(puzzle.definition, puzzle.moves, puzzle.orbits, given.position))
    return {std::move(given.position), false, std::move(broken)};
  if (!kept.group) kept.group.emplace(puzzle.definition, puzzle.moves, [&](std::size_t bytes) { in.poll(bytes); });
  std::optional<std::string> obstacle = kept.group->obstacle(given.position);
  return {std::move(given.position), true, std::move(obstacle)};
}

struct Twisty : wend::problems::Twisty {
  using wend::problems::Twisty::Twisty;

  static constexpr auto input_help =
      "A scramble a line, such as R U R' F2; a cube's 54 stickers; the word 'solved'; a table with a column\n"
      "'scramble'; or ksolve's Scramble and ScrambleAlg blocks.";
  static constexpr auto example = "R U' F2";
  static constexpr std::array options{
      wend::Option{"puzzle", "3x3x3 (the default), 2x2x2, or the file of a ksolve definition"},
      wend::Option{"moves", "those that a solution may use, such as U,R,F or U,R2"},
      wend::Option{"metric", "half (the default): each power of a move costs 1; or quarter"},
      wend::Option{"columns", "which column of a table has the scrambles, as in scramble:4"}};

  static Twisty read(wend::Reader& in) {
    Kept& kept = in.kept<Kept>();
    if (!kept.puzzle) kept.puzzle = chosen_puzzle(in);
    return {kept.puzzle, judged(in, kept, ScrambleText(in, kept.puzzle->definition, kept.puzzle->moves).read())};
  }

  std::string print(const State& s) const { return listing_of(puzzle(), s.cells.data()); }
  std::string move_name(const State& /*s*/, Move move) const { return puzzle().moves[move].name; }

  std::optional<Move> parse_move(const State& /*s*/, std::string_view word) const {
    const std::optional<Power> power = power_named(puzzle().definition, word);
    return power ? puzzle().moves.find(*power) : std::nullopt;
  }
};

}  // namespace

WEND_PLUGIN(Twisty, "twisty", "Solve Rubik's cube, or any permutation puzzle given as data");
