#pragma once

#include "wend/search/search.hpp"

namespace wend::detail {

/// For a search that is not sound and has found `best` to be the least total. It lists every move that could be on a
/// path as cheap, and throws `NegativeCost` if one is negative.
void confirm_optimal(const Search& search, const Amount& best);

}  // namespace wend::detail
