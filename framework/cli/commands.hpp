#pragma once

// Each command says in its own file what it takes and what it runs.

#include <array>

#include "command.hpp"

namespace wend::cli {

Command list_command(Invocation& to);
Command solve_command(Invocation& to);
Command count_command(Invocation& to);
Command explore_command(Invocation& to);
Command table_command(Invocation& to);
Command verify_command(Invocation& to);
Command compare_command(Invocation& to);
Command encodings_command(Invocation& to);
Command check_command(Invocation& to);
Command graph_command(Invocation& to);
Command play_command(Invocation& to);
Command new_command(Invocation& to);

/// In the order of `wend --help`.
inline constexpr std::array all_commands{list_command,  solve_command,  count_command,   explore_command,
                                         table_command, verify_command, compare_command, encodings_command,
                                         check_command, graph_command,  play_command,    new_command};

// Those that can divide their work under mpirun.
Exit solve(const Invocation& invocation);
Exit count(const Invocation& invocation);
Exit explore(const Invocation& invocation);

}  // namespace wend::cli
