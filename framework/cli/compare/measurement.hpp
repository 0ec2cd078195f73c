#pragma once

// Work that is measured in a process of its own, so that a crash, a hang or a leak in a puzzle ends only that work.

#include <cmath>
#include <cstdint>
#include <string>

#include "instances.hpp"
#include "wend/runtime/function_ref.hpp"
#include "wend/solve/lineup.hpp"

namespace wend::cli {

struct Allowance {
  double seconds;       ///< After this long the work sees `detail::interrupted()`; a little later it is killed.
  std::uint64_t bytes;  ///< It is killed when it grows well past this.
  double cpu_seconds = INFINITY;  ///< As `seconds`, of the processor.
};

inline constexpr std::uint64_t usual_bytes_allowed = 1 << 30;

/// The memory for one measurement: the limit that was given, or else the usual if there is so much.
std::uint64_t bytes_allowed(const Options& options);

enum class Fate : std::uint8_t { returned, refused, threw, crashed, hung, outgrew };

/// Seconds by each clock.
struct Timing {
  double wall = 0, cpu = 0;
};

struct Ending {
  Fate fate;
  std::string text;              ///< What the work returned, or else the cause in words.
  Timing taken;                  ///< Without the preparation.
  std::uint64_t resident_bytes;  ///< The operating system's figure for the peak.
};

/// Call it before the puzzle is loaded, since MPI or a sanitizer may have threads that are not the puzzle's.
void note_own_threads();

/// False once a puzzle has left a thread running. A forked process would lack it, and might wait for it for ever.
bool can_isolate();

/// Ctrl-C is passed on to the work. Unless `can_isolate`, the work is done in this process and must limit itself.
/// `prepare` comes first in the same process, and is neither limited nor measured.
Ending isolate(const Allowance& allowance, detail::FunctionRef<std::string()> work,
               detail::FunctionRef<void()> prepare);
Ending isolate(const Allowance& allowance, detail::FunctionRef<std::string()> work);

/// What a search knew at some time.
struct Milestone {
  double seconds = 0;
  std::optional<detail::Amount> value{}, bound{};
};

struct Measurement {
  Fate fate = Fate::returned;
  std::string cause{};  ///< Empty if the search returned.
  detail::Outcome outcome{};
  Timing timing{};   ///< Without set-up. Of a very short search, the median of many.
  Timing loading{};  ///< Of the heuristic's tables, before the limits began to count.
  std::vector<Milestone> milestones{};
  double process_seconds = 0;
  std::uint64_t resident_bytes = 0;

  bool failed() const { return fate == Fate::crashed || fate == Fate::threw; }
};

/// For just `choice`, in place of whatever the task's options name, and within so many bytes.
detail::Request request_to_measure(const Task& task, const detail::Choice& choice, Job job, std::uint64_t bytes);

/// A solution in the outcome has been replayed once, so that doing so again is safe. The milestones go by `clock`.
Measurement measure_search(const detail::Instance& instance, detail::Request request, const Allowance& allowance,
                           double Timing::* clock = &Timing::wall);

std::vector<double> readings(const std::vector<Timing>& times, double Timing::* clock);

// Each of at least one.
double median(std::vector<double> numbers);
Timing median(const std::vector<Timing>& times);

}  // namespace wend::cli
