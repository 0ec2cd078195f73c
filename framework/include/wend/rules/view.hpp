#pragma once

#include <cstdint>

namespace wend::detail {

/// The legal moves, or those that a search follows: `branches`, each with what `propagate` adds.
enum class View : std::uint8_t { legal, searched };

}  // namespace wend::detail
