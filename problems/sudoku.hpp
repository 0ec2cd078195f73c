#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string>

#include <wend/problem.hpp>

#include "sudoku/band.hpp"

namespace wend::problems {

/// Sudoku on nine by nine cells, numbered row after row from 0.
class Sudoku {
 public:
  /// A digit from 1 to 9 for each cell, or 0 for a blank.
  using Grid = std::array<std::uint8_t, 81>;
  /// A set of cells, band by band.
  using Cells = std::array<band::Cells, 3>;
  /// Nine digits, padded to fill whole vector registers.
  static constexpr int lanes = 16;

  struct State {
    /// For each band and each digit less one, the cells where that digit stands or may yet stand.
    std::array<std::array<band::Cells, lanes>, 3> room;
    Cells blank;
  };
  struct Move {
    std::uint8_t cell, digit;
  };
  static constexpr bool tree = true;

  /// Throws wend::Error, naming both cells, if two givens conflict.
  explicit Sudoku(const Grid& givens) {
    for (int b = 0; b < 3; ++b) std::fill_n(start_.room[b].begin(), 9, start_.blank[b] = band::whole);
    for (int cell = 0; cell < 81; ++cell) {
      if (!givens[cell]) continue;
      if (givens[cell] > 9) throw Error(cell_name(cell) + " holds no digit from 1 to 9");
      if (!has_room(start_, cell, givens[cell]))
        throw Error(cell_name(rival(givens, cell, givens[cell])) + " and " + cell_name(cell) + " both hold " +
                    std::to_string(givens[cell]));
      start_ = apply(start_, {std::uint8_t(cell), givens[cell]});
    }
  }

  static std::string cell_name(int cell) { return {'r', char('1' + cell / 9), 'c', char('1' + cell % 9)}; }

  static Grid grid(const State& s) {
    Grid digits{};
    for (int cell = 0; cell < 81; ++cell)
      if (!contains(s.blank, cell)) digits[cell] = std::uint8_t(std::countr_zero(candidates(s, cell)));
    return digits;
  }

  State start() const { return start_; }
  bool is_goal(const State& s) const { return !(s.blank[0] | s.blank[1] | s.blank[2]); }

  /// Every digit in every blank cell whose row, column and box lack it.
  void moves(const State& s, auto emit) const {
    const Grid digits = grid(s);
    for_each(s.blank, [&](int cell) {
      for (std::uint8_t digit = 1; digit <= 9; ++digit)
        if (rival(digits, cell, digit) < 0) emit(Move{std::uint8_t(cell), digit});
    });
  }

  /// The candidates of one cell: of those with the fewest, the one that sees the most blanks.
  void branches(const State& s, auto emit) const {
    int best = -1;
    for_each(most_constrained(s), [&](int cell) {
      int seen = 0;
      for (int b = 0; b < 3; ++b) seen += std::popcount(peers()[cell][b] & s.blank[b]);
      best = std::max(best, seen << 7 | cell);
    });
    if (best < 0) return;
    for (unsigned rest = candidates(s, best & 127); rest; rest &= rest - 1)
      emit(Move{std::uint8_t(best & 127), std::uint8_t(std::countr_zero(rest))});
  }

  State apply(const State& s, Move move) const {
    State next;
    for (int b = 0; b < 3; ++b) {
      const band::Cells bit = b == move.cell / 27 ? 1u << move.cell % 27 : 0, seen = peers()[move.cell][b];
#pragma GCC unroll 1
      for (int d = 0; d < lanes; ++d)
        next.room[b][d] = d + 1 == move.digit ? (s.room[b][d] & ~seen) | bit : s.room[b][d] & ~bit;
      next.blank[b] = s.blank[b] & ~bit;
    }
    return next;
  }

  /// Naked singles, hidden singles and locked candidates, until a round settles no further cell.
  bool propagate(State& s, auto forced) const {
    Cells settled = complement(s.blank);
    for (band::Cells progress = 1; progress;) {
      band::Cells wrong = narrow(s, settled);
      progress = 0;
      for (int b = 0; b < 3; ++b) {
        const auto [one, two, three] = count_candidates(s, b);
        wrong |= one ^ band::whole;
        progress |= settled[b] ^ one ^ two;
        settled[b] = one ^ two;
      }
      if (wrong) return false;
    }
    for (int b = 0; b < 3; ++b) s.blank[b] ^= settled[b] &= s.blank[b];
    for_each(settled,
             [&](int cell) { forced(Move{std::uint8_t(cell), std::uint8_t(std::countr_zero(candidates(s, cell)))}); });
    return true;
  }

