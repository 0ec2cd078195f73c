#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "wend/runtime/options.hpp"

namespace wend {

/// One mistake, at the nearest state that shows it.
struct Finding {
  std::string kind;  ///< The hook or claim at fault, such as `heuristic` or `reversible`.
  bool is_failure;   ///< Otherwise a note: answers stay right.
  std::string message;
  std::string start;               ///< Printed; only where there are several.
  std::vector<std::string> moves;  ///< The fewest that lead there, among the states that were covered.
  std::string state;               ///< Where they lead, printed.
};

struct CheckReport {
  std::vector<Finding> findings;
  bool whole_space = false;             ///< Every state that can be reached was checked. Otherwise a sample was.
  std::uint64_t states = 0, moves = 0;  ///< How many were covered.
  std::vector<std::string> checked;     ///< What applied to this puzzle and was done.
  std::vector<std::string> unfinished;  ///< What applied and was not done in full, each with the reason.

  std::size_t failures() const;
  bool passed() const { return failures() == 0; }
  /// As `wend check` prints it.
  std::string text() const;
};

namespace detail {

class Instance;
struct Provenance;

CheckReport check_instance(const Instance& instance, const Options& options);
CheckReport check_instance(const Instance& instance, const Options& options, const Provenance& provenance);

}  // namespace detail
}  // namespace wend
