#pragma once

#include "wend/run/strategy_value.hpp"

namespace wend::detail {

/// One beam search, which offers what it finds, until it has no state left or `is_enough(depth)`. True if no solution
/// is better than the best that is known.
bool beam_pass(auto& run, std::size_t width, auto is_enough) {
  for (auto layer = run.layer(width);; layer.advance(width)) {
    if (const auto bound = layer.bound()) run.prove_bound(*bound);
    if (layer.empty() || is_enough(layer.depth())) return layer.is_exhausted();
  }
}

}  // namespace wend::detail
