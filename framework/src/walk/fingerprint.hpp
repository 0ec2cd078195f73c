#pragma once

#include "store/disk/journal.hpp"
#include "wend/search/search.hpp"

namespace wend::detail {

/// Tells one breadth-first search from another: a hash of the job, the encoding, the instance's provenance, its starts
/// and goals, and a long walk through its moves.
/// Checkpoints hold it, so a change to how it is made is a new version of their format.
Fingerprint fingerprint_of(const Search& search);

}  // namespace wend::detail
