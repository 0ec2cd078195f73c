#pragma once

#include "wend/engine/search.hpp"

namespace wend::detail {

/// Solves, counts or lists for one player by the fold. If it `has_rivals`, it throws `Unsuited` at any trouble that
/// they might not meet.
void fold_paths(Search& search, bool has_rivals);

}  // namespace wend::detail
