#pragma once

// Which strategies, encodings and heuristics apply to an instance, and why the others do not.

#include <span>
#include <string>
#include <vector>

#include "wend/engine/search.hpp"

namespace wend::detail {

/// What decides whether a strategy applies. It can be known of a puzzle's type, with no instance.
struct Abilities {
  Abilities(const Traits& of_type, bool costs_are_equal) : traits(of_type), equal_costs(costs_are_equal) {}
  Abilities(const Instance& instance) : Abilities(instance.traits(), instance.equal_costs()) {}

  const Traits& traits;
  bool equal_costs;
};

struct Strategy {
  const char* name;
  const char* summary;
  /// Empty if it applies; else the reason, with what an author could add.
  std::string (*obstacle)(const Abilities&, Job);
  void (*search)(Search&);
  bool uses_encoding, uses_heuristic;
};

std::span<const Strategy> strategies();

struct NamedEncoding {
  std::string name;
  Encoding encoding;
  std::string obstacle;  ///< Empty if it applies.
};

/// From the plainest to the most compact.
std::vector<NamedEncoding> encodings(const Instance& instance);

/// What `run` would use.
struct Plan {
  const Strategy* strategy;
  NamedEncoding encoding;
  NamedHeuristic heuristic;
};

/// Throws `NotApplicable` when the request names something that is unknown or does not apply.
Plan plan(const Instance& instance, const Request& request);

}  // namespace wend::detail
