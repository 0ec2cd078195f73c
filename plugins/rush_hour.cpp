#include <wend/plugin.hpp>

#include "problems/rush_hour.hpp"

namespace {

struct RushHour : wend::problems::RushHour {
  using wend::problems::RushHour::RushHour;

  static constexpr auto input_help =
      "36 characters, on one line or six: 'o' or '.' empty, 'x' a wall, 'A' the red car, other capitals the rest.\n"
      "A line of Fogleman's database, 'moves board cluster-size', is read too.";
  static constexpr auto example = "BBoCooDooCooDAACoEDFFFoEooGoHHooGooo";

  static constexpr auto encoding_name = "offsets";
  std::uint64_t encode(State s) const { return s; }
  State decode(std::uint64_t key) const { return key; }

  static RushHour read(wend::Reader& in) {
    const wend::Word board = read_board(in);
    try {
      return RushHour(board.text);
    } catch (const wend::Error& error) {
      in.fail(board.place, error.what());
    }
  }

  static wend::Word read_board(wend::Reader& in) {
    constexpr std::string_view symbols = "o.xABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const std::vector<wend::Word> words = in.peek_line().value_or(wend::Line{}).words(" \t,;\"'[]=");
    if (std::ranges::none_of(words, [](const wend::Word& word) { return word.text.size() > std::size_t{2} * side; })) {
      const wend::Grid rows = in.grid("board", symbols, side);
      wend::Word board{"", rows.place(0, 0)};
      for (const std::string& row : rows) board.text += row;
      return board;
    }
    const bool from_database = words.size() > 1 && words[0].text.find_first_not_of("0123456789") == std::string::npos;
    if (from_database) in.number("moves", 0, 999);
    const wend::Word board{in.word("board"), in.place()};
    if (const std::size_t at = board.text.find_first_not_of(symbols); at != std::string::npos) {
      in.fail({board.place.line, board.place.column + at}, "this is not a cell; use 'o', '.', 'x' or a capital letter");
    }
    if (from_database && in.more()) in.number("cluster size", 0U, ~0U);
    return board;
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
