#pragma once

#include <cstddef>

#include "wend/encoding/keys.hpp"

namespace wend::detail {

/// Orders keys as numbers whose last word is the highest. `Words` is their size, or 0 if that is `width`.
template <std::size_t Words = 0>
struct KeyOrder {
  std::size_t width = Words;

  std::size_t words() const { return Words != 0 ? Words : width; }

  bool less(const Word* a, const Word* b) const {
    std::size_t i = words() - 1;
    while (i != 0 && a[i] == b[i]) --i;
    return a[i] < b[i];
  }
  void copy(const Word* from, Word* to) const {
    for (std::size_t i = 0; i < words(); ++i) to[i] = from[i];
  }
};

/// Calls `work` with an order that the compiler can see through where keys are one word, as most are.
template <class F>
auto with_order(std::size_t words, F work) {
  return words == 1 ? work(KeyOrder<1>{}) : work(KeyOrder<>{words});
}

/// Sorts `count` keys of `words` words into `KeyOrder`, drops repeats and returns how many are left.
/// `scratch` has room for as many.
std::size_t sort_distinct(Word* keys, Word* scratch, std::size_t count, std::size_t words);

}  // namespace wend::detail
