#pragma once

#include "wend/search/search.hpp"

namespace wend::detail {

/// Breadth-first search from both ends, for moves of equal cost.
void meet_in_layers(Search& search, const SpaceSpec& ahead, const SpaceSpec& back);

}  // namespace wend::detail
