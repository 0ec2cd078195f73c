#include <wend/plugin.hpp>

#include "problems/connect_four.hpp"

namespace {

struct ConnectFour : wend::problems::ConnectFour {
  using wend::problems::ConnectFour::ConnectFour;

  static constexpr auto input_help =
      "The columns played so far, from 1 to 7, or the word 'empty'; one position a line. A score after it is ignored.\n"
      "The value is for the player to move: 0 for a draw, else plus or minus 22 less the winner's stones.";
  static constexpr auto example = "142315574262265663316575234527";

  // In each column the mover's stones, under a 1 that marks the height:   empty  0000001
  //                                                     mover on the other's     0000110
  static constexpr auto encoding_name = "bitboard";
  static constexpr bool lossless_encoding = true;
  std::uint64_t encode(const State& s) const { return s.mover + s.filled + bottom; }
  State decode(std::uint64_t key) const {
    Cells filled = 0;
    for (int c = 0; c < width; ++c) filled |= (std::bit_floor(key >> 7 * c & 127) - 1) << 7 * c;
    return position(key & filled, filled);
  }

  static ConnectFour read(wend::Reader& in) {
    in.allow_comments();
    std::string played = in.word("moves");
    const wend::Place place = in.place();
    if (played == "empty") played.clear();
    // No game passes 42 moves, so trying each prefix is a cheap way to find the move at fault.
    for (std::size_t length = 1; refusal(played); ++length) {
      if (const auto cause = refusal(played.substr(0, length)))
        in.fail({place.line, place.column + length - 1}, *cause);
    }
    if (in.more()) in.number("score", -21, 21);
    return ConnectFour(played);
  }

  static std::optional<std::string> refusal(const std::string& played) {
    try {
      static_cast<void>(ConnectFour(played));
      return std::nullopt;
    } catch (const wend::Error& error) {
      return error.what();
    }
  }

  std::string move_name(const State&, Move move) const { return std::to_string(move + 1); }

  /// The first player is X.
  std::string print(const State& s) const {
    const Cells first = stones(s) % 2 ? s.mover ^ s.filled : s.mover;
    std::string picture;
    for (int row = height - 1; row >= 0; --row)
      for (int c = 0; c < width; ++c) {
        const Cells cell = Cells{1} << (7 * c + row);
        picture += first & cell ? 'X' : s.filled & cell ? 'O' : '.';
        picture += c + 1 < width ? ' ' : '\n';
      }
    return picture + "1 2 3 4 5 6 7";
  }
};

}  // namespace

WEND_PLUGIN(ConnectFour, "connect-four", "The exact score of a Connect 4 position");
