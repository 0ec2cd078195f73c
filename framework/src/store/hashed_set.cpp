#include "hashed_set.hpp"

#include <algorithm>
#include <bit>
#include <mutex>

#include "wend/store/layer_store.hpp"

namespace wend::detail {

HashedSet::HashedSet(const KeyFormat& format, unsigned workers, Budget& budget) : format_(format), sorted_(workers) {
  const unsigned shards = workers == 1 ? 1 : std::min(64U, std::bit_ceil(2 * workers));
  for (unsigned i = 0; i < shards; ++i) shards_.push_back(std::make_unique<Shard>(format, budget));
}

void HashedSet::keep_new(unsigned worker, Keys& keys) {
  const std::size_t shards = shards_.size();
  if (shards == 1) return keep_new(*shards_[0], keys);
  std::vector<Keys>& sorted = sorted_[worker];
  sorted.resize(shards);
  for (Keys& part : sorted) part.clear();
  if (format_.words == 1) {
    for (const Word word : keys.words) sorted[shard_of(word)].words.push_back(word);
    for (Keys& part : sorted) part.count = part.words.size();
  } else {
    for_each_key(keys.run(), format_, [&](KeyView key) { sorted[shard_of(key)].add(key); });
  }
  keys.clear();
  // A shard that is busy is left for a second round.
  for (const bool wait : {false, true}) {
    for (std::size_t turn = 0; turn < shards; ++turn) {
      const std::size_t i = (turn + worker * shards / sorted_.size()) & (shards - 1);
      Keys& part = sorted[i];
      if (part.count == 0) continue;
      std::unique_lock lock(shards_[i]->lock, std::try_to_lock);
      if (!lock && !wait) continue;
      if (!lock) lock.lock();
      keep_new(*shards_[i], part);
      lock.unlock();
      keys.words.append(part.words.data(), part.words.size());
      keys.count += std::exchange(part.count, 0);
    }
  }
}

void HashedSet::keep_new(Shard& shard, Keys& keys) const {
  if (format_.words == 1) return keys.words.resize(keys.count = shard.words.keep_new(keys.words.data(), keys.count));
  constexpr std::size_t ahead = 16;
  Buffer<Word>& hashes = shard.hashes;
  hashes.clear();
  for_each_key(keys.run(), format_, [&](KeyView key) { hashes.push_back(hash_key(key)); });
  for (std::size_t i = 0; i < std::min(ahead, keys.count); ++i) shard.table.prefetch(hashes[i]);
  Word* out = keys.words.data();
  std::size_t i = 0, kept = 0;
  for_each_key(keys.run(), format_, [&](KeyView key) {
    shard.table.prefetch(hashes[std::min(i + ahead, keys.count - 1)]);
    if (!shard.table.insert_hashed(key, hashes[i++]).is_new) return;
    out = copy_words(key, out);
    ++kept;
  });
  keys.words.resize(static_cast<std::size_t>(out - keys.words.data()));
  keys.count = kept;
}

KeyView HashedSet::first_held(KeyRun keys) const {
  if (format_.words == 1) {
    const std::span<const Word> words(keys.words, keys.count);
    for (const Word word : words) shards_[shard_of(word)]->words.prefetch(word);
    for (const Word& word : words)
      if (shards_[shard_of(word)]->words.contains(word)) return {&word, 1};
    return {};
  }
  for_each_key(keys, format_, [&](KeyView key) { shards_[shard_of(key)]->table.prefetch(key); });
  for (; keys.count != 0; keys = after(keys, 1, format_))
    if (const KeyView key = format_.view(keys.words); shards_[shard_of(key)]->table.find(key) != KeyTable::none)
      return key;
  return {};
}

void HashedSet::clear() {
  for (const auto& shard : shards_) {
    shard->words.clear();
    shard->table.clear();
  }
}

std::uint64_t HashedSet::size() const {
  std::uint64_t total = 0;
  for (const auto& shard : shards_) total += shard->words.size() + shard->table.size();
  return total;
}

}  // namespace wend::detail
