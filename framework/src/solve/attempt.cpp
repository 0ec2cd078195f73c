#include "attempt.hpp"

#include "run/negative_costs.hpp"
#include "table/heuristic/schedule.hpp"
#include "walk/breadth_first.hpp"
#include "wend/runtime/workers.hpp"

namespace wend::detail {
namespace {

SpaceSpec spec_for(const Traits& traits, const Request& request, const Plan& chosen, Budget& budget) {
  const bool exploring = request.job == Job::explore;
  const bool goes_backward = chosen.strategy->about.searches_backward;
  const bool sees_every_move = traits.kind == Kind::game || request.extra == Extra::totals || goes_backward ||
                               (exploring && traits.kind != Kind::tree);
  // The way to a state may be longer than the way to its twin.
  const bool needs_real_states = estimates_backward(*chosen.strategy, traits, chosen.heuristic.choice);
  const bool may_dominate = chosen.strategy->about.uses_dominance && request.job == Job::solve && !goes_backward;
  return {.encoding = chosen.encoding.encoding,
          .view = sees_every_move ? View::legal : View::searched,
          .symmetric = (request.job == Job::solve || request.options.distinct) && !needs_real_states,
          .goals = !exploring,
          .heuristic = chosen.heuristic.choice,
          .any_sign = exploring,
          .dominance = traits.has(Hook::dominance) && may_dominate,
          .budget = &budget};
}

/// Paths whose costs overflow were left out, so there is no solution only if none of them reaches a goal.
void require_no_dear_path(Search& search) {
  search.outcome.status = Status::limit;
  if (reaches_a_goal(search)) throw_overflow();
  search.outcome.status = Status::unsolvable;
}

}  // namespace

Search prepare_search(const Strategy& strategy, const Instance& instance, const Request& request, Budget& budget,
                      Outcome& outcome) {
  const Plan chosen = plan_with(strategy, instance, request);
  const NamedStrategy named{&strategy, split_strategy(request.options.strategy).arguments};
  outcome.strategy = named.label();
  outcome.encoding = strategy.about.uses_encoding() ? chosen.encoding.name : "";
  outcome.heuristic = chosen.heuristic.name;
  const unsigned threads = instance.traits().observed ? 1 : thread_count(request.options);
  const SpaceSpec spec = spec_for(instance.traits(), request, chosen, budget);
  return {instance, request, budget, outcome, spec, threads, &strategy, named.arguments, nullptr, false, fixed_tables};
}

void run_and_confirm(Search& search) {
  Outcome& outcome = search.outcome;
  try {
    search.strategy->search(search);
    const Status status = std::exchange(outcome.status, Status::limit);
    search.budget.rethrow_limit();
    if (search.request.job == Job::solve && outcome.optimal && !search.is_sound())
      confirm_optimal(search, *outcome.value);
    outcome.status = status;
  } catch (const NegativeCost& negative) {
    if (!search.allows_negative_costs()) throw;
    throw UnsuitedToNegativeCost(negative.cost, "a move costs " + to_text(negative.cost) + "; a cost may not be " +
                                                    "negative under " + outcome.strategy +
                                                    ", so use dp or anytime-beam");
  }
}

void carry_out(Search& search) {
  Outcome& outcome = search.outcome;
  if (search.request.job != Job::explore && search.request.trusts_proof) {
    if (std::optional<std::string> proof = search.instance.unsolvable()) {
      outcome.status = Status::unsolvable;
      outcome.note = std::move(*proof);
      return;
    }
  }
  if (search.spec.heuristic.kind == HeuristicChoice::pdb)
    run_with_tables(search, run_and_confirm);
  else
    run_and_confirm(search);
  if (outcome.status == Status::unsolvable && outcome.has_overflowed) require_no_dear_path(search);
}

}  // namespace wend::detail
