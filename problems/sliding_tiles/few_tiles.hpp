#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>
#include <wend/problem.hpp>

namespace wend::problems {

/// The sliding puzzle with all but a few tiles taken off. Only their moves count, so the blank may be anywhere in the
/// region of empty cells that it is in. Regions are numbered by their first cells.
///
///   0 a 1 1
///   b 1 1 1      a may slide left if the blank is in region 0, and right or down if it is in region 1
class FewTiles {
 public:
  static constexpr std::size_t most = 6, most_cells = 32;
  struct State {
    std::array<std::uint8_t, most + 1> cells;
    std::uint8_t region;
  };
  using Move = int;
  static constexpr bool reversible = true;

  FewTiles(int rows, int columns, const std::vector<int>& homes, int blank)
      : count_(homes.size()), cells_(rows * columns), columns_(static_cast<unsigned>(columns)) {
    for (int cell = 0; cell < cells_; ++cell) {
      board_ |= only(cell);
      if (cell % columns != 0) has_left_ |= only(cell);
    }
    for (int cell = 0; cell < cells_; ++cell) beside_[cell] = widened(only(cell)) & board_ & ~only(cell);
    for (std::size_t tile = 0; tile < count_; ++tile) goal_.cells[tile] = static_cast<std::uint8_t>(homes[tile]);
    goal_.region = region_of(only(blank), empty_cells(goal_));
  }

  std::array<State, 1> goals() const { return {goal_}; }

  void successors(const State& s, auto emit) const {
    const Cells empty = empty_cells(s), region = nth_region(s.region, empty);
    for (std::size_t tile = 0; tile < count_; ++tile) {
      const Cells from = only(s.cells[tile]);
      for (Cells targets = beside_[s.cells[tile]] & region; targets != 0; targets &= targets - 1) {
        State next = s;
        next.cells[tile] = static_cast<std::uint8_t>(std::countr_zero(targets));
        next.region = region_of(from, empty ^ from ^ first_of(targets));
        emit(0, next);
      }
    }
  }

  // One path runs through all the cells, and k tiles cut it into k + 1 pieces at most.
  auto fields() const {
    return wend::fields(wend::array(&State::cells, count_, 0, cells_ - 1), wend::field(&State::region, 0, count_));
  }

 private:
  using Cells = std::uint64_t;

  static Cells only(int cell) { return Cells{1} << cell; }
  static Cells first_of(Cells cells) { return cells & (0 - cells); }

  Cells widened(Cells cells) const {
    return cells | cells << columns_ | cells >> columns_ | (cells << 1 & has_left_) | (cells & has_left_) >> 1;
  }

  Cells empty_cells(const State& s) const {
    Cells empty = board_;
    for (std::size_t tile = 0; tile < count_; ++tile) empty &= ~only(s.cells[tile]);
    return empty;
  }

  /// Spreads from `cells` until it can go no farther, or meets one of `enough`.
  Cells flood(Cells cells, Cells empty, Cells enough = 0) const {
    for (Cells before = 0; cells != before && (cells & enough) == 0;) {
      before = cells;
      cells = widened(widened(cells) & empty) & empty;
    }
    return cells;
  }

  Cells nth_region(unsigned n, Cells empty) const {
    for (; n > 0; --n) empty &= ~flood(first_of(empty), empty);
    return flood(first_of(empty), empty);
  }

  std::uint8_t region_of(Cells cell, Cells empty) const {
    std::uint8_t region = 0;
    const Cells mine = flood(cell, empty, first_of(empty));
    for (; (mine & first_of(empty)) == 0; ++region) empty &= ~flood(first_of(empty), empty);
    return region;
  }

  std::size_t count_;
  int cells_;
  unsigned columns_;
  Cells board_ = 0, has_left_ = 0;
  std::array<Cells, most_cells> beside_{};
  State goal_{};
};

}  // namespace wend::problems
