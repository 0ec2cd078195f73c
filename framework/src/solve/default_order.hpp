#pragma once

#include <vector>

#include "wend/solve/plan.hpp"

namespace wend::detail {

/// What must be true of a puzzle for a strategy's answer to be right. One that meets the contrary hands over.
enum class Sound : std::uint8_t { always, if_no_negative_cost, if_no_cycle };

/// One row of the default's order.
struct Place {
  /// How a strategy takes part in the portfolio.
  enum Terms : std::uint8_t {
    waits = 0,              ///< It runs only once those before it have failed, or to stop them from repeating work.
    tried = 1 << 0,         ///< While another leads, it gets trials, and may finish or take the lead.
    unchallenged = 1 << 1,  ///< While it leads, no other gets a trial.
    loose_bound = 1 << 2,  ///< Its bound does not show how near it is to the end, so it neither wins nor loses by that.
    within_ranks = 1 << 3,  ///< It expands each rank once at most, and takes the lead once the leader has done as much.
    may_repeat = 1 << 4,    ///< It gives up the lead when it has expanded the states that it stores three times each.
    tentative = 1 << 5,     ///< It hands over at any trouble that the others might not meet.
    alongside = 1 << 6,     ///< The first such rival takes turns with the leader, and gets as much work.
  };
  struct Situation;

  Role role;
  bool (*applies)(const Situation&);
  Sound sound;
  double cost;  ///< Of generating a state, where IDA* with a quick estimate takes 1.
  unsigned terms;

  bool is(Terms term) const { return (terms & term) != 0; }
};

struct Candidate {
  const Strategy* strategy;
  const Place* place;
};

/// For each role, the strategy that claims it, at the first place that applies.
std::vector<Candidate> default_order(const Instance& instance, const Request& request);
/// Those of them that suit the request. Throws `NotApplicable` if there is none.
std::vector<Candidate> candidates(const Instance& instance, const Request& request);

/// An option that few strategies heed chooses among those.
inline bool heeds(const About& about, const Options& options) {
  return (options.disk.empty() || about.serves_disk) && (!options.max_depth || about.limits_depth);
}

}  // namespace wend::detail
