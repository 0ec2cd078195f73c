#pragma once

#include <string>

#include "wend/space/traits.hpp"

namespace wend::detail {

/// The heuristic or guess that a user's text stands for, such as `pdb:memory=20M`, under that text as its name.
/// Throws `NotApplicable` if there is none, and suggests guesses too if they `may_guess`.
NamedHeuristic name_heuristic(const Traits& traits, const std::string& text, bool may_guess = true);

/// The end of a message, with the names that there are.
std::string suggest_heuristics(const Traits& traits, bool may_guess);

}  // namespace wend::detail
