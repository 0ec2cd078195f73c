#pragma once

// Work in a process of its own, so that a crash, a hang or a leak in a puzzle ends only that work.

#include <cstdint>
#include <string>

#include "wend/runtime/function_ref.hpp"

namespace wend::cli {

struct Allowance {
  double seconds;       ///< After this long the work sees `detail::interrupted()`; a little later it is killed.
  std::uint64_t bytes;  ///< It is killed when it grows well past this.
};

enum class Fate : std::uint8_t { returned, refused, threw, crashed, hung, outgrew };

struct Ending {
  Fate fate;
  std::string text;  ///< What the work returned, or else the cause in words.
  double seconds, cpu_seconds;
  std::uint64_t resident_bytes;  ///< The operating system's figure for the peak.
};

/// Call it before the puzzle is loaded, since MPI or a sanitizer may have threads that are not the puzzle's.
void note_own_threads();

/// False once a puzzle has left a thread running. A forked process would lack it, and might wait for it for ever.
bool can_isolate();

/// Ctrl-C is passed on to the work. Unless `can_isolate`, the work is done in this process and must limit itself.
Ending isolate(const Allowance& allowance, detail::FunctionRef<std::string()> work);

}  // namespace wend::cli
