#include "rank_table.hpp"

#include <algorithm>
#include <bit>

namespace wend::detail {
namespace {

constexpr Word low_bit_of_each = 0x5555555555555555;
constexpr std::size_t ahead = 32;

Word peek(Word& word) { return std::atomic_ref(word).load(std::memory_order_relaxed); }

/// Moves to the front the ranks for which `is_new(word, shift)`, with no branch on the answer.
template <class F>
std::size_t filter(Word* cells, Word* ranks, std::size_t count, F is_new) {
  std::size_t kept = 0;
  const auto test = [&](std::size_t i) {
    const Word rank = ranks[i];
    ranks[kept] = rank;
    kept += is_new(cells[rank / 32], rank % 32 * 2);
  };
  for (std::size_t i = 0; i < std::min(ahead, count); ++i) __builtin_prefetch(cells + ranks[i] / 32);
  std::size_t i = 0;
  for (; i + ahead < count; ++i) __builtin_prefetch(cells + ranks[i + ahead] / 32), test(i);
  for (; i < count; ++i) test(i);
  return kept;
}

}  // namespace

std::size_t RankTable::keep_new(Word* ranks, std::size_t count, Word mark) {
  Word* const cells = cells_.data();
  if (!shared_) {
    return filter(cells, ranks, count, [mark](Word& word, Word shift) {
      const Word is_new = (word >> shift & done) == 0 ? 1 : 0;
      word |= is_new * mark << shift;
      return is_new;
    });
  }
  // Most ranks have been seen, and need no locked instruction.
  count = filter(cells, ranks, count,
                 [](Word& word, Word shift) -> Word { return (peek(word) >> shift & done) == 0 ? 1 : 0; });
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Word rank = ranks[i], bits = mark << rank % 32 * 2;
    ranks[kept] = rank;
    kept += (std::atomic_ref(cells[rank / 32]).fetch_or(bits, std::memory_order_relaxed) & bits) == 0 ? 1 : 0;
  }
  return kept;
}

std::size_t RankTable::take(Cursor& cursor, Word mark, Word* out, std::size_t wanted) {
  constexpr std::size_t stretch = 8192;
  Word* const cells = cells_.data();
  const Word others = ~(mark * low_bit_of_each);
  const bool shared = shared_;
  std::size_t count = 0;
  while (count < wanted) {
    if (cursor.next == cursor.end) {
      cursor.next = std::min(unread_.fetch_add(stretch, std::memory_order_relaxed), cells_.size());
      cursor.end = std::min(cursor.next + stretch, cells_.size());
      if (cursor.next == cursor.end) break;
    }
    std::size_t at = cursor.next;
    for (const std::size_t end = cursor.end; at < end && count < wanted; ++at) {
      const Word word = peek(cells[at]), equal = word ^ others;
      Word found = equal & equal >> 1 & low_bit_of_each;
      if (found == 0) continue;
      if (shared)
        std::atomic_ref(cells[at]).fetch_or(found * done, std::memory_order_relaxed);
      else
        cells[at] = word | found * done;
      // Listing in fours, past the end if need be, saves guessing how many there are.
      Word* next = out + count;
      count += static_cast<std::size_t>(std::popcount(found));
      do {
        for (int i = 0; i < 4; ++i, found &= found - 1)
          *next++ = at * 32 + static_cast<Word>(std::countr_zero(found)) / 2;
      } while (found != 0);
    }
    cursor.next = at;
  }
  return count;
}

}  // namespace wend::detail
