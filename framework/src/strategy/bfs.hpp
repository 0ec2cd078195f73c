#pragma once

#include "wend/engine/search.hpp"

namespace wend::detail {

void bfs(Search& search);

}  // namespace wend::detail
