#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "wend/encoding/keys.hpp"

namespace wend::detail {

/// Bounds on positions' values, under their whole keys: a collision can lose an entry but never change a value.
///
/// A key has two slots, and a newcomer evicts the entry that took less work. The table starts small and doubles for
/// as long as memory allows: eagerly while it fits the cache, and then only once it has been written over several
/// times, because most entries are cheaper to work out again than to fetch from main memory.
template <class Value>
class TranspositionTable {
 public:
  static constexpr std::uint8_t proven = 255, no_move = 255;
  static constexpr Value least = std::numeric_limits<Value>::min(), most = std::numeric_limits<Value>::max();

  struct Entry {
    Word key;
    Value low, high;     ///< `least` and `most` stand for no bound.
    std::uint8_t move;   ///< The one that last settled the position.
    std::uint8_t draft;  ///< How far the search looked, or `proven`; 0 in an empty slot.
    std::uint16_t work;  ///< How many positions were expanded to find this out.
  };

  explicit TranspositionTable(Budget& budget) : budget_(budget), entries_(&budget, std::size_t{2} << (64 - shift_)) {}

  [[gnu::always_inline]] void prefetch(Word key) const {
    __builtin_prefetch(slots(key));
    // Without this g++ takes a function that only prefetches to have no effect, and drops calls to it.
    asm volatile("");
  }

  const Entry* find(Word key) const {
    const Entry* const pair = slots(key);
    if ((pair[0].key != key) & (pair[1].key != key)) return nullptr;
    const Entry& entry = pair[pair[0].key != key];
    return entry.key == key && entry.draft != 0 ? &entry : nullptr;
  }

  /// Records that the value is at least, or at most, `bound`.
  void store(Word key, std::int64_t bound, bool at_least, std::uint8_t move, std::uint8_t draft, std::uint64_t work) {
    Entry* const pair = slots(key);
    Entry& entry = pair[(pair[0].key != key) & ((pair[1].key == key) | (pair[1].work < pair[0].work))];
    const bool is_new = entry.key != key || entry.draft == 0;
    if (is_new || entry.draft != draft) entry = {key, least, most, no_move, draft, 0};
    stored_ += is_new ? 1 : 0;
    (at_least ? entry.low : entry.high) = static_cast<Value>(std::clamp<std::int64_t>(bound, least, most));
    entry.move = move != no_move ? move : entry.move;
    entry.work = static_cast<std::uint16_t>(std::min<std::uint64_t>(entry.work + work, 0xFFFF));
    if (stored_ > grow_at_) [[unlikely]]
      grow();
  }

  std::uint64_t stored() const { return stored_; }

 private:
  static constexpr std::size_t cache_bytes = 512 << 10, overwrites = 4;

  Entry* slots(Word key) const { return &entries_[(key * 0x9e3779b97f4a7c15 >> shift_) * 2]; }

  [[gnu::noinline]] void grow() {
    const std::size_t size = entries_.size();
    // Some memory is left for the path.
    if (size * sizeof(Entry) > budget_.memory_left() / 8 * 7) {
      grow_at_ = ~std::uint64_t{0};
      return;
    }
    entries_.resize_exactly(2 * size);
    --shift_;
    grow_at_ = 2 * size * sizeof(Entry) < cache_bytes ? size : 2 * size * overwrites;
    // A pair's entries go to one of two pairs twice as far along. Each keeps its side, so none meets another.
    for (std::size_t i = size; i-- > 0;) {
      const Entry entry = std::exchange(entries_[i], Entry{});
      if (entry.draft != 0) slots(entry.key)[i % 2] = entry;
    }
  }

  Budget& budget_;
  unsigned shift_ = 64 - 7;
  Buffer<Entry> entries_;
  std::uint64_t stored_ = 0, grow_at_ = entries_.size() / 2;
};

}  // namespace wend::detail
