#pragma once

// The ways to ask about an instance. In each a limit is an outcome, never an exception.

#include <optional>
#include <string>

#include "wend/solve/registry.hpp"

namespace wend::detail {

class WholeTable;

/// Runs the strategy that the request names, or else the default. Throws `NotApplicable` with the reason if one that
/// is named does not apply.
Outcome run(const Instance& instance, const Request& request);

/// Builds or loads the tables of the heuristic that the request names, and leaves them among its loaded tables.
Outcome load_tables(const Instance& instance, const Request& request);

/// Solves a game, and fills in `Outcome::each_move`. All the searches that this takes share the request's limits.
Outcome run_each_move(const Instance& instance, const Request& request);

/// Values every state that can be reached; or if instances share their rules, every one from which a goal can.
/// `outcome` gets the statistics and the number of states that have a value, or the limit that left no table.
/// With a `path`, the table is saved there under the same limits.
std::optional<WholeTable> tabulate(const Instance& instance, const Request& request, Outcome& outcome,
                                   const std::string& path = "");

/// As `run` for `Job::solve`, with no search. The spec is what the table gave for this puzzle.
Outcome solve_by_table(const Instance& instance, const Request& request, const WholeTable& table,
                       const SpaceSpec& spec);

}  // namespace wend::detail
