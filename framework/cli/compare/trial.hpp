#pragma once

// One search, measured in a process of its own.

#include "isolate.hpp"
#include "wend/engine/search.hpp"

namespace wend::cli {

struct Trial {
  Fate fate = Fate::returned;
  std::string cause;  ///< Empty if the search returned.
  detail::Outcome outcome;
  double search_seconds = 0;  ///< Without set-up. Of a very short search, the median of many.
  double process_seconds = 0;
  std::uint64_t resident_bytes = 0;
};

/// A solution in the outcome has been replayed once, so that doing so again is safe.
Trial run_trial(const detail::Instance& instance, const detail::Request& request, const Allowance& allowance);

/// Of at least one number.
double median(std::vector<double> numbers);

}  // namespace wend::cli
