#pragma once

// The command line under mpirun.

#include "invocation.hpp"
#include "wend/walk/cluster.hpp"

namespace wend::cli {

/// On every rank. Throws an `Error` on rank 0 if they were not given one command.
void require_one_command(detail::Cluster& cluster, int argc, char** argv);

/// On rank 0: lets the commands that can divide their work do so.
void lead(detail::Cluster& cluster, Invocation& invocation);

/// All that any other rank does. It prints nothing.
void follow(detail::Cluster& cluster, int argc, char** argv);

}  // namespace wend::cli
