#include "problems/n_queens.hpp"

#include <limits>
#include <wend/plugin.hpp>

namespace {

struct NQueens : wend::problems::NQueens {
  using wend::problems::NQueens::NQueens;

  static constexpr auto input_help = "n, the side of the board and the number of queens: at most 32.";
  static constexpr auto example = "6";

  static NQueens read(wend::Reader& in) { return NQueens(in.number("n", std::numeric_limits<int>::min(), most)); }

  std::string move_name(const State& /*s*/, Move queen) const { return std::to_string(std::countr_zero(queen) + 1); }

  std::vector<std::string> board(const State& /*s*/, const std::vector<Move>& queens) const {
    const auto side = static_cast<std::size_t>(size());
    std::vector<std::string> rows(side, std::string(side, '.'));
    for (std::size_t row = 0; row < queens.size(); ++row)
      rows[row][static_cast<std::size_t>(std::countr_zero(queens[row]))] = 'Q';
    return rows;
  }

  /// A state keeps no queens, only which squares of the next row they attack.
  std::string print(const State& s) const {
    std::string row = "next row ";
    for (int column = 0; column < size(); ++column) row += (move_mask(s) >> column & 1) != 0 ? '.' : 'x';
    return row;
  }
};

}  // namespace

WEND_PLUGIN(NQueens, "n-queens", "Place n queens so that none attacks another");
