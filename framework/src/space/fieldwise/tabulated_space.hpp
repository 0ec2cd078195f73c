#pragma once

// A puzzle that is `fieldwise`, as a `Space` that never makes a state: a child's rank is a sum of one entry a field.

#include <functional>
#include <memory>

#include "wend/space/field_walk.hpp"
#include "wend/space/space.hpp"

namespace wend::detail {

/// Makes a space for each thread; they share their tables. Empty where the moves could not be tabulated.
using SpaceMaker = std::function<std::unique_ptr<Space>(const SpaceSpec&)>;

/// Keys are those of the `ranked` encoding. A value that the roots cannot reach is left as it is by every move.
SpaceMaker spaces_of_ranks(FieldWalk& walk, Budget& budget);

struct DenseSpaces {
  SpaceMaker make{};
  bool permutes = false;  ///< No move takes two ranks to one, so none leads from an unreached rank to a reached one.
};

/// Keys number only the values that can be reached, so they mean nothing to any other space.
DenseSpaces spaces_of_dense_ranks(FieldWalk& walk, bool needs_goals, Budget& budget);

}  // namespace wend::detail
