#include <new>

#include "heuristic_tables.hpp"
#include "layers.hpp"
#include "wend/engine/catalog.hpp"
#include "wend/engine/cluster.hpp"
#include "wend/runtime/workers.hpp"

namespace wend::detail {
namespace {

SpaceSpec spec_for(const Traits& traits, const Request& request, const Plan& chosen, Budget& budget) {
  const bool exploring = request.job == Job::explore;
  const bool sees_every_move = traits.kind == Kind::game || (exploring && traits.kind != Kind::tree);
  return {.encoding = chosen.encoding.encoding,
          .view = sees_every_move ? View::legal : View::searched,
          .symmetric = request.job == Job::solve || request.options.distinct,
          .goals = !exploring,
          .heuristic = chosen.heuristic.choice,
          .any_sign = exploring,
          .budget = &budget};
}

/// Paths whose costs overflow were left out, so there is no solution only if none of them reaches a goal.
void require_no_dear_path(Search& search) {
  search.outcome.status = Status::limit;
  SpaceSpec spec = search.spec;
  spec.observed = false;
  spec.heuristic = {};
  const auto make_space = [&] { return search.instance.space(spec); };
  const auto store = make_memory_store({.format = make_space()->format, .workers = search.threads}, search.budget);
  std::vector<std::uint64_t> layers;
  if (expand_layers(search, make_space, *store, layers)) throw_overflow();
  search.outcome.status = Status::unsolvable;
}

void attempt(const Strategy& strategy, const Instance& instance, const Request& request, Budget& budget,
             Outcome& outcome) {
  const Plan chosen = plan_with(strategy, instance, request);
  outcome.strategy = strategy.about.name;
  outcome.encoding = strategy.uses_encoding ? chosen.encoding.name : "";
  outcome.heuristic = chosen.heuristic.name;
  if (request.job != Job::explore && request.trusts_proof) {
    if (std::optional<std::string> proof = instance.unsolvable()) {
      outcome.status = Status::unsolvable, outcome.note = std::move(*proof);
      return;
    }
  }
  const unsigned threads = instance.traits().observed     ? 1
                           : request.options.threads != 0 ? request.options.threads
                                                          : core_count();
  Search search{instance, request, budget, outcome, spec_for(instance.traits(), request, chosen, budget), threads};
  if (search.spec.heuristic.kind == HeuristicChoice::patterns)
    with_patterns(search, strategy.search);
  else
    strategy.search(search);
  if (outcome.status == Status::unsolvable && outcome.has_overflowed) require_no_dear_path(search);
}

void attempt_each(const Instance& instance, const Request& request, Budget& budget, Outcome& outcome) {
  const std::vector<const Strategy*> all = candidates(instance, request);
  for (const Strategy* const strategy : all) {
    try {
      return attempt(*strategy, instance, request, budget, outcome);
    } catch (const Unsuited&) {
      if (strategy == all.back()) throw;
    }
  }
}

/// Whether `propagate` adds moves that the strategy does not count.
bool hides_forced_moves(const Instance& instance, const Request& request) {
  const Traits& traits = instance.traits();
  const Strategy* const strategy = find_strategy(request.options.strategy);
  return request.job == Job::solve && traits.kind == Kind::tree && traits.prunes && !traits.objective &&
         strategy != nullptr && !strategy->counts_forced_moves;
}

void conclude(const Instance& instance, const Request& request, Outcome& outcome) {
  if (hides_forced_moves(instance, request) && outcome.line)
    outcome.value = static_cast<std::int64_t>(instance.transcribe(*outcome.line, false).moves.size());
  const bool counting = request.job == Job::count;
  if (counting && outcome.limit == Limit::solutions) outcome.status = Status::limit;
  if (outcome.status == Status::limit)
    outcome.optimal = false;
  else
    outcome.bound.reset();
  if (outcome.status == Status::unsolvable && request.job != Job::solve) outcome.count = "0";
  const bool proves_depth = outcome.status == Status::limit && request.job == Job::solve && !instance.traits().weighted;
  if (proves_depth && !outcome.layers.empty()) outcome.bound = static_cast<std::int64_t>(outcome.layers.size());
}

}  // namespace

void Search::report_improvement() const {
  outcome.stats = budget.stats();
  if (request.on_improvement) request.on_improvement(outcome);
}

bool Search::report_solution(const Line& line, const Amount& value, std::uint64_t& found) const {
  outcome.count = std::to_string(++found);
  if (!outcome.line && request.job == Job::list) outcome.line = line, outcome.value = value;
  if (request.on_solution && !request.on_solution(line, value)) throw LimitReached{Limit::observer};
  if (found == options().max_solutions) outcome.limit = Limit::solutions;
  return found != options().max_solutions;
}

Outcome run(const Instance& instance, const Request& request) {
  if (hides_forced_moves(instance, request) && !request.options.moves) {
    Request with_moves = request;
    with_moves.options.moves = true;
    return run(instance, with_moves);
  }
  Budget budget(request.options);
  budget.on_progress = request.on_progress;
  Outcome outcome;
  try {
    attempt_each(instance, request, budget, outcome);
  } catch (const LimitReached& reached) {
    // One worker may reach a limit just after another has finished.
    if (outcome.status == Status::limit) outcome.limit = reached.limit, outcome.bytes_wanted = reached.bytes_wanted;
  } catch (const std::bad_alloc&) {
    outcome.status = Status::limit, outcome.limit = Limit::memory;
  }
  conclude(instance, request, outcome);
  outcome.stats = budget.stats();
  if (request.cluster != nullptr) request.cluster->add_others(outcome.stats);
  return outcome;
}

}  // namespace wend::detail
