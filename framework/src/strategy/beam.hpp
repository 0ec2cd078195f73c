#pragma once

#include "wend/run/strategy_value.hpp"

namespace wend::detail {

/// One beam search, which offers what it finds. True if no solution is better than the best that is known.
bool beam_pass(auto& run, std::size_t width, std::size_t most_moves = no_limit) {
  for (auto layer = run.layer(width);; layer.advance(width)) {
    if (const auto bound = layer.bound()) run.prove_bound(*bound);
    if (layer.empty() || layer.depth() == most_moves) return layer.is_exhausted();
  }
}

}  // namespace wend::detail
