#include "problems/n_queens.hpp"

#include <wend/plugin.hpp>

namespace {

struct NQueens : wend::problems::NQueens {
  using wend::problems::NQueens::NQueens;

  static NQueens read(wend::Reader& in) { return NQueens(in.number("n", -1'000'000, most)); }
};

}  // namespace

WEND_PLUGIN(NQueens, "n-queens", "Place n queens so that none attacks another");
