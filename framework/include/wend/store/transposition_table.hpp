#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "wend/encoding/keys.hpp"

namespace wend::detail {

/// Bounds on positions' values, under their whole keys: a collision can lose an entry but never change a value.
/// It starts small enough for the cache and doubles as it fills, for as long as memory allows.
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
  };

  explicit TranspositionTable(Budget& budget) : budget_(budget), entries_(&budget, first_size) {}

  void prefetch(Word key) const { __builtin_prefetch(&slot(key)); }

  const Entry* find(Word key) const {
    const Entry& entry = slot(key);
    return entry.key == key && entry.draft != 0 ? &entry : nullptr;
  }

  /// Records that the value is at least, or at most, `bound`.
  void store(Word key, std::int64_t bound, bool at_least, std::uint8_t move, std::uint8_t draft) {
    Entry& entry = slot(key);
    const bool is_new = entry.key != key || entry.draft == 0;
    if (is_new || entry.draft != draft) entry = {key, least, most, no_move, draft};
    if (at_least)
      entry.low = static_cast<Value>(std::clamp<std::int64_t>(bound, least, most));
    else
      entry.high = static_cast<Value>(std::clamp<std::int64_t>(bound, least, most));
    if (move != no_move) entry.move = move;
    stored_ += is_new ? 1 : 0;
    if (stored_ > grow_at_) [[unlikely]]
      grow();
  }

  std::uint64_t stored() const { return stored_; }

 private:
  static constexpr std::size_t first_size = 256;

  Entry& slot(Word key) const { return entries_[hash_word(key) & (entries_.size() - 1)]; }

  [[gnu::noinline]] void grow() {
    const std::size_t size = entries_.size();
    // Some memory is left for the path.
    if (size * sizeof(Entry) > budget_.memory_left() / 8 * 7) {
      grow_at_ = ~std::uint64_t{0};
      return;
    }
    entries_.resize_exactly(2 * size);
    grow_at_ = size;
    for (std::size_t i = 0; i < size; ++i) {
      Entry& home = slot(entries_[i].key);
      if (entries_[i].draft != 0 && &home != &entries_[i]) home = std::exchange(entries_[i], Entry{});
    }
  }

  Budget& budget_;
  Buffer<Entry> entries_;
  std::uint64_t stored_ = 0, grow_at_ = first_size / 2;
};

}  // namespace wend::detail
