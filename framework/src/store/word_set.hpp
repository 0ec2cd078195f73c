#pragma once

#include "wend/encoding/keys.hpp"

namespace wend::detail {

/// A set of one-word keys: open addressing, eight bytes a slot, doubling in place.
class WordSet {
 public:
  explicit WordSet(Budget& budget) : slots_(&budget), poller_(&budget) {}

  /// Inserts the words and moves those that were new to the front; returns how many.
  std::size_t keep_new(Word* words, std::size_t count);
  bool contains(Word word) const {
    if (word == 0 || slots_.empty()) return word == 0 && has_zero_;
    std::size_t at = home_of(word);
    while (std::min(slots_[at], slots_[at] ^ word) != 0) at = (at + 1) & (slots_.size() - 1);
    return slots_[at] != 0;
  }
  [[gnu::always_inline]] void prefetch(Word word) const {
    if (!slots_.empty()) __builtin_prefetch(&slots_[home_of(word)]);
  }
  void clear();
  std::size_t size() const { return size_; }

  template <class F>
  void for_each(F visit) const {
    if (has_zero_) visit(Word{0});
    for (const Word word : slots_)
      if (word != 0) visit(word);
  }

 private:
  std::size_t home_of(Word word) const { return hash_word(word) & (slots_.size() - 1); }
  void grow();

  Buffer<Word> slots_;  // 0 marks an empty slot.
  Poller poller_;
  std::size_t size_ = 0;
  bool has_zero_ = false;
};

}  // namespace wend::detail
