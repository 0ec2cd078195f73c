#include "problems/kill_pawns.hpp"

#include <wend/plugin.hpp>

namespace {

struct KillPawns : wend::problems::KillPawns {
  using wend::problems::KillPawns::KillPawns;

  auto fields() const { return wend::fields(wend::bits(&State::taken, pawns()), wend::field(&State::at, 0, pawns())); }

  static constexpr auto input_help =
      "The knight's square, 'kx ky', and then a list of up to 30 pawns' squares. Coordinates run from 0 to 49.";
  static constexpr auto example = "kx = 0, ky = 2, positions = [[1,1],[2,2],[3,3]]";

  static KillPawns read(wend::Reader& in) {
    constexpr int last = wend::problems::Knight::side - 1;
    in.allow_comments();
    const Square knight{in.number("kx", 0, last), in.number("ky", 0, last)};
    const auto rows = in.word_rows("positions");
    std::vector<Square> squares;
    for (const auto& row : rows) {
      // A flat list holds the pairs one after another.
      if (rows.size() == 1 ? row.size() % 2 != 0 : row.size() != 2)
        in.fail(row.back().place, "a pawn is two numbers, x and y");
      for (std::size_t i = 0; i < row.size(); i += 2) {
        const Square pawn{in.number(row[i], "x", 0, last), in.number(row[i + 1], "y", 0, last)};
        const auto shares = [&](Square other) { return other.x == pawn.x && other.y == pawn.y; };
        if (shares(knight)) in.fail(row[i].place, "the knight is on this square");
        if (std::ranges::any_of(squares, shares)) in.fail(row[i].place, "another pawn is on this square");
        if (squares.size() == most_pawns)
          in.fail(row[i].place, "there may be at most " + std::to_string(most_pawns) + " pawns");
        squares.push_back(pawn);
      }
    }
    return {knight, squares};
  }

  std::string name_of(int number) const {
    return std::to_string(square(number).x) + ',' + std::to_string(square(number).y);
  }
  std::string move_name(State /*s*/, Move pawn) const { return name_of(static_cast<int>(pawn)); }

  std::string print(State s) const {
    std::string left;
    moves(s, [&](Move pawn) { left += ' ' + move_name(s, pawn); });
    return "knight " + name_of(s.at) + (left.empty() ? "; no pawns" : "; pawns" + left);
  }
};

}  // namespace

WEND_PLUGIN(KillPawns, "kill-pawns", "Two players send one knight after pawns, for the most and the fewest moves");
