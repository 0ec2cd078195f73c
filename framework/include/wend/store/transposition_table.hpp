#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "wend/store/key_table.hpp"

namespace wend::detail {

/// Bounds on positions' values, under their whole keys: a collision can never change a value.
///
/// A key has two slots, and a newcomer displaces the entry that took less work. While memory is free the slots double
/// when half are full, and what is displaced is kept aside, so nothing is forgotten. After that it is lost.
///
/// A lossy table begins otherwise: once it outgrows the cache it lets entries go and doubles late, since a
/// position that is cheap to expand is worked out again sooner than it is fetched from main memory. It watches a sample
/// of the keys, and stops being lossy if many that it has lost are wanted again.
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

  TranspositionTable(Budget& budget, bool is_lossy)
      : budget_(budget),
        entries_(&budget, std::size_t{2} << (64 - shift_)),
        aside_(&budget),
        aside_keys_({}, budget),
        watched_({}, budget),
        is_lossy_(is_lossy),
        keeps_aside_(!is_lossy) {}

  [[gnu::always_inline]] void prefetch(Word key) const {
    __builtin_prefetch(slots(key));
    // Without this g++ takes a function that only prefetches to have no effect, and drops calls to it.
    asm volatile("");
  }

  const Entry* find(Word key) const {
    const Entry* const pair = slots(key);
    if ((pair[0].key != key) & (pair[1].key != key)) return aside_.empty() ? nullptr : find_aside(key);
    const Entry& entry = pair[pair[0].key != key];
    if (entry.draft != 0) return &entry;
    // An empty slot passes for the key 0.
    if (pair[1].key == key && pair[1].draft != 0) return &pair[1];
    return aside_.empty() ? nullptr : find_aside(key);
  }

  /// Records that the value is at least, or at most, `bound`.
  void store(Word key, std::int64_t bound, bool at_least, std::uint8_t move, std::uint8_t draft, std::uint64_t work) {
    Entry& entry = place_for(key);
    if (entry.draft != draft) entry = {key, least, most, no_move, draft, 0};
    (at_least ? entry.low : entry.high) = static_cast<Value>(std::clamp<std::int64_t>(bound, least, most));
    entry.move = move != no_move ? move : entry.move;
    entry.work = static_cast<std::uint16_t>(std::min<std::uint64_t>(entry.work + work, 0xFFFF));
    if (stored_ > grow_at_) [[unlikely]]
      grow();
  }

  /// A position that was forgotten and stored again counts twice.
  std::uint64_t stored() const { return stored_; }

 private:
  static constexpr std::size_t cache_bytes = 512 << 10, overwrites = 4;
  /// One key in so many is watched, and the table stops being lossy when this share of them have been stored before.
  static constexpr Word watch_one_in = 256;
  static constexpr double most_regret = 0.4;

  static Word hash_of(Word key) { return key * 0x9e3779b97f4a7c15; }
  Entry* slots(Word key) const { return &entries_[(hash_of(key) >> shift_) * 2]; }

  /// The key's entry, or else one for it whose draft is 0.
  Entry& place_for(Word key) {
    Entry* const pair = slots(key);
    Entry& entry =
        pair[((pair[0].key != key) | (pair[0].draft == 0)) & ((pair[1].key == key) | (pair[1].work < pair[0].work))];
    const bool is_new = entry.key != key || entry.draft == 0;
    if (!is_lossy_) return is_new ? make_way(key, entry) : entry;
    stored_ += is_new ? 1 : 0;
    entry.draft = is_new ? 0 : entry.draft;
    if (((hash_of(key) >> 24) % watch_one_in == 0) & is_new) [[unlikely]]
      watch(key);
    return entry;
  }

  [[gnu::noinline]] Entry* find_aside(Word key) const {
    const KeyTable::Id id = aside_keys_.find({&key, 1});
    return id == KeyTable::none ? nullptr : &aside_[id];
  }

  [[gnu::noinline]] Entry& make_way(Word key, Entry& slot) {
    if (Entry* const kept = aside_.empty() ? nullptr : find_aside(key)) return *kept;
    if (++stored_ % 1024 == 0) budget_.set_stored(stored_);
    // Each of the tables aside may have to double.
    keeps_aside_ = keeps_aside_ && budget_.memory_left() > 64 * (aside_.size() + 1024) && aside_.size() >> 31 == 0;
    if (keeps_aside_ && slot.draft != 0) {
      aside_keys_.insert({&slot.key, 1});
      aside_.push_back(slot);
    }
    slot.draft = 0;
    return slot;
  }

  [[gnu::noinline]] void watch(Word key) {
    budget_.set_stored(stored_);
    if (budget_.memory_left() < 64 * (std::uint64_t{watched_.size()} + 1024)) return;
    regrets_ += watched_.insert({&key, 1}).is_new ? 0 : 1;
    if (regrets_ < 16 || static_cast<double>(regrets_) < most_regret * static_cast<double>(regrets_ + watched_.size()))
      return;
    is_lossy_ = false;
    keeps_aside_ = true;
    grow_at_ = 0;
  }

  [[gnu::noinline]] void grow() {
    const std::size_t size = entries_.size();
    // Some memory is left for the path.
    if (size * sizeof(Entry) > budget_.memory_left() / 8 * 7) {
      grow_at_ = ~std::uint64_t{0};
      return;
    }
    entries_.resize_exactly(2 * size);
    --shift_;
    grow_at_ = is_lossy_ && 2 * size * sizeof(Entry) >= cache_bytes ? 2 * size * overwrites : size;
    // A pair's entries go to one of two pairs twice as far along. Each keeps its side, so none meets another.
    for (std::size_t i = size; i-- > 0;) {
      if (i % (1 << 20) == 0) budget_.check_time();
      const Entry entry = std::exchange(entries_[i], Entry{});
      if (entry.draft != 0) slots(entry.key)[i % 2] = entry;
    }
  }

  Budget& budget_;
  unsigned shift_ = 64 - 7;
  Buffer<Entry> entries_, aside_;
  KeyTable aside_keys_, watched_;
  bool is_lossy_, keeps_aside_;
  std::uint64_t stored_ = 0, regrets_ = 0, grow_at_ = entries_.size() / 2;
};

}  // namespace wend::detail
