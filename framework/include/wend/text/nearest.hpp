#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wend::detail {

/// The fewest insertions, deletions, replacements and swaps of neighbours that turn one into the other, case apart.
std::size_t edit_distance(std::string_view one, std::string_view other);

/// The choice that `word` most likely misspells or abbreviates; empty if none is close.
std::string nearest(std::string_view word, const std::vector<std::string>& choices);

}  // namespace wend::detail
