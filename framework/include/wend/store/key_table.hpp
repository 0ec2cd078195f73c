#pragma once

#include <cstdint>

#include "wend/encoding/keys.hpp"

namespace wend::detail {

/// Numbers keys from 0 in the order that they are first seen, so that what is known of a state can live in an array.
/// Ranks index a table directly when it is small or would be well filled; other keys are hashed.
class KeyTable {
 public:
  using Id = std::uint32_t;
  static constexpr Id none = ~Id{0};
  struct Entry {
    Id id;
    bool is_new;
  };

  KeyTable(const KeyFormat& format, Budget& budget);
  ~KeyTable();
  KeyTable(const KeyTable&) = delete;
  KeyTable& operator=(const KeyTable&) = delete;

  /// After a limit on time has stopped it, the table gives only `key` and `size`.
  [[gnu::always_inline]] Entry insert(KeyView key) {
    if (direct_ == nullptr) return insert_hashed(key, hash_key(key));
    Id& slot = direct_[key[0]];
    if (slot != 0) return {slot - 1, false};
    if (!spare_ids_.empty()) [[unlikely]]
      return insert_recycled(key);
    keys_.push_back(key[0]);
    slot = ++size_;
    return {size_ - 1, true};
  }
  /// Writes the id of each. The waits for memory overlap.
  void insert_all(KeyRun keys, Id* ids);
  /// Only for keys that are not ranks.
  Entry insert_hashed(KeyView key, Word hash);

  Id find(KeyView key) const;
  /// Forgets the newest key. It does not go with the next two.
  void pop_back();
  /// The key is no longer found, though `key` still gives it.
  void hide(Id id);
  /// Lets a later key have the id and the memory of a hidden one.
  void recycle(Id id);
  void clear();

  // g++ drops a call that only prefetches, unless it is inlined first.
  [[gnu::always_inline]] void prefetch(Word hash) const { __builtin_prefetch(slots_.data() + (hash >> 32 & mask_)); }
  [[gnu::always_inline]] void prefetch(KeyView key) const {
    if (direct_ == nullptr)
      prefetch(hash_key(key));
    else
      __builtin_prefetch(direct_ + key[0]);
  }

  /// Valid until the next insertion.
  KeyView key(Id id) const {
    return format_.view(keys_.data() + (format_.words != 0 ? id * format_.words : offsets_[id]));
  }
  /// Every id is below this.
  Id size() const { return size_; }
  /// The longest and the mean number of slots that finding a present key reads.
  std::pair<std::size_t, double> probe_lengths() const;

 private:
  struct Slot {
    std::uint32_t tag;  // The hash's high half, which also gives the home slot.
    Id next_id;         // The id plus one; 0 when empty.
  };

  std::size_t locate(KeyView key, std::uint32_t tag) const;
  Entry insert_recycled(KeyView rank);
  Id add_key(KeyView key);
  void drop_recycled_words();
  void grow();
  void go_direct();

  KeyFormat format_;
  Budget& budget_;
  Buffer<Word> keys_;
  Buffer<std::size_t> offsets_;
  Buffer<Slot> slots_;
  Buffer<Id> by_rank_, spare_ids_;
  Charge borrowed_;
  Id* direct_ = nullptr;
  std::size_t mask_ = 0, recycled_words_ = 0;
  Id size_ = 0;
};

}  // namespace wend::detail
