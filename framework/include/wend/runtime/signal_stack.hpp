#pragma once

namespace wend::detail {

/// Gives this thread a spare stack, on which a handler can report that its own has run out. It does nothing if the
/// thread has one, or the program has no such handler. Only a thread's first call costs anything.
void ensure_signal_stack();

}  // namespace wend::detail
