#pragma once

// The fold a move at a time from the starts, for one player: a layer holds the states that so many moves reach, hashed,
// and hands its totals on to the next. Only those two layers are kept, and a trail if the moves are wanted. Where the
// trail does not fit, only its end is kept, and the pass is run again for each earlier stretch of the path.
//
// It is right wherever it ends. A state that paths of several lengths reach is worked on once for each, and a cycle
// never ends, so a sample of the states is kept to see whether they come back.

#include "walk/fold/steps.hpp"
#include "wend/store/key_table.hpp"
#include "wend/walk/fold/fold.hpp"

namespace wend::detail {

/// Folds into `fold.answer`. If moves are wanted and this pass finds a better path, it becomes the outcome's line.
/// False if it has given up, since states come back or it has expanded more than `most_steps`.
template <class Sum>
bool fold_layers(Fold<Sum>& fold, Losses<Sum>& losses, std::uint64_t most_steps, bool wants_line);

}  // namespace wend::detail
