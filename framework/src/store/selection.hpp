#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace wend::detail {

/// Calls `use(i)` for each `i` from `first` up to `last` for which `test(i)`, in order. It is for a test that waits for
/// memory, and whose answers cannot be guessed.
///
/// Where a result is written depends on the answers before it, and the processor holds back loads that follow such a
/// write. So up to 64 are tested, with no branch, before any of them is used, and the waits overlap.
[[gnu::always_inline]] inline void for_each_selected(std::size_t first, std::size_t last, auto test, auto use) {
  for (; first < last; first += 64) {
    const std::size_t count = std::min<std::size_t>(64, last - first);
    std::uint64_t selected = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) selected |= std::uint64_t{test(first + i)} << i;
    for (; selected != 0; selected &= selected - 1) use(first + static_cast<std::size_t>(std::countr_zero(selected)));
  }
}

}  // namespace wend::detail
