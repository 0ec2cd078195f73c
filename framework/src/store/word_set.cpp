#include "word_set.hpp"

#include <algorithm>

namespace wend::detail {

std::size_t WordSet::keep_new(Word* words, std::size_t count) {
  constexpr std::size_t ahead = 16;
  while (size_ + count >= slots_.size() / 4 * (slots_.size() <= 1 << 20 ? 2 : 3)) grow();
  Word* const slots = slots_.data();
  const std::size_t mask = slots_.size() - 1;
  std::size_t homes[ahead], kept = 0;
  const auto fetch = [&](std::size_t i) {
    __builtin_prefetch(slots + (homes[i % ahead] = hash_word(words[i]) & mask), 1);
  };
  for (std::size_t i = 0; i < std::min(ahead, count); ++i) fetch(i);
  for (std::size_t i = 0; i < count; ++i) {
    const Word word = words[i];
    std::size_t at = homes[i % ahead];
    if (i + ahead < count) fetch(i + ahead);
    words[kept] = word;
    if (word == 0) [[unlikely]] {
      kept += std::exchange(has_zero_, true) ? 0 : 1;
      continue;
    }
    // One test for "empty or equal" leaves the processor nothing to guess about whether the word is new.
    while (std::min(slots[at], slots[at] ^ word) != 0) at = (at + 1) & mask;
    kept += slots[at] == 0 ? 1 : 0;
    slots[at] = word;
  }
  size_ += kept;
  return kept;
}

void WordSet::grow() {
  const std::size_t old_size = slots_.size();
  slots_.resize_exactly(std::max<std::size_t>(64, 2 * old_size));
  const std::size_t mask = slots_.size() - 1;
  // A run that had wrapped round may have been carried past the old end, so the walk goes on to its end.
  for (std::size_t i = 0; i < old_size || (i <= mask && slots_[i] != 0); ++i) {
    const Word word = std::exchange(slots_[i], 0);
    if (word == 0) continue;
    // A limit leaves the set broken, which is no matter to a search that it ends.
    poller_.poll_if_due();
    std::size_t at = hash_word(word) & mask;
    while (slots_[at] != 0) at = (at + 1) & mask;
    slots_[at] = word;
  }
}

void WordSet::clear() {
  if (size_ < slots_.size() / 16)
    slots_.release();
  else
    std::fill(slots_.begin(), slots_.end(), 0);
  size_ = 0;
  has_zero_ = false;
}

}  // namespace wend::detail
