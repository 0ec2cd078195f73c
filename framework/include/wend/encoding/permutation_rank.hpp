#pragma once

// The rank of a permutation is its Lehmer code: digit i counts the later elements that are smaller.
// With a gap, the first digit is where 0 lies and the others rank the rest, so moving 0 by one changes one digit:
//
//   3 1 0 2   ->   gap 2, then 3 1 2   ->   digits 2 2 0 0   in bases 4 3 2 1

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "wend/encoding/radix.hpp"

namespace wend::detail {

inline constexpr std::size_t max_ranked_permutation = 20;
using SmallPermutation = std::array<std::uint8_t, max_ranked_permutation>;

/// Appends one permutation's digits to `rank`. False if an element repeats.
inline bool rank_permutation(const SmallPermutation& order, std::size_t n, bool gap, Word& rank) {
  std::uint32_t unused = (1U << n) - 1;
  std::size_t base = n;
  if (gap) {
    std::size_t zero = 0;
    while (zero < n && order[zero] != 0) ++zero;
    if (zero == n) return false;
    rank = rank * base-- + zero;
    unused &= ~1U;
  }
  for (std::size_t i = 0; i < n; ++i) {
    if (gap && order[i] == 0) continue;
    const std::uint32_t bit = 1U << order[i];
    rank = rank * base-- + static_cast<Word>(std::popcount(unused & (bit - 1)));
    unused &= ~bit;
  }
  return unused == 0;
}

/// Takes one permutation's digits off `rank`.
inline SmallPermutation unrank_permutation(Word& rank, std::size_t n, bool gap) {
  SmallPermutation order{};
  for (std::size_t i = n; i-- > 0; rank /= n - i) order[i] = static_cast<std::uint8_t>(rank % (n - i));
  const std::size_t first = gap ? 1 : 0;
  for (std::size_t i = n; i-- > first;)
    for (std::size_t j = i + 1; j < n; ++j) order[j] += order[j] >= order[i] ? 1 : 0;
  if (gap) {
    const std::size_t zero = order[0];
    for (std::size_t i = 0; i < n; ++i)
      order[i] = static_cast<std::uint8_t>(i < zero ? order[i + 1] + 1 : i > zero ? order[i] + 1 : 0);
  }
  return order;
}

/// The same two functions for a register of permutations at once, one in each byte lane.
class PermutationLanes {
 public:
#if defined(__AVX512BW__)
  static constexpr std::size_t lanes = 64;
#elif defined(__AVX2__)
  static constexpr std::size_t lanes = 32;
#else
  static constexpr std::size_t lanes = 16;
#endif
  static constexpr std::size_t max_length = 16;
  using Row = std::int8_t __attribute__((vector_size(16)));
  using Column = std::int8_t __attribute__((vector_size(lanes)));
  struct Columns {
    Column at[max_length + 1];
  };

  PermutationLanes(std::size_t n, bool gap) : n_(n), gap_(gap) {
    for (std::size_t i = 0; i < n && n <= max_length; ++chunk_count_) {
      Word product = 1;
      while (i < n && product * (n - i) <= 65535) product *= n - i++;
      chunks_[chunk_count_] = {i, Radix(product)};
    }
  }

