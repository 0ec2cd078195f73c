#pragma once

#include <atomic>
#include <cstdint>

#include "wend/encoding/keys.hpp"

namespace wend::detail {

/// Two bits for each rank, 32 ranks a word:   0 unseen   1, 2 waiting in one layer or the next   3 done
///
/// A search with large layers therefore needs no list of them: it finds a layer by reading the table.
class RankTable {
 public:
  static constexpr Word done = 3;

  /// `shared` says that several workers will use it at once.
  RankTable(std::uint64_t ranks, bool shared, Budget& budget) : cells_(&budget, ranks / 32 + 1), shared_(shared) {}

  static std::uint64_t bytes_for(std::uint64_t ranks) { return ranks / 4 + 8; }

  /// Gives `mark` to the unseen ranks, moves them to the front and returns how many.
  std::size_t keep_new(Word* ranks, std::size_t count, Word mark);

  /// Not while other workers use the table.
  void set(Word rank, Word mark) {
    Word& word = cells_[rank / 32];
    word = (word & ~(done << rank % 32 * 2)) | mark << rank % 32 * 2;
  }

  /// The words that one worker is reading.
  struct Cursor {
    std::size_t next = 0, end = 0;
  };

  /// Lists about `wanted` of the ranks that have `mark`, and marks them done. `out` needs room for 40 more.
  /// Returns 0 when all have been taken since `rewind`.
  std::size_t take(Cursor& cursor, Word mark, Word* out, std::size_t wanted);
  void rewind() { unread_ = 0; }

 private:
  Buffer<Word> cells_;
  bool shared_;
  alignas(64) std::atomic<std::size_t> unread_ = 0;
};

}  // namespace wend::detail
