#pragma once

// Work that is measured in a process of its own, so that a crash, a hang or a leak in a puzzle ends only that work.

#include <cstdint>
#include <string>

#include "wend/runtime/function_ref.hpp"
#include "wend/search/search.hpp"

namespace wend::cli {

struct Allowance {
  double seconds;       ///< After this long the work sees `detail::interrupted()`; a little later it is killed.
  std::uint64_t bytes;  ///< It is killed when it grows well past this.
};

/// The memory for one measurement: the limit that was given, or else 1 GiB at most.
std::uint64_t bytes_allowed(const Options& options);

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

/// Seconds of a search, without set-up.
struct Timing {
  double wall = 0, cpu = 0;
};

/// What a search knew at some time.
struct Milestone {
  double seconds = 0;
  std::optional<detail::Amount> value{}, bound{};
};

struct Measurement {
  Fate fate = Fate::returned;
  std::string cause{};  ///< Empty if the search returned.
  detail::Outcome outcome{};
  Timing timing{};  ///< Of a very short search, the median of many.
  std::vector<Milestone> milestones{};
  double process_seconds = 0;
  std::uint64_t resident_bytes = 0;
};

/// A solution in the outcome has been replayed once, so that doing so again is safe.
Measurement measure_search(const detail::Instance& instance, detail::Request request, const Allowance& allowance);

std::vector<double> readings(const std::vector<Timing>& times, double Timing::* clock);

// Each of at least one.
double median(std::vector<double> numbers);
Timing median(const std::vector<Timing>& times);

}  // namespace wend::cli
