#pragma once

// The lines of a game's best play. Among moves of equal value a winner takes the soonest end and a loser the latest.

#include "wend/search/search.hpp"

namespace wend::detail {

/// Gives the value of a position that follows from the start.
using KnownValue = FunctionRef<std::int64_t(KeyView)>;

/// Finishes the outcome with the game's value and, if moves are wanted, best play.
void play_by_values(Search& search, KnownValue value_of);

/// The same with no values given and none remembered: each position is worked out as often as it is reached.
void play_every_line(Search& search);

}  // namespace wend::detail
