#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "wend/encoding/keys.hpp"

namespace wend::detail {

struct LookUpRows;

/// Tables of moves that one search has made for its look-ups, and that later ones may find to suit theirs.
struct KeptRows {
  std::mutex mutex;
  std::shared_ptr<const LookUpRows> rows;
};

/// The cost to a goal of every rank of some puzzle. An entry is a code: the number of its cost among those that occur.
///
///   costs   inf 0 2 5        codes   3 0 1 2 2 0 ...   ->   5 inf 0 2 2 inf ...
struct CostTable {
  std::uint64_t entries = 0;
  unsigned bits = 4;  ///< Of each code: a power of two, so that none straddles two words.
  Buffer<Word> codes{};
  /// Code 0 is for what was not reached: infinity, or the horizon where building stopped. The others rise.
  std::vector<double> costs{};
  std::unique_ptr<KeptRows> kept = std::make_unique<KeptRows>();

  static std::uint64_t words_for(std::uint64_t count, unsigned width) {
    return count / 64 * width + (count % 64 * width + 63) / 64;
  }

  Word code(Word entry) const { return codes[entry * bits / 64] >> (entry * bits % 64) & ((Word{1} << bits) - 1); }
  double cost(Word entry) const { return costs[code(entry)]; }
  // g++ drops a call that only prefetches, unless it is inlined first.
  [[gnu::always_inline]] void prefetch(Word entry) const { __builtin_prefetch(codes.data() + entry * bits / 64); }

  std::uint64_t bytes() const { return codes.size() * sizeof(Word) + costs.size() * sizeof(double); }
};

}  // namespace wend::detail
