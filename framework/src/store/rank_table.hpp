#pragma once

#include <atomic>
#include <cstdint>

#include "wend/store/layer_store.hpp"

namespace wend::detail {

/// A bit for each rank that has been seen. Once widened, two:   0 unseen   1, 2 waiting in one layer or the next   3
/// done
///
/// A search with large layers then needs no list of them: it finds a layer by reading the table.
/// `shared` says that other workers are using the table at the same time.
class RankTable {
 public:
  static constexpr Word done = 3;

  RankTable(std::uint64_t ranks, Budget& budget) : cells_(&budget, ranks / 64 + 1) {}

  /// Before widening, which takes as much again.
  static std::uint64_t bytes_for(std::uint64_t ranks) { return ranks / 8 + 8; }

  /// Gives `mark` to the unseen ranks, moves them to the front and returns how many.
  std::size_t keep_new(Word* ranks, std::size_t count, Word mark, bool shared);

  MarkPlaces places() const { return {reinterpret_cast<std::uintptr_t>(cells_.data()), is_wide_ ? 2U : 3U}; }
  bool has_seen(Word rank) const {
    return is_wide_ ? (cells_[rank / 32] >> rank % 32 * 2 & done) != 0 : (cells_[rank / 64] >> rank % 64 & 1) != 0;
  }
  [[gnu::always_inline]] void prefetch(Word rank) const { places().prefetch(rank); }

  void widen();
  bool is_wide() const { return is_wide_; }

  /// Only when wide and not shared.
  void set(Word rank, Word mark) {
    Word& word = cells_[rank / 32];
    word = (word & ~(done << rank % 32 * 2)) | mark << rank % 32 * 2;
  }

  /// The words that one worker is reading.
  struct Cursor {
    std::size_t next = 0, end = 0;
  };

  /// Lists about `wanted` of the ranks that have `mark`, and marks them done. `out` needs room for 40 more.
  /// Returns 0 when all have been taken since `rewind`. Only when wide.
  std::size_t take(Cursor& cursor, Word mark, Word* out, std::size_t wanted, bool shared);
  void rewind() { unread_ = 0; }

 private:
  Buffer<Word> cells_;
  bool is_wide_ = false;
  alignas(64) std::atomic<std::size_t> unread_ = 0;
};

}  // namespace wend::detail
