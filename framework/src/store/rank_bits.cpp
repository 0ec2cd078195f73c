#include "rank_bits.hpp"

#include <algorithm>

#include "compaction.hpp"
#include "wend/runtime/workers.hpp"

namespace wend::detail {
namespace {

constexpr Word low_bit_of_each = 0x5555555555555555;

Word peek(Word& word) { return std::atomic_ref(word).load(std::memory_order_relaxed); }

/// Moves to the front the ranks for which `is_new(word, shift)`.
template <Word Width, class F>
std::size_t filter(Word* cells, Word* ranks, std::size_t count, F is_new) {
  constexpr Word in_a_word = 64 / Width;
  constexpr std::size_t ahead = 64;
  const auto rank_at = [=](std::size_t i) { return ranks[i]; };
  const auto fetching_ahead = [=](std::size_t i) {
    __builtin_prefetch(cells + ranks[i + ahead] / in_a_word);
    return ranks[i];
  };
  const auto test = [=](Word rank) { return is_new(cells[rank / in_a_word], rank % in_a_word * Width); };
  const std::size_t tail = std::min(ahead, count);
  for (std::size_t i = 0; i < tail; ++i) __builtin_prefetch(cells + ranks[i] / in_a_word);
  Word* const middle = compact<4>(0, count - tail, fetching_ahead, test, ranks);
  return static_cast<std::size_t>(compact<4>(count - tail, count, rank_at, test, middle) - ranks);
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
  for (std::size_t i = 0; mark == RankBits::done && i < kept; ++i)
    std::atomic_ref(cells[ranks[i] / 32]).fetch_or(Word{2} << ranks[i] % 32 * 2, std::memory_order_relaxed);
  return kept;
}

/// Each of 32 bits, twice.
Word doubled(Word half) {
  half = (half | half << 16) & 0x0000ffff0000ffff;
  half = (half | half << 8) & 0x00ff00ff00ff00ff;
  half = (half | half << 4) & 0x0f0f0f0f0f0f0f0f;
  half = (half | half << 2) & 0x3333333333333333;
  return ((half | half << 1) & low_bit_of_each) * RankBits::done;
}

}  // namespace

std::size_t RankBits::keep_new(Word* ranks, std::size_t count, Word mark) {
  return is_wide_ ? mark_new<2>(words_.data(), ranks, count, mark, workers_ > 1)
                  : mark_new<1>(words_.data(), ranks, count, mark, workers_ > 1);
}

bool RankBits::claim(Cursor& cursor) {
  constexpr std::size_t stretch = 4096;
  if (unclaimed_.load(std::memory_order_relaxed) >= words()) return false;
  budget_.spend(0, 0);
  cursor.next = std::min(unclaimed_.fetch_add(stretch, std::memory_order_relaxed), words());
  cursor.end = std::min(cursor.next + stretch, words());
  return cursor.next != cursor.end;
}

void RankBits::insert(const Word* ranks, std::size_t count) {
  constexpr std::size_t ahead = 32;
  Word* const cells = words_.data();
  const bool shared = workers_ > 1;
  for (std::size_t i = 0; i < std::min(ahead, count); ++i) __builtin_prefetch(cells + ranks[i] / 64);
  for (std::size_t i = 0; i < count; ++i) {
    __builtin_prefetch(cells + ranks[std::min(i + ahead, count - 1)] / 64, 1);
    Word& target = cells[ranks[i] / 64];
    const Word added = Word{1} << ranks[i] % 64;
    if (!shared)
      target |= added;
    else if ((peek(target) & added) == 0)
      std::atomic_ref(target).fetch_or(added, std::memory_order_relaxed);
  }
}

std::uint64_t RankBits::take_new(const RankBits& offered, RankBits& seen) {
  std::atomic<std::uint64_t> total = 0;
  rewind();
  in_parallel(words() > 1 << 16 ? workers_ : 1, budget_, [&](unsigned /*worker*/) {
    Word *const mine = words_.data(), *const old = seen.words_.data();
    const Word* const theirs = offered.words_.data();
    std::uint64_t size = 0;
    for (Cursor cursor; claim(cursor);) {
      for (std::size_t i = cursor.next, end = cursor.end; i < end; ++i) {
        const Word fresh = theirs[i] & ~old[i];
        mine[i] = fresh;
        old[i] |= fresh;
        size += static_cast<std::uint64_t>(std::popcount(fresh));
      }
    }
    total += size;
  });
  return total;
}

void RankBits::widen() {
  if (is_wide_) return;
  const std::size_t narrow = words();
  words_.resize_exactly(2 * narrow);
  for (std::size_t i = narrow; i-- > 0;) {
    const Word bits = words_[i];
    words_[2 * i] = doubled(bits & 0xffffffff);
    words_[2 * i + 1] = doubled(bits >> 32);
  }
  is_wide_ = true;
}

std::size_t RankBits::take(Cursor& cursor, Word mark, Word* out, std::size_t wanted) {
  Word* const cells = words_.data();
  const Word others = ~(mark * low_bit_of_each);
  const bool shared = workers_ > 1;
  std::size_t count = 0;
  while (count < wanted && (cursor.next != cursor.end || claim(cursor))) {
    std::size_t at = cursor.next;
    for (const std::size_t end = cursor.end; at < end && count < wanted; ++at) {
      const Word held = peek(cells[at]), equal = held ^ others;
      const Word found = equal & equal >> 1 & low_bit_of_each;
      if (found == 0) continue;
      if (shared)
        std::atomic_ref(cells[at]).fetch_or(found * done, std::memory_order_relaxed);
      else
        cells[at] = held | found * done;
      count += list<2>(found, at, out + count);
    }
    cursor.next = at;
  }
  return count;
}

}  // namespace wend::detail
