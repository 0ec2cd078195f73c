#pragma once

// Which strategies, encodings and heuristics apply to an instance, and why the others do not.

#include <string>
#include <vector>

#include "wend/engine/registry.hpp"

namespace wend::detail {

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

struct Candidate {
  const Strategy* strategy;
  Claim claim{};
};

/// The strategy that the request names; or else those that claim it, the strongest claim first.
std::vector<Candidate> candidates(const Instance& instance, const Request& request);
Plan plan_with(const Strategy& strategy, const Instance& instance, const Request& request);

}  // namespace wend::detail
