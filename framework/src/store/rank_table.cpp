#include "rank_table.hpp"

#include <algorithm>
#include <bit>

namespace wend::detail {
namespace {

constexpr Word low_bit_of_each = 0x5555555555555555;

Word peek(Word& word) { return std::atomic_ref(word).load(std::memory_order_relaxed); }

/// Moves to the front the ranks for which `is_new(word, shift)`, with no branch on the answer.
///
/// Where a rank is written depends on the answers before it, and the processor holds back loads that follow such a
/// write. So a few ranks are read, then tested, and only then written.
template <Word Width, class F>
std::size_t filter(Word* cells, Word* ranks, std::size_t count, F is_new) {
  constexpr Word in_a_word = 64 / Width;
  constexpr std::size_t ahead = 64, together = 4;
  std::size_t kept = 0;
  const auto test = [&]<std::size_t Count>(std::size_t first) {
    Word rank[Count], answer[Count];
    for (std::size_t i = 0; i < Count; ++i) rank[i] = ranks[first + i];
    for (std::size_t i = 0; i < Count; ++i) answer[i] = is_new(cells[rank[i] / in_a_word], rank[i] % in_a_word * Width);
    for (std::size_t i = 0; i < Count; ++i) {
      ranks[kept] = rank[i];
      kept += answer[i];
    }
  };
  const auto fetch = [&](std::size_t i)
                         __attribute__((always_inline)) { __builtin_prefetch(cells + ranks[i] / in_a_word); };
  for (std::size_t i = 0; i < std::min(ahead, count); ++i) fetch(i);
  std::size_t done = 0;
  for (; done + ahead + together <= count; done += together) {
    for (std::size_t i = 0; i < together; ++i) fetch(done + ahead + i);
    test.template operator()<together>(done);
  }
  for (; done + together <= count; done += together) test.template operator()<together>(done);
  for (; done < count; ++done) test.template operator()<1>(done);
  return kept;
}

template <Word Width>
std::size_t mark_new(Word* cells, Word* ranks, std::size_t count, Word mark, bool shared) {
  constexpr Word cell = (1 << Width) - 1;
  mark &= cell;
  if (!shared) {
    return filter<Width>(cells, ranks, count, [mark](Word& word, Word shift) {
      const Word is_new = (word >> shift & cell) == 0 ? 1 : 0;
      word |= (Width == 1 ? 1 : is_new * mark) << shift;
      return is_new;
    });
  }
  // Most ranks have been seen, and need no locked instruction.
  count = filter<Width>(cells, ranks, count,
                        [](Word& word, Word shift) -> Word { return (peek(word) >> shift & cell) == 0 ? 1 : 0; });
  // A rank is claimed by one bit, which is one instruction; a second bit, for "done", is set by the winner.
  const Word claim = mark == 2 ? 1 : 0;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Word rank = ranks[i], bit = Word{1} << (rank * Width + claim) % 64;
    ranks[kept] = rank;
    kept += (std::atomic_ref(cells[rank * Width / 64]).fetch_or(bit, std::memory_order_relaxed) & bit) == 0 ? 1 : 0;
  }
  for (std::size_t i = 0; mark == RankTable::done && i < kept; ++i)
    std::atomic_ref(cells[ranks[i] / 32]).fetch_or(Word{2} << ranks[i] % 32 * 2, std::memory_order_relaxed);
  return kept;
}

/// Each of 32 bits, twice.
Word doubled(Word half) {
  half = (half | half << 16) & 0x0000ffff0000ffff;
  half = (half | half << 8) & 0x00ff00ff00ff00ff;
  half = (half | half << 4) & 0x0f0f0f0f0f0f0f0f;
  half = (half | half << 2) & 0x3333333333333333;
  return ((half | half << 1) & low_bit_of_each) * RankTable::done;
}

}  // namespace

std::size_t RankTable::keep_new(Word* ranks, std::size_t count, Word mark, bool shared) {
  return is_wide_ ? mark_new<2>(cells_.data(), ranks, count, mark, shared)
                  : mark_new<1>(cells_.data(), ranks, count, mark, shared);
}

void RankTable::widen() {
  if (is_wide_) return;
  const std::size_t words = cells_.size();
  cells_.resize_exactly(2 * words);
  for (std::size_t i = words; i-- > 0;) {
    const Word word = cells_[i];
    cells_[2 * i] = doubled(word & 0xffffffff);
    cells_[2 * i + 1] = doubled(word >> 32);
  }
  is_wide_ = true;
}

std::size_t RankTable::take(Cursor& cursor, Word mark, Word* out, std::size_t wanted, bool shared) {
  constexpr std::size_t stretch = 8192;
  Word* const cells = cells_.data();
  const Word others = ~(mark * low_bit_of_each);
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
