#pragma once

#include <span>

#include "wend/encoding/keys.hpp"

namespace wend::detail {

/// Which process owns each state. Hashed keys stay as they are. Ranks are dealt out in groups of one for each
/// process, and a process keeps only the group's number, so its table is that many times smaller:
///
///   rank     0 1 2   3 4 5   6 7 8
///   owner    1 2 0   0 1 2   2 0 1      each group is turned by its hash, lest a pattern in the ranks favour one
///   kept as  0 0 0   1 1 1   2 2 2
class Partition {
 public:
  Partition(const KeyFormat& format, unsigned processes) : format_(format), processes_(processes) {}

  /// Of the keys that a process keeps.
  KeyFormat kept_format() const { return {format_.words, (format_.ranks + processes_ - 1) / processes_}; }

  /// Adds each key, as it is kept, to its owner's outbox.
  void deal(KeyRun keys, std::span<Buffer<Word>> outboxes) const {
    if (format_.ranks != 0) {
      for (const Word rank : std::span(keys.words, keys.count)) {
        const Word group = rank / processes_;
        outboxes[wrapped(rank % processes_ + pick(group))].push_back(group);
      }
    } else if (format_.words == 1) {
      for (const Word word : std::span(keys.words, keys.count)) outboxes[pick(word)].push_back(word);
    } else {
      for_each_key(keys, format_, [&](KeyView key) { outboxes[pick(hash_key(key))].append(key.data(), key.size()); });
    }
  }

  /// The keys that `owner` keeps as `kept`. They may be written to `room`.
  KeyRun restore(KeyRun kept, unsigned owner, Buffer<Word>& room) const {
    if (format_.ranks == 0) return kept;
    room.resize(kept.count);
    for (std::size_t i = 0; i < kept.count; ++i)
      room[i] = kept.words[i] * processes_ + wrapped(owner + processes_ - pick(kept.words[i]));
    return {room.data(), kept.count};
  }

 private:
  /// Unrelated to the hashes by which an owner's tables place the word. Checkpoints depend on it.
  Word pick(Word word) const { return (((word ^ word >> 31) * 0xa0761d6478bd642f) >> 32) * processes_ >> 32; }
  Word wrapped(Word number) const { return number < processes_ ? number : number - processes_; }

  KeyFormat format_;
  Word processes_;
};

}  // namespace wend::detail
