#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wend/runtime/buffer.hpp"

namespace wend::detail {

using Word = std::uint64_t;
__extension__ using DoubleWord = unsigned __int128;

/// A state as a whole number of words, unused bits zero. Two states are the same exactly when their keys are.
using KeyView = std::span<const Word>;
using Key = std::vector<Word>;

/// What the keys of one encoding look like.
struct KeyFormat {
  std::size_t words = 1;    ///< 0 when keys vary in size: the first word then counts the bytes that follow.
  std::uint64_t ranks = 0;  ///< When not 0, each key is one word below this.
  std::size_t levels = 0;   ///< So many of the last words are resources; see resource_codec.hpp.

  std::size_t size_at(const Word* key) const { return words != 0 ? words : 1 + (key[0] + 7) / 8; }
  KeyView view(const Word* key) const { return {key, size_at(key)}; }
};

/// Keys that lie end to end, borrowed.
struct KeyRun {
  const Word* words = nullptr;
  std::size_t count = 0;
};

/// Returns the end of the copy, which may overlap the words from below. For so few, a call of `memmove` costs more.
inline Word* copy_words(KeyView words, Word* out) {
  for (const Word word : words) *out++ = word;
  return out;
}

/// Keys that lie end to end, owned.
struct Keys {
  Buffer<Word> words;
  std::size_t count = 0;

  explicit Keys(Budget* budget = nullptr) : words(budget) {}
  KeyRun run() const { return {words.data(), count}; }
  void add(KeyView key) {
    words.resize(words.size() + key.size());
    copy_words(key, words.end() - key.size());
    ++count;
  }
  void clear() {
    words.clear();
    count = 0;
  }
};

template <class F>
void for_each_key(KeyRun keys, const KeyFormat& format, F&& visit) {
  for (std::size_t i = 0; i < keys.count; ++i) {
    const KeyView key = format.view(keys.words);
    keys.words += key.size();
    visit(key);
  }
}

inline bool equal_keys(KeyView a, KeyView b) {
  if (a.size() != b.size()) return false;
  for (std::size_t i = 0; i < a.size(); ++i)
    if (a[i] != b[i]) return false;
  return true;
}

/// A bijection in which every bit of the result depends on every bit of the word.
inline Word hash_word(Word word) {
  word = (word ^ word >> 32) * 0x9e3779b97f4a7c15;
  word = (word ^ word >> 29) * 0xd6e8feb86659fd93;
  return word ^ word >> 32;
}

inline Word hash_key(KeyView key) {
  Word hash = 0;
  for (const Word word : key) hash = hash_word(hash + word + 1);
  return hash;
}

}  // namespace wend::detail
