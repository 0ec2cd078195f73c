#pragma once

// How `solve` and `play` get a position's value: by a search, or from the table that was given.

#include <optional>

#include "instances.hpp"
#include "wend/table/whole_table.hpp"

namespace wend::cli {

/// What `--table` names, if anything. Throws an `Error` if it cannot be used, or another option contradicts it.
std::optional<detail::WholeTable> open_given_table(const Invocation& invocation);

detail::Outcome ask(const detail::Instance& instance, const detail::Request& request,
                    const std::optional<detail::WholeTable>& table);

}  // namespace wend::cli
