#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>
#include <wend/lanes.hpp>

namespace wend::problems {

// The state is the columns of the next row that are attacked from above, from the left and from the right:
//
//   . Q . .      above  . x . .
//   ? ? ? ?      left   . . x .      the first column is the lowest bit
//                right  x . . .
/// Place n queens, a row at a time, so that none attacks another.
class NQueens : public Lanes<3> {
 public:
  static constexpr int most = 32;

  /// For `n` of 0 or less there is no solution.
  explicit NQueens(int n)
      : n_(std::max(n, 0)), columns_(n >= most ? ~0U : (1U << n_) - 1), full_(n > 0 ? columns_ : 1) {
    if (n > most) throw Error("there may be at most 32 queens");
  }

  int size() const { return n_; }
  State start() const { return {}; }

  template <class W>
  W move_mask(const std::array<W, 3>& s) const {
    return W(columns_) & ~(s[0] | s[1] | s[2]);
  }
  template <class W>
  std::array<W, 3> apply(const std::array<W, 3>& s, W queen) const {
    return {s[0] | queen, (s[1] | queen) << 1, (s[2] | queen) >> 1};
  }
  template <class W>
  auto is_goal(const std::array<W, 3>& s) const {
    return s[0] == W(full_);
  }

  /// Each solution that begins in the left half has a mirror image in the right.
  int first_move_weight(Move queen) const {
    const int twice_column = 2 * std::countr_zero(queen) + 1;
    return twice_column < n_ ? 2 : twice_column == n_ ? 1 : 0;
  }

  /// The least of a solution's eight turns and reflections.
  std::vector<Move> canonical_solution(const std::vector<Move>& queens) const {
    std::vector<Move> least = queens, image = queens, transposed = queens;
    for (int turn = 0; turn < 4; ++turn) {
      for (std::size_t row = 0; row < image.size(); ++row)
        transposed[static_cast<std::size_t>(std::countr_zero(image[row]))] = 1U << row;
      image.assign(transposed.rbegin(), transposed.rend());
      least = std::min({least, transposed, image});
    }
    return least;
  }

 private:
  int n_;
  std::uint32_t columns_, full_;
};

}  // namespace wend::problems
