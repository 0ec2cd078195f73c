#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

namespace wend::problems {

/// The least total of `costs[row][column]` over the ways to give each of `n` rows its own column.
///
/// The Hungarian method: a row takes its cheapest column if that is free, and otherwise the shortest chain of
/// exchanges. O(n³) at worst.
template <int Capacity>
int cheapest_matching(const std::array<const std::uint16_t*, Capacity>& costs, int n) {
  constexpr int none = -1, far = std::numeric_limits<int>::max();
  std::array<int, Capacity> row_of, column_of, price, distance, reached_from, order;
  for (int c = 0; c < n; ++c) {
    row_of[c] = none;
    price[c] = 0;
  }

  for (int newcomer = 0; newcomer < n; ++newcomer) {
    for (int c = 0; c < n; ++c) {
      distance[c] = costs[newcomer][c] + price[c];
      reached_from[c] = newcomer;
      order[c] = c;
    }
    // The columns order[0 .. settled) have their final distance.
    int settled = 0, column = none;
    for (;; ++settled) {
      int nearest = settled, least = far;
      for (int i = settled; i < n; ++i) {
        const int rank = 2 * distance[order[i]] + (row_of[order[i]] != none);  // A free column wins a tie.
        if (rank < least) {
          least = rank;
          nearest = i;
        }
      }
      std::swap(order[settled], order[nearest]);
      column = order[settled];
      const int row = row_of[column];
      if (row == none) break;
      const int base = distance[column] - costs[row][column] - price[column];
      for (int i = settled + 1; i < n; ++i) {
        const int c = order[i], through = base + costs[row][c] + price[c];
        if (through < distance[c]) {
          distance[c] = through;
          reached_from[c] = row;
        }
      }
    }
    for (int i = 0; i < settled; ++i) price[order[i]] += distance[column] - distance[order[i]];
    for (column_of[newcomer] = none; column != none;) {
      row_of[column] = reached_from[column];
      std::swap(column, column_of[row_of[column]]);
    }
  }

  int total = 0;
  for (int c = 0; c < n; ++c) total += costs[row_of[c]][c];
  return total;
}

}  // namespace wend::problems
