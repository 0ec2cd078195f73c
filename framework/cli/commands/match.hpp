#pragma once

#include "commands.hpp"

namespace wend::cli {

/// Plays one instance with whoever types on standard input.
Exit play_match(const Task& task, const std::optional<detail::WholeTable>& table);

}  // namespace wend::cli
