#include "problems/capture_queen.hpp"

#include <wend/plugin.hpp>

namespace {

struct CaptureQueen : wend::problems::CaptureQueen {
  using wend::problems::CaptureQueen::CaptureQueen;

  auto fields() const { return wend::fields(wend::field(&State::rook, 0, 63), wend::field(&State::bishop, 0, 63)); }

  static CaptureQueen read(wend::Reader& in) {
    const auto square = [&](const char* row, const char* column) {
      const int first = 8 * (in.number(row, 1, 8) - 1);
      return static_cast<Square>(first + in.number(column, 1, 8) - 1);
    };
    return {square("a", "b"), square("c", "d"), square("e", "f")};
  }
};

}  // namespace

WEND_PLUGIN(CaptureQueen, "capture-queen", "Capture a queen with a rook and a bishop in the fewest moves");
