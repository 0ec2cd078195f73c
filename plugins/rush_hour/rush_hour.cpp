#include <wend/plugin.hpp>

#include "problems/rush_hour.hpp"
#include "text.hpp"

namespace {

struct RushHour : wend::problems::RushHour {
  using wend::problems::RushHour::RushHour;

  static constexpr auto input_help =
      "36 characters, on one line or six: 'o' or '.' empty, 'x' a wall, 'A' the red car, other capitals the rest.\n"
      "A line of Fogleman's database, 'moves board cluster-size', is read too.";
  static constexpr auto example = "BBoCooDooCooDAACoEDFFFoEooGoHHooGooo";
  static constexpr std::array options = {
      wend::Option{"red", "the letter of the red car; by default X if that is in the third row, else A"}};

  static constexpr auto encoding_name = "offsets";
  static constexpr bool lossless_encoding = true;
  std::uint64_t encode(State s) const { return s; }
  State decode(std::uint64_t key) const { return key; }

  static RushHour read(wend::Reader& in) {
    const wend::plugins::RushHourText text(in);
    try {
      return RushHour(text.board.text, text.red);
    } catch (const wend::Error& error) {
      in.fail(text.board.place, error.what());
    }
  }

  std::string move_name(State, Move move) const {
    return name_of(move.piece) + std::string(move.steps > 0 ? "+" : "") + std::to_string(move.steps);
  }

  std::string print(State s) const {
    std::string picture = cells(s);
    for (int row = side - 1; row > 0; --row) picture.insert(row * side, 1, '\n');
    return picture;
  }
};

}  // namespace

WEND_PLUGIN(RushHour, "rush-hour", "Slide the cars until the red one gets out");
