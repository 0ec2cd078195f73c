#pragma once

#include <cstddef>

namespace wend::detail {

/// Writes to `out` each `item_at(i)`, for `i` from `first` up to `last`, that passes `test`, and returns the end of
/// them. They may overwrite the items that have been read. There is no branch on an answer.
///
/// Where an item is written depends on the answers before it, and the processor holds back loads that follow such a
/// write. So a `Group` of items are read, then tested, and only then written, and their waits for memory overlap.
template <std::size_t Group, class T>
[[gnu::always_inline]] inline T* compact(std::size_t first, std::size_t last, auto item_at, auto test, T* out) {
  const auto compact_group = [&](std::size_t count) __attribute__((always_inline)) {
    T items[Group];
    std::size_t answers[Group];
    for (std::size_t i = 0; i < count; ++i) items[i] = item_at(first + i);
    for (std::size_t i = 0; i < count; ++i) answers[i] = test(items[i]);
    for (std::size_t i = 0; i < count; ++i) {
      *out = items[i];
      out += answers[i];
    }
  };
  for (; first + Group <= last; first += Group) compact_group(Group);
  compact_group((last - first) % Group);
  return out;
}

}  // namespace wend::detail
