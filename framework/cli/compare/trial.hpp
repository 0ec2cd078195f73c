#pragma once

// One search, measured in a process of its own.

#include "isolate.hpp"
#include "wend/search/search.hpp"

namespace wend::cli {

/// Seconds of a search, without set-up.
struct Timing {
  double wall = 0, cpu = 0;
};

/// What a search knew at some time.
struct Milestone {
  double seconds = 0;
  std::optional<detail::Amount> value{}, bound{};
};

struct Trial {
  Fate fate = Fate::returned;
  std::string cause{};  ///< Empty if the search returned.
  detail::Outcome outcome{};
  Timing timing{};  ///< Of a very short search, the median of many.
  std::vector<Milestone> milestones{};
  double process_seconds = 0;
  std::uint64_t resident_bytes = 0;
};

/// A solution in the outcome has been replayed once, so that doing so again is safe.
Trial run_trial(const detail::Instance& instance, detail::Request request, const Allowance& allowance);

std::vector<double> readings(const std::vector<Timing>& times, double Timing::* clock);

// Each of at least one.
double median(std::vector<double> numbers);
Timing median(const std::vector<Timing>& times);

}  // namespace wend::cli
