// Dynamic programming: the least or the greatest total over states that do not repeat, or the number of paths.
//
// Costs may have either sign, where the puzzle allows that. Stops with `RepeatedState` at a cycle.

#include "orders.hpp"
#include "wend/strategy/fold/fold.hpp"

namespace wend::detail {
namespace {

/// Above the blind searches, and below those that have something to go by.
constexpr int hopeful_priority = 25;

std::string dp_obstacle(const Abilities& puzzle, Job job) {
  const Traits& traits = puzzle.traits;
  if (job == Job::explore) return "only bfs explores";
  if (traits.kind == Kind::game) return "this is a game; minimax is dp for two players";
  if (traits.reversible) return "moves can be taken back, so states repeat";
  if (traits.kind != Kind::tree || (traits.objective && job == Job::solve)) return {};
  return "a tree reaches no state twice, so there is nothing to remember";
}

Claim dp_claim(const Instance& instance, const Request& request) {
  const Traits& traits = instance.traits();
  if (traits.kind == Kind::tree) return {};
  const bool is_declared = traits.acyclic && traits.weighted;
  if (traits.passes_goals || counts_every_path(request) || is_declared)
    return {.priority = 75,
            .cost = 2,
            .is_sure = counts_every_path(request),
            .wants_trials = true,
            .races_by_bound = false};
  const bool may_gain = request.job == Job::count || (request.job == Job::solve && !instance.equal_costs());
  // Otherwise it is the last resort, for when a negative estimate allows a negative cost.
  if (!may_gain || !traits.heuristics.empty())
    return {.priority = traits.signed_estimates ? 5 : 0, .races_by_bound = false};
  // Without ranks nothing bounds its work, so its rivals' trials are worth a far greater share.
  const std::uint64_t ranks = instance.encoding_facts().ranks;
  const bool is_dense = ranks != 0 && ranks < memory_for(request.options);
  return {.priority = hopeful_priority,
          .cost = is_dense ? 1.0 : 16.0,
          .is_sure = !traits.weighted,
          .races_by_bound = false};
}

void dp(Search& search) {
  const bool is_default = search.options().strategy.empty();
  fold_paths(search, is_default && dp_claim(search.instance, search.request).priority == hopeful_priority);
}

}  // namespace

RepeatedState::RepeatedState()
    : Unsuited(
          "a state repeats, and dp needs moves that never lead back; `wend check` with `acyclic = true` shows where") {}

extern constinit const Strategy dp_strategy{
    .about = {.name = "dp", .summary = "every state once, where none repeats", .exact = true},
    .obstacle = dp_obstacle,
    .search = dp,
    .claim = dp_claim,
    .rank_use = [](const Instance&, const Request&) { return RankUse{.most_ranks = std::uint64_t{1} << 60}; },
    .uses_heuristic = true,
    .takes_any_sign = true,
};

}  // namespace wend::detail
