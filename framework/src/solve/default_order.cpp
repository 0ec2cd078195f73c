// The order in which the default takes up strategies. portfolio.cpp corrects it as the search runs.

#include "default_order.hpp"

#include <algorithm>

namespace wend::detail {

struct Place::Situation : Facts {
  const Request& request;
  std::uint64_t ranks;  ///< 0 if there are none.
  std::uint64_t memory;
  double effort;  ///< Of the strongest heuristic that needs no tables.

  bool ranks_fit(std::uint64_t bytes_each) const { return ranks != 0 && ranks < memory / bytes_each; }
  bool has_estimates() const { return traits.has_bound || !traits.heuristics.empty(); }
  bool is_layered() const { return traits.kind != Kind::tree && (traits.acyclic || traits.passes_goals); }
  bool has_rank_table() const {
    return ranks > tiny_space && (request.options.encoding.empty() || request.options.encoding == "ranked");
  }
};

namespace {

using Situation = const Place::Situation&;

bool always(Situation /*s*/) { return true; }
bool splits(Situation s) { return s.traits.splits; }
bool may_be_negative(Situation s) { return s.traits.signed_estimates; }

// Paths.

/// Naming an encoding or a heuristic asks for a strategy that uses it.
bool names_nothing(Situation s) { return s.request.options.encoding.empty() && s.request.options.heuristic.empty(); }

/// With dominance and estimates, a pass that has a good solution to beat keeps very little.
bool prunes_layers(Situation s) { return s.is_layered() && s.has(Hook::dominance) && s.has_estimates(); }

bool gains_by_early_solution(Situation s) {
  if (s.traits.kind == Kind::tree) return s.has(Hook::objective);
  const bool totals_vary = s.traits.weighted || s.traits.passes_goals;
  if (s.is_layered() && totals_vary && (s.has_estimates() || s.has(Hook::dominance))) return true;
  return s.request.options.time_limit() && (s.has_estimates() || totals_vary);
}

bool counts_all_paths(Situation s) { return counts_every_path(s.request); }
bool is_dynamic_program(Situation s) {
  return s.traits.kind != Kind::tree && (s.traits.passes_goals || (s.traits.acyclic && s.traits.weighted));
}
/// Nothing says that it has no cycle, but if so it is best folded: there is no heuristic, and bfs will not do.
bool may_fold(Situation s) {
  const bool gains = s.job == Job::count || (s.job == Job::solve && !s.equal_costs);
  return s.traits.kind != Kind::tree && gains && s.traits.heuristics.empty();
}
bool may_fold_count(Situation s) { return may_fold(s) && !s.traits.weighted; }
bool may_fold_by_rank(Situation s) { return may_fold(s) && s.ranks_fit(1); }

/// Short cycles are pruned, and the space is not one that a table in the cache would hold.
bool suits_depth_first(Situation s) {
  const bool is_small = s.ranks > tiny_space && s.ranks <= small_space;
  return s.has(Hook::undoes) && !s.traits.weighted && s.request.options.encoding.empty() && !is_small;
}
bool updates_estimate(Situation s) {
  return suits_depth_first(s) && (s.has(Hook::heuristic_change) || s.has(Hook::shift));
}

bool has_equal_costs(Situation s) { return s.equal_costs; }
bool has_no_gains(Situation s) { return !s.traits.declares_negative_costs; }

bool has_no_dominance(Situation s) { return !s.has(Hook::dominance); }
bool marks_ranks(Situation s) { return s.ranks_fit(16) && !wants_all_paths(s.job); }
bool marks_every_rank(Situation s) { return marks_ranks(s) && has_no_dominance(s); }

/// With nothing to guide a search, the leader may be one that expands every state or heeds no dominance.
bool is_unguided(Situation s) {
  if (!s.traits.heuristics.empty()) return false;
  return s.has(Hook::dominance) || (!s.traits.backward && s.traits.weighted && has_no_gains(s));
}

/// Each estimate takes as long as many moves, so a search with none may well be the quicker.
bool has_slow_estimates(Situation s) { return s.effort >= 4 && s.job == Job::solve; }

// Any solution.

bool wants_any(Situation s) { return s.request.options.any_solution; }
bool wants_any_total(Situation s) { return wants_any(s) && is_dynamic_program(s); }
/// Tables may be the only guide in a space where nothing but a deep and exact search gets anywhere.
bool wants_any_path(Situation s) {
  const bool has_guide = !s.traits.guesses.empty() || s.traits.plain_heuristic().choice.kind != HeuristicChoice::none;
  return wants_any(s) && has_guide;
}
bool gains_by_laziness(Situation s) { return wants_any_path(s) && (has_slow_estimates(s) || s.has(Hook::priority)); }

// Games.

bool guesses(Situation s) { return wants_guess(s.traits, s.request); }
bool has_stages(Situation s) { return s.has_rank_table() && s.traits.staged && s.ranks_fit(2); }
bool values_fit(Situation s) { return s.has_rank_table() && s.ranks_fit(8); }
/// Alpha-beta gains most where a game is simply won or lost, and little where rewards add up along the way.
bool adds_rewards(Situation s) { return values_fit(s) && !s.has(Hook::outcome) && !s.has(Hook::bounds); }
/// Where positions may repeat and all are known to fit, alpha-beta would often only be a wasted first try.
bool is_small_with_cycles(Situation s) {
  return !s.traits.acyclic && !s.has(Hook::bounds) && s.ranks < small_space && s.ranks_fit(1024);
}
/// Each test of a value may expand a position again. But with `bounds` there are few tests, and no other way may fit.
bool is_large_with_bounds(Situation s) { return s.has(Hook::bounds) && !s.ranks_fit(8); }

using enum Role;
using enum Place::Terms;
constexpr Sound any = Sound::always, no_negative = Sound::if_no_negative_cost, no_cycle = Sound::if_no_cycle;

// The first row that applies leads. A role counts only where its strategy applies, and only at its first such row.
// clang-format off
constexpr Place order[] = {
//   role                 where the puzzle...       sound if     cost  terms
    {expectation,         always,                   any,         4,    unchallenged},
    {dynamic_programming, splits,                   no_cycle,    2,    unchallenged},

    {branch_and_bound,    always,                   any,         0.25, loose_bound},
    {backtracking,        always,                   any,         4,    unchallenged},

    {beam,                wants_any_total,          any,         2,    loose_bound},
    {beam,                prunes_layers,            any,         2,    loose_bound},
    {formula,             names_nothing,            any,         4,    waits},
    {dynamic_programming, counts_all_paths,         no_cycle,    2,    tried | loose_bound | unchallenged},
    {dynamic_programming, is_dynamic_program,       no_cycle,    2,    tried | loose_bound},
    {lazy_greedy,         gains_by_laziness,        no_negative, 40,   loose_bound},
    {greedy,              wants_any_path,           no_negative, 10,   loose_bound},
    // Four times its cost, for a quarter of the work: that leader heeds novelty already.
    {width,               gains_by_laziness,        no_negative, 400,  loose_bound | alongside},
    {width,               wants_any_path,           no_negative, 100,  loose_bound | alongside},
    {iterative_deepening, updates_estimate,         no_negative, 1,    waits},
    {iterative_deepening, suits_depth_first,        no_negative, 4,    waits},
    {best_first,          always,                   no_negative, 10,   tried},
    {bidirectional,       has_equal_costs,          no_negative, 3,    tried},
    {bidirectional,       has_no_gains,             no_negative, 16,   tried},
    {bidirectional,       always,                   no_negative, 16,   waits},
    {dynamic_programming, may_fold_count,           no_cycle,    16,   tentative | loose_bound | unchallenged},
    {dynamic_programming, may_fold_by_rank,         no_cycle,    1,    tentative | loose_bound},
    {dynamic_programming, may_fold,                 no_cycle,    16,   tentative | loose_bound},
    {breadth_first,       has_slow_estimates,       no_negative, 6,    alongside},
    {breadth_first,       marks_every_rank,         no_negative, 2,    within_ranks | unchallenged},
    {breadth_first,       marks_ranks,              no_negative, 2,    within_ranks},
    {breadth_first,       has_no_dominance,         no_negative, 2,    unchallenged},
    {breadth_first,       always,                   no_negative, 2,    waits},
    {uniform_cost,        has_slow_estimates,       no_negative, 10,   alongside},
    {uniform_cost,        is_unguided,              no_negative, 10,   tried},
    {uniform_cost,        always,                   no_negative, 10,   waits},
    {dynamic_programming, may_be_negative,          no_cycle,    4,    loose_bound},
    {beam,                gains_by_early_solution,  any,         40,   tried | loose_bound},
    {beam,                may_be_negative,          any,         4,    waits},

    {alpha_beta,          guesses,                  no_cycle,    4,    unchallenged},
    {minimax,             has_stages,               no_cycle,    0.05, waits},
    {minimax,             adds_rewards,             no_cycle,    0.2,  waits},
    {retrograde,          is_small_with_cycles,     any,         4,    unchallenged},
    {alpha_beta,          is_large_with_bounds,     no_cycle,    4,    tried},
    {alpha_beta,          always,                   no_cycle,    4,    tried | may_repeat},
    {minimax,             values_fit,               no_cycle,    1,    within_ranks},
    {minimax,             always,                   no_cycle,    3,    waits},
    {retrograde,          always,                   any,         4,    waits},
};
// clang-format on

constexpr std::size_t roles = 1 + static_cast<std::size_t>(std::ranges::max(order, {}, &Place::role).role);

}  // namespace

std::vector<Candidate> default_order(const Instance& instance, const Request& request) {
  const NamedHeuristic& plain = instance.traits().plain_heuristic();
  const double effort = plain.choice.kind == HeuristicChoice::none ? 0 : instance.heuristic_effort(plain.name);
  const Place::Situation situation{facts_of(instance, request.job), request, instance.encoding_facts().ranks,
                                   request.memory(), effort};
  const Strategy* claimants[roles] = {};
  const auto claimant = [&](Role role) -> const Strategy*& { return claimants[static_cast<std::size_t>(role)]; };
  const auto admit = [&](const Strategy* strategy) {
    const About& about = strategy->about;
    if (about.role != none && heeds(about, request.options) && strategy->obstacle(situation) == nullptr)
      claimant(about.role) = strategy;
  };
  std::ranges::for_each(strategies(), admit);
  for (const LoadedStrategy& loaded : request.options.loaded_strategies)
    if (loaded.joins_default) admit(loaded.strategy);

  std::vector<Candidate> found;
  found.reserve(8);
  for (const Place& place : order)
    if (claimant(place.role) != nullptr && place.applies(situation))
      found.push_back({std::exchange(claimant(place.role), nullptr), &place});
  return found;
}

}  // namespace wend::detail
