#pragma once

// The fold a move at a time from the starts, for one player: a layer holds the states that so many moves reach, hashed,
// and hands its totals on to the next. Only those two layers are kept, and a trail if the moves are wanted.
//
// It is right wherever it ends. A state that paths of several lengths reach is worked on once for each, and a cycle
// never ends, so a sample of the states is kept to see whether they come back.

#include <array>
#include <optional>

#include "walk/fold/steps.hpp"
#include "wend/store/key_table.hpp"
#include "wend/walk/fold/fold.hpp"

namespace wend::detail {

enum class LayersEnd : std::uint8_t {
  proven,
  narrowed,      ///< States were dropped for want of width, so there may be a better answer.
  out_of_steps,  ///< More states were expanded than was allowed.
  repeating,
};

struct LayersLimits {
  std::size_t width = ~std::size_t{0};  ///< Of a wider layer only the most promising are expanded. Needs bounds.
  std::uint64_t steps = ~std::uint64_t{0};
};

/// Folds into `fold.answer`. If moves are wanted and this pass finds a better path, it becomes the outcome's line.
template <class Sum>
LayersEnd fold_layers(Fold<Sum>& fold, Losses<Sum>& losses, LayersLimits limits, bool wants_line);

}  // namespace wend::detail
