#pragma once

#include <atomic>
#include <bit>
#include <cstdint>

#include "wend/store/layer_store.hpp"

namespace wend::detail {

/// A set of ranks, with a bit for each, that several workers may add to at once.
///
/// Once widened it has two bits for each:   0 unseen   1, 2 waiting in one layer or the next   3 done
/// A search with large layers then needs no list of them: it finds a layer by reading the bits.
class RankBits {
 public:
  static constexpr Word done = 3;

  /// The words that one worker is reading.
  struct Cursor {
    std::size_t next = 0, end = 0;
  };

  RankBits(std::uint64_t ranks, unsigned workers, Budget& budget)
      : budget_(budget), words_(&budget, ranks / 64 + 1), ranks_(ranks), workers_(workers) {}

  /// Before widening, which takes as much again.
  static std::uint64_t bytes_for(std::uint64_t ranks) { return ranks / 8 + 8; }

  /// Gives `mark` to the unseen ranks, moves them to the front and returns how many.
  std::size_t keep_new(Word* ranks, std::size_t count, Word mark = done);
  bool has_seen(Word rank) const { return (is_wide_ ? word(rank / 32) >> rank % 32 * 2 & done : bit(rank)) != 0; }
  MarkPlaces places() const { return {reinterpret_cast<std::uintptr_t>(words_.data()), is_wide_ ? 2U : 3U}; }

  std::size_t words() const { return words_.size(); }
  Word word(std::size_t at) const { return std::atomic_ref(words_[at]).load(std::memory_order_relaxed); }
  /// Gives the cursor some words that no worker has had since `rewind`. False if there are none.
  bool claim(Cursor& cursor);
  void rewind() { unclaimed_ = 0; }

  /// Writes the ranks whose cells of `Width` begin at these bits of word `at`, and returns how many. It writes in
  /// fours, past the end if need be, which saves guessing how many there are.
  template <Word Width = 1>
  static std::size_t list(Word bits, std::size_t at, Word* ranks) {
    const auto count = static_cast<std::size_t>(std::popcount(bits));
    while (bits != 0) {
      for (int i = 0; i < 4; ++i, bits &= bits - 1)
        *ranks++ = at * (64 / Width) + static_cast<Word>(std::countr_zero(bits)) / Width;
    }
    return count;
  }

  // Only before widening.

  Word bit(Word rank) const { return word(rank / 64) >> rank % 64 & 1; }
  /// The bits of one word that are clear, and stand for a rank.
  Word absent(std::size_t at) const {
    return ~word(at) & (at + 1 == words() ? (Word{1} << ranks_ % 64) - 1 : ~Word{0});
  }
  /// Quicker than `keep_new`.
  void insert(const Word* ranks, std::size_t count);
  /// Becomes the ranks that are `offered` and not `seen`, adds them to `seen`, and returns how many they are.
  std::uint64_t take_new(const RankBits& offered, RankBits& seen);

  void widen();
  bool is_wide() const { return is_wide_; }

  // Only when wide.

  /// Not while other workers use the bits.
  void set(Word rank, Word mark) {
    Word& cells = words_[rank / 32];
    cells = (cells & ~(done << rank % 32 * 2)) | mark << rank % 32 * 2;
  }
  /// Lists about `wanted` of the ranks that have `mark`, and marks them done. `out` needs room for 40 more.
  /// Returns 0 when all have been taken since `rewind`.
  std::size_t take(Cursor& cursor, Word mark, Word* out, std::size_t wanted);

 private:
  Budget& budget_;
  Buffer<Word> words_;
  std::uint64_t ranks_;
  unsigned workers_;
  bool is_wide_ = false;
  alignas(64) std::atomic<std::size_t> unclaimed_ = words();
};

}  // namespace wend::detail
