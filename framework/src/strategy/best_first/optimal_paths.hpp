#pragma once

#include "wend/engine/search.hpp"

namespace wend::detail {

/// Counts or lists every optimal path.
void optimal_paths(Search& search);

/// Whether the job is about every optimal path, and not one.
inline bool wants_all_paths(Job job) { return job == Job::count || job == Job::list; }

}  // namespace wend::detail
