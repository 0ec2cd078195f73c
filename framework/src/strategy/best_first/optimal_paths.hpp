#pragma once

#include "wend/search/search.hpp"

namespace wend::detail {

/// Counts or lists every optimal path.
void optimal_paths(Search& search);

}  // namespace wend::detail
