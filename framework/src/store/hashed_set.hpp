#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "spin_lock.hpp"
#include "wend/store/key_table.hpp"
#include "word_set.hpp"

namespace wend::detail {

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
