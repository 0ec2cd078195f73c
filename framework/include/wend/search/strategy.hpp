#pragma once

// A strategy with its type erased, and the ways in which one turns out not to serve.

#include <string>

#include "wend/search/parameters.hpp"
#include "wend/search/search.hpp"

namespace wend::detail {

/// A game in which a position repeats, met by a strategy that cannot value one.
class RepeatedPosition : public Unsuited {
 public:
  explicit RepeatedPosition(const std::string& strategy);
};

/// So few ranks that setting up a table costs more than searching without one.
inline constexpr std::uint64_t tiny_space = 1 << 10;
/// So few that they fit the cache, where remembering states costs less than meeting them again.
inline constexpr std::uint64_t small_space = 1 << 20;

/// When the ranked encoding pays.
struct RankUse {
  std::uint64_t most_ranks = 0;
  bool in_batches = false;  ///< A permutation's rank is cheap only then.
};

/// For a strategy that numbers its states, with four bytes for each rank.
RankUse ranks_for_numbering(std::uint64_t memory);

inline Facts facts_of(const Instance& instance, Job job) { return {instance.traits(), instance.equal_costs(), job}; }

/// `erased_strategy` makes one from a type.
struct Strategy {
  About about;
  void (*search)(Search&);
  void (*declare)(Parameters&) = nullptr;  ///< Adds its parameters.
  const char* (*own_obstacle)(const Facts&) = nullptr;
  RankUse (*own_rank_use)(const Facts&, std::uint64_t memory) = nullptr;

  /// Null if it applies; else the reason, with what an author could add.
  const char* obstacle(const Facts& facts) const;
  bool applies(const Instance& instance, Job job) const { return obstacle(facts_of(instance, job)) == nullptr; }
  RankUse rank_use(const Facts& facts, std::uint64_t memory) const;
};

/// Whether it is given `heuristic_between`.
inline bool estimates_backward(const Strategy& strategy, const Traits& traits, const HeuristicChoice& heuristic) {
  return strategy.about.searches_backward && traits.has(Hook::heuristic_between) &&
         heuristic.kind != HeuristicChoice::none;
}

}  // namespace wend::detail
