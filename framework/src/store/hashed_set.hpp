#pragma once

#include <atomic>
#include <memory>
#include <thread>
#include <vector>

#include "wend/store/key_table.hpp"
#include "word_set.hpp"

namespace wend::detail {

/// For sections of a few microseconds, where sleeping and waking would cost more than the wait.
class SpinLock {
 public:
  bool try_lock() { return !held_.load(std::memory_order_relaxed) && !held_.exchange(true, std::memory_order_acquire); }
  void lock() {
    for (unsigned tries = 0; !try_lock(); ++tries)
      if (tries > 4096) std::this_thread::yield();
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> held_ = false;
};

/// A set of keys of any format that several workers add to at once. It is split by hash into shards, each with a lock.
class HashedSet {
 public:
  HashedSet(const KeyFormat& format, unsigned workers, Budget& budget);

  /// Inserts the keys and leaves in `keys` only those that were new.
  void keep_new(unsigned worker, Keys& keys);
  /// The first of the keys that it holds, or an empty one. Not while keys are inserted.
  KeyView first_held(KeyRun keys) const;
  void clear();
  std::uint64_t size() const;

  /// Only for keys of one word.
  template <class F>
  void for_each_word(F visit) const {
    for (const auto& shard : shards_) shard->words.for_each(visit);
  }

 private:
  struct Shard {
    Shard(const KeyFormat& format, Budget& budget) : words(budget), table({format.words}, budget) {}
    SpinLock lock;
    WordSet words;
    KeyTable table;
    Buffer<Word> hashes;
  };

  std::size_t shard_of(Word word) const { return word * 0xc2b2ae3d27d4eb4f >> 58 & (shards_.size() - 1); }
  std::size_t shard_of(KeyView key) const { return hash_key(key) & (shards_.size() - 1); }
  void keep_new(Shard& shard, Keys& keys) const;

  KeyFormat format_;
  std::vector<std::unique_ptr<Shard>> shards_;
  std::vector<std::vector<Keys>> sorted_;  // For each worker, its batch by shard.
};

}  // namespace wend::detail
