#pragma once

// Each does what its kernel does, for the search's tracer; see search/trace/traced_rules.hpp.

#include "wend/search/search.hpp"

namespace wend::detail {

void traced_alphabeta(Search& search);
void traced_backtracking(Search& search);
void traced_idastar(Search& search);

}  // namespace wend::detail