  /// Turns 16 rows of 16 bytes into 16 columns, and so also back.
  static void transpose(Row (&rows)[16]) {
#pragma GCC unroll 4
    for (int round = 0; round < 4; ++round) {
      Row mixed[16];
#pragma GCC unroll 8
      for (std::size_t i = 0; i < 8; ++i) {
        mixed[2 * i] =
            __builtin_shufflevector(rows[i], rows[i + 8], 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
        mixed[2 * i + 1] =
            __builtin_shufflevector(rows[i], rows[i + 8], 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
      }
#pragma GCC unroll 16
      for (std::size_t i = 0; i < 16; ++i) rows[i] = mixed[i];
    }
  }

  /// False if some lane is no permutation. Spoils `columns`.
  template <bool First>
  bool rank(Columns& columns, Word* __restrict ranks) const {
    Column* const at = columns.at;
    const auto n = static_cast<std::int8_t>(n_);
    Column bad{}, digits[max_length];
    for (std::size_t i = 0; i < n_; ++i) bad |= (at[i] < 0) | (at[i] >= n);
    if (gap_) {
      // Shifts the elements before the 0 up by one, over it.
      Column seen{}, zero{};
      for (std::size_t i = n_; i-- > 0;) {
        zero -= seen;
        seen |= at[i] == 0;
        if (i == 0) break;
        at[i] = seen ? at[i - 1] : at[i];
        bad |= at[i] == 0;
      }
      bad |= ~seen;
      digits[0] = zero;
    }
    for (std::size_t i = gap_ ? 1 : 0; i < n_; ++i) {
      Column smaller{};
      for (std::size_t j = i + 1; j < n_; ++j) {
        smaller -= at[j] < at[i];
        bad |= at[j] == at[i];
      }
      digits[i] = smaller;
    }
    for (std::size_t chunk = 0, i = 0; chunk < chunk_count_; ++chunk) {
      Wide sum{};
      for (; i < chunks_[chunk].end; ++i)
        sum = sum * static_cast<std::uint16_t>(n_ - i) + __builtin_convertvector(digits[i], Wide);
      std::uint16_t values[lanes];
      std::memcpy(values, &sum, sizeof values);
      const Word base = chunks_[chunk].radix.base();
      if (First && chunk == 0) {
        for (std::size_t lane = 0; lane < lanes; ++lane) ranks[lane] = values[lane];
      } else {
        for (std::size_t lane = 0; lane < lanes; ++lane) ranks[lane] = ranks[lane] * base + values[lane];
      }
    }
    const Column none{};
    return std::memcmp(&bad, &none, sizeof bad) == 0;
  }

  /// Leaves the place of each lane's 0 in the extra column, if there is a gap.
  template <bool First>
  void unrank(Word* __restrict ranks, Columns& columns) const {
    Column* const at = columns.at;
    for (std::size_t chunk = chunk_count_, i = n_; chunk-- > 0;) {
      const Radix radix = chunks_[chunk].radix;
      std::int32_t values[lanes];
      if (First && chunk == 0) {
        for (std::size_t lane = 0; lane < lanes; ++lane) values[lane] = static_cast<std::int32_t>(ranks[lane]);
      } else {
        for (std::size_t lane = 0; lane < lanes; ++lane)
          values[lane] = static_cast<std::int32_t>(radix.pop(ranks[lane]));
      }
      for (const std::size_t begin = chunk == 0 ? 0 : chunks_[chunk - 1].end; i > begin;) {
        const auto base = static_cast<std::int32_t>(n_ - --i);
        const float inverse = 1.0F / static_cast<float>(base);
        std::int8_t digits[lanes];
        for (std::size_t lane = 0; lane < lanes; ++lane) {
          // Exact, because the values are far below a float's 24 bits. NOLINTNEXTLINE(bugprone-incorrect-roundings)
          const auto rest = static_cast<std::int32_t>((static_cast<float>(values[lane]) + 0.5F) * inverse);
          digits[lane] = static_cast<std::int8_t>(values[lane] - rest * base);
          values[lane] = rest;
        }
        std::memcpy(&at[i], digits, sizeof digits);
      }
    }
    for (std::size_t i = n_; i-- > (gap_ ? 1U : 0U);)
      for (std::size_t j = i + 1; j < n_; ++j) at[j] -= at[j] >= at[i];
    if (!gap_) return;
    const Column zero = at[0];
    for (std::size_t i = 0; i < n_; ++i) {
      const auto place = static_cast<std::int8_t>(i);
      at[i] = ((zero > place ? at[i + 1] : at[i]) + 1) & (zero != place);
    }
    at[max_length] = zero;
  }

 private:
  using Wide = std::uint16_t __attribute__((vector_size(2 * lanes)));

  /// Digits whose bases multiply to less than 16 bits are combined in the lanes.
  struct Chunk {
    std::size_t end = 0;
    Radix radix;
  };

  std::size_t n_;
  bool gap_;
  std::array<Chunk, 4> chunks_{};
  std::size_t chunk_count_ = 0;
};

}  // namespace wend::detail
