#pragma once

#include <optional>

#include "wend/search/request.hpp"
#include "wend/search/search.hpp"

namespace wend::detail {

/// What is known of the state with this key, if anything.
using EntryFinder = FunctionRef<std::optional<TableEntry>(KeyView)>;

/// Fills in the search's outcome, and tells the request what each move is worth, from the values of the states alone.
/// Their keys are those of the search's spec. Each value on the way is held to those of its children: an `Error` says
/// that the values are not those of these rules, or that the start is not among them.
void answer_from_values(Search& search, EntryFinder find);

}  // namespace wend::detail