 private:
  /// One round for all digits, given the cells with one candidate. True if it leaves a digit no room in some band.
  [[gnu::always_inline]] static bool narrow(State& s, const Cells settled) {
    decltype(s.room) room, alone;
    Cells taken{};
    for (int d = 0; d < lanes; ++d) {
      Cells cells, columns;
      for (int b = 0; b < 3; ++b) {
        // Of two in a row only the first stays, which leaves the other's cell with no candidate.
        const band::Cells fixed = band::first_in_row(s.room[b][d] & settled[b]);
        cells[b] = band::fit_rows_to_boxes((s.room[b][d] & ~band::rows_of(fixed)) | fixed);
        columns[b] = band::columns_of(cells[b]);
      }
      for (int b = 0; b < 3; ++b) {
        room[b][d] = cells[b] & band::in_every_row(band::columns_left_by(columns[(b + 1) % 3], columns[(b + 2) % 3]));
        taken[b] |= alone[b][d] = band::alone_in_row(room[b][d]);
      }
    }
    band::Cells homeless = 0;
#pragma GCC unroll 1
    for (int d = 0; d < lanes; ++d) {
      homeless |= room[0][d] ? 0 : s.room[0][d];
      for (int b = 0; b < 3; ++b) s.room[b][d] = (room[b][d] & ~taken[b]) | alone[b][d];
    }
    return homeless;
  }

  static Cells complement(const Cells& c) { return {c[0] ^ band::whole, c[1] ^ band::whole, c[2] ^ band::whole}; }

  /// The cells of a band with at least one, two and three candidates.
  static std::array<band::Cells, 3> count_candidates(const State& s, int b) {
    band::Cells one = 0, two = 0, three = 0;
    for (int d = 0; d < 9; ++d) {
      three |= two & s.room[b][d];
      two |= one & s.room[b][d];
      one |= s.room[b][d];
    }
    return {one, two, three};
  }

  /// The blank cells with two candidates or fewer, or else those with the fewest.
  static Cells most_constrained(const State& s) {
    Cells found;
    for (int b = 0; b < 3; ++b) found[b] = s.blank[b] & ~count_candidates(s, b)[2];
    for (int size = 3; size <= 9 && found == Cells{}; ++size)
      for_each(s.blank, [&](int cell) {
        if (std::popcount(candidates(s, cell)) == size) found[cell / 27] |= 1u << cell % 27;
      });
    return found;
  }

  static bool has_room(const State& s, int cell, int digit) { return s.room[cell / 27][digit - 1] >> cell % 27 & 1; }

  /// Bit n stands for the digit n.
  static unsigned candidates(const State& s, int cell) {
    unsigned digits = 0;
#pragma GCC unroll 1
    for (int d = 0; d < lanes; ++d) digits |= (s.room[cell / 27][d] >> cell % 27 & 1) << (d + 1);
    return digits;
  }

  /// The first cell that sees `cell` and holds `digit`, or -1.
  static int rival(const Grid& digits, int cell, int digit) {
    for (int other = 0; other < 81; ++other)
      if (digits[other] == digit && contains(peers()[cell], other)) return other;
    return -1;
  }

  static bool contains(const Cells& cells, int cell) { return cells[cell / 27] >> cell % 27 & 1; }
  static void for_each(const Cells& cells, auto visit) {
    for (int b = 0; b < 3; ++b)
      for (band::Cells rest = cells[b]; rest; rest &= rest - 1) visit(27 * b + std::countr_zero(rest));
  }

  /// For each cell, the others in its row, column and box.
  static const std::array<Cells, 81>& peers() {
    static constexpr auto table = [] {
      std::array<Cells, 81> found{};
      for (int a = 0; a < 81; ++a)
        for (int b = 0; b < 81; ++b)
          if (a != b && (a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3)))
            found[a][b / 27] |= 1u << b % 27;
      return found;
    }();
    return table;
  }

  State start_{};
};

}  // namespace wend::problems
