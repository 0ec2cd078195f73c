#pragma once

// From files of results back to comparisons.

#include <string>
#include <vector>

#include "comparison.hpp"

namespace wend::cli {

/// The runs that share a setting.
struct StoredRuns {
  Setting setting;
  std::vector<Comparison> comparisons{};  ///< Settled, in the order of their first runs.
  std::vector<std::string> remarks{};
};

/// Throws an `Error` for a file that holds anything but records.
std::vector<StoredRuns> load_runs(const std::vector<std::string>& paths);

}  // namespace wend::cli
