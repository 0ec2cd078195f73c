#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>

#include "wend/encoding/keys.hpp"
#include "wend/runtime/workers.hpp"

namespace wend::detail {

/// A bit for each rank, which several workers may set at once.
class RankPlane {
 public:
  RankPlane(Budget& budget, std::uint64_t ranks, unsigned workers)
      : budget_(budget), bits_(&budget, ranks / 64 + 1), ranks_(ranks), workers_(workers) {}

  std::size_t words() const { return bits_.size(); }
  Word operator[](std::size_t at) const { return std::atomic_ref(bits_[at]).load(std::memory_order_relaxed); }
  /// The bits of one word that are clear, and stand for a rank.
  Word absent(std::size_t at) const {
    return ~(*this)[at] & (at + 1 == words() ? (Word{1} << ranks_ % 64) - 1 : ~Word{0});
  }
  Word bit(Word rank) const { return (*this)[rank / 64] >> rank % 64 & 1; }
  [[gnu::always_inline]] void prefetch(Word rank) const { __builtin_prefetch(bits_.data() + rank / 64); }

  /// Writes the ranks that the bits of word `at` stand for, and returns how many.
  static std::size_t list(Word bits, std::size_t at, Word* ranks) {
    std::size_t count = 0;
    for (; bits != 0; bits &= bits - 1) ranks[count++] = at * 64 + static_cast<Word>(std::countr_zero(bits));
    return count;
  }

  void insert(const Word* ranks, std::size_t count) {
    constexpr std::size_t ahead = 32;
    Word* const words = bits_.data();
    const bool shared = workers_ > 1;
    for (std::size_t i = 0; i < std::min(ahead, count); ++i) prefetch(ranks[i]);
    for (std::size_t i = 0; i < count; ++i) {
      __builtin_prefetch(words + ranks[std::min(i + ahead, count - 1)] / 64, 1);
      set(words[ranks[i] / 64], Word{1} << ranks[i] % 64, shared);
    }
  }

  /// Inserts the ranks, moves those that were absent to the front, and returns how many. Two workers may both keep a
  /// rank, which repeats a little work and changes no cost.
  std::size_t keep_new(Word* ranks, std::size_t count) {
    Word* const words = bits_.data();
    const bool shared = workers_ > 1;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Word rank = ranks[i];
      ranks[kept] = rank;
      kept += set(words[rank / 64], Word{1} << rank % 64, shared) ? 1 : 0;
    }
    return kept;
  }

  /// Becomes the ranks that are `offered` and not `seen`, adds them to `seen`, and returns how many they are.
  std::uint64_t take_new(const RankPlane& offered, RankPlane& seen) {
    constexpr std::size_t stretch = 1 << 16;
    std::atomic<std::size_t> unread = 0;
    std::atomic<std::uint64_t> total = 0;
    in_parallel(words() > stretch ? workers_ : 1, budget_, [&](unsigned /*worker*/) {
      Word *const mine = bits_.data(), *const old = seen.bits_.data();
      const Word* const theirs = offered.bits_.data();
      for (std::size_t first = 0; (first = unread.fetch_add(stretch)) < words(); budget_.spend(0, 0)) {
        std::uint64_t size = 0;
        for (std::size_t i = first, last = std::min(first + stretch, words()); i < last; ++i) {
          const Word fresh = theirs[i] & ~old[i];
          mine[i] = fresh;
          old[i] |= fresh;
          size += static_cast<std::uint64_t>(std::popcount(fresh));
        }
        total += size;
      }
    });
    return total;
  }

 private:
  /// Whether the bit was clear.
  static bool set(Word& target, Word bit, bool shared) {
    const std::atomic_ref word(target);
    const Word before = word.load(std::memory_order_relaxed);
    if (!shared)
      word.store(before | bit, std::memory_order_relaxed);
    else if ((before & bit) == 0)
      word.fetch_or(bit, std::memory_order_relaxed);
    return (before & bit) == 0;
  }

  Budget& budget_;
  Buffer<Word> bits_;
  std::uint64_t ranks_;
  unsigned workers_;
};

}  // namespace wend::detail
