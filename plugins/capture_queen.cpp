#include "problems/capture_queen.hpp"

#include <wend/plugin.hpp>

namespace {

struct CaptureQueen : wend::problems::CaptureQueen {
  using wend::problems::CaptureQueen::CaptureQueen;

  auto fields() const { return wend::fields(wend::field(&State::rook, 0, 63), wend::field(&State::bishop, 0, 63)); }

  static constexpr auto input_help =
      "Six numbers from 1 to 8, 'a b c d e f': the row and column of the rook, the bishop and the queen.";
  static constexpr auto example = "a = 1, b = 1, c = 8, d = 8, e = 2, f = 3";

  static CaptureQueen read(wend::Reader& in) {
    constexpr const char *pieces[] = {"rook", "bishop", "queen"}, *labels[] = {"a", "b", "c", "d", "e", "f"};
    Square squares[3]{};
    for (std::size_t i = 0; i < 3; ++i) {
      const int row = in.number(labels[2 * i], 1, 8);
      const wend::Place place = in.place();
      squares[i] = static_cast<Square>(8 * (row - 1) + in.number(labels[2 * i + 1], 1, 8) - 1);
      for (std::size_t other = 0; other < i; ++other) {
        if (squares[other] != squares[i]) continue;
        in.fail(place, std::string("the ") + pieces[i] + " is on the " + pieces[other] + "'s square");
      }
    }
    return {squares[0], squares[1], squares[2]};
  }

  std::string move_name(State /*s*/, Move move) const {
    return (move.by_rook ? "rook:" : "bishop:") + std::to_string(move.to / 8 + 1) + ',' +
           std::to_string(move.to % 8 + 1);
  }

  /// Row 1 is at the top.
  std::string print(State s) const {
    std::string picture;
    for (int square = 0; square < 64; ++square) {
      picture += square == s.rook ? 'R' : square == s.bishop ? 'B' : square == queen() ? 'q' : '.';
      if (square < 63) picture += square % 8 == 7 ? '\n' : ' ';
    }
    return picture;
  }
};

}  // namespace

WEND_PLUGIN(CaptureQueen, "capture-queen", "Capture a queen with a rook and a bishop in the fewest moves");
