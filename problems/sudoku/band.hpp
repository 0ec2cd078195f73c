#pragma once

#include <cstdint>

/// What follows for one digit from the cells where it may still stand. Nothing here branches, so that a
/// loop over the digits becomes vector instructions.
namespace wend::problems::band {

// A band is three rows of the grid:    0  1  2 |  3  4  5 |  6  7  8
// In octal, each figure is a triad,    9 10 11 | 12 13 14 | 15 16 17
// the three cells that a row and      18 19 20 | 21 22 23 | 24 25 26
// a box share.
using Cells = std::uint32_t;
constexpr Cells whole = 0777'777'777, row_starts = 0001'001'001, row_ends = 0400'400'400;

/// The whole of each row that has one of `cells`.
constexpr Cells rows_of(Cells cells) {
  const Cells ends = (((cells & ~row_ends) + (whole ^ row_ends)) | cells) & row_ends;
  return (ends << 1) - (ends >> 8);
}

/// The first of `cells` in each row.
constexpr Cells first_in_row(Cells cells) { return cells & ~(((cells | row_ends) - row_starts) ^ (~cells & row_ends)); }

/// Those of `cells` that share their row with no other.
constexpr Cells alone_in_row(Cells cells) { return cells & ~rows_of(cells ^ first_in_row(cells)); }

/// Nine bits: the columns that have one of `cells`.
constexpr Cells columns_of(Cells cells) { return (cells | cells >> 9 | cells >> 18) & 0777; }
constexpr Cells in_every_row(Cells columns) { return columns | columns << 9 | columns << 18; }

// Each of these gives a bit the value of its neighbour, wrapping round.
constexpr Cells next_row(Cells cells) { return (cells >> 9 | cells << 18) & whole; }
constexpr Cells next_box(Cells cells) { return (cells >> 3 & 0077'077'077) | (cells << 6 & 0700'700'700); }
constexpr Cells next_column_in_box(Cells columns) { return (columns >> 1 & 0333) | (columns << 2 & 0444); }

/// Keeps a triad only if the other two rows can then take the other two boxes, one way round or the other.
constexpr Cells fit_rows_to_boxes(Cells cells) {
  const Cells triads = (cells | cells >> 1 | cells >> 2) & 0111'111'111;
  const Cells one = next_box(triads), other = next_box(one);
  const Cells fitting = next_row((one & next_row(other)) | (other & next_row(one)));
  return cells & ((fitting << 3) - fitting);
}

/// The columns that a band may use, given those open to the other two bands: the same rule, turned upright.
constexpr Cells columns_left_by(Cells a, Cells b) {
  return next_column_in_box((a & next_column_in_box(b)) | (b & next_column_in_box(a)));
}

}  // namespace wend::problems::band
