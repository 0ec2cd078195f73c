#pragma once

#include "wend/engine/search.hpp"

namespace wend::detail {

/// Tells one breadth-first search from another: a hash of the job, the encoding, the instance's origin, its starts
/// and goals, and a long walk through its moves, so that a change in the rules shows. Checkpoints hold it, so a change
/// to how it is made is a new version of their format.
Word fingerprint_of(const Search& search);

}  // namespace wend::detail
