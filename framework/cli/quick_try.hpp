#pragma once

// A small instance of a .cpp puzzle should not wait for the optimiser. So a command is first tried on a draft, in a
// process of its own that is given a moment. If that is not enough nothing of it is shown, and the command runs from
// the beginning on the tuned build: no limit and no statistic sees the try, and no state is carried between builds.

#include <optional>

#include "invocation.hpp"
#include "wend/runtime/function_ref.hpp"

namespace wend::cli {

/// The status of `command`, whose output has been printed; or none, with standard input as it was, if it must still be
/// run. It must not be called once there are threads. Throws an `Error` for a source that does not compile.
std::optional<Exit> try_on_drafts(const Invocation& invocation, detail::FunctionRef<Exit()> command);

/// Ends a try that would use up standard input, which the command then needs.
void require_standard_input();

}  // namespace wend::cli
