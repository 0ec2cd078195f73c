// From a request to its outcome.

#include "wend/solve/solve.hpp"

#include <algorithm>
#include <set>

#include "attempt.hpp"
#include "search/trace/tracer.hpp"
#include "search/trial.hpp"
#include "table/heuristic/schedule.hpp"
#include "wend/runtime/workers.hpp"
#include "wend/search/heuristic_names.hpp"
#include "wend/walk/cluster.hpp"

namespace wend::detail {
namespace {

Outcome run_named_or_default(const Instance& instance, const Request& request, Budget& budget, Incumbent& incumbent) {
  const Strategy* const named = named_strategy(instance, request);
  if (named == nullptr) return run_portfolio(instance, request, budget, incumbent);
  return run_within(budget, [&](Budget& /*same*/, Outcome& outcome) {
    Search search = prepare_search(*named, instance, request, budget, outcome);
    search.incumbent = &incumbent;
    if (request.extra != Extra::trace) return carry_out(search);
    try {
      with_tracer(search, [&] { carry_out(search); });
    } catch (const LimitReached&) {
      // Its last events may be one too many, after the strategy has finished.
      outcome.status = Status::limit;
      throw;
    }
  });
}

/// Strategies and encodings are chosen by how much memory there is, so with less one that fits might have been. Those
/// plans are tried when memory runs out. If none fits, the search ends as the first did.
Outcome run_plans_that_fit(const Instance& instance, const Request& request, Budget& budget, Incumbent& incumbent) {
  Outcome first = run_named_or_default(instance, request, budget, incumbent);
  if (!has_run_out(first) || !may_restart(instance.traits(), request) || !request.options.disk.empty()) return first;
  incumbent.update(first, instance.traits());
  std::set<std::pair<std::string, std::string>> tried{{first.strategy, first.encoding}};
  Request less = request;
  for (std::uint64_t bytes = request.memory() / 2; bytes != 0; bytes /= 2) {
    less.options.max_memory = bytes;
    Outcome planned;
    prepare_search(*possible_strategies(instance, less).front(), instance, less, budget, planned);
    if (!tried.emplace(planned.strategy, planned.encoding).second) continue;
    budget.resume();
    budget.set_stored(0);
    Outcome outcome = run_named_or_default(instance, less, budget, incumbent);
    if (!has_run_out(outcome)) return outcome;
    incumbent.update(outcome, instance.traits());
    tried.emplace(outcome.strategy, outcome.encoding);
  }
  return first;
}

/// At a limit, the outcome has the best that any of its searches found.
Outcome search_for_answer(const Instance& instance, const Request& request, Budget& budget) {
  Incumbent incumbent;
  Outcome outcome = run_plans_that_fit(instance, request, budget, incumbent);
  budget.set_stored(outcome.stats.stored);
  if (outcome.status != Status::limit) return outcome;
  incumbent.update(outcome, instance.traits());
  if (incumbent.value) outcome.line = std::move(incumbent.line);
  outcome.value = incumbent.value;
  outcome.bound = incumbent.bound;
  return outcome;
}

/// Under a limit, a game with `evaluate` is searched deeper and deeper for a good move. Between two depths, the search
/// that no limit would have run gets a trial, so that a quick proof is still found.
Outcome guess_and_prove(const Instance& instance, const Request& request, Budget& budget) {
  constexpr std::uint64_t first_share = 1 << 17;
  Request exact{.options = request.options, .may_guess = false};
  const auto guess = [&](Budget& part, Outcome& outcome) { outcome = search_for_answer(instance, request, part); };
  const auto prove = [&](Budget& part, Outcome& outcome) { outcome = search_for_answer(instance, exact, part); };
  Trial guessing(budget, {}, guess);
  for (std::uint64_t due = 0; due != no_limit && guessing.advance(no_limit);) {
    const std::uint64_t done = budget.counts().generated;
    if (done < due) continue;
    const std::uint64_t share = std::max(first_share, done / 2), most = budget.states_left() / 4 * 3;
    exact.options.max_memory = budget.memory_left();
    try {
      Outcome proof =
          Trial(budget, {.states = std::min(share, most), .seconds = budget.seconds_left() / 2}, prove).finish();
      if (proof.status != Status::limit) return proof;
      due = proof.limit == Limit::states && share < most ? 2 * (done + share) : no_limit;
    } catch (const NotApplicable&) {
      due = no_limit;
    }
  }
  return guessing.finish();
}

std::string remainder_of(const std::string& digits, std::uint64_t modulus) {
  DoubleWord rest = 0;
  for (const char digit : digits) rest = (10 * rest + static_cast<Word>(digit - '0')) % modulus;
  return std::to_string(static_cast<Word>(rest));
}

void conclude(const Traits& traits, const Request& request, const Strategy* named, Outcome& outcome) {
  const bool counting = request.job == Job::count;
  if (counting && outcome.limit == Limit::solutions) outcome.status = Status::limit;
  if (outcome.status == Status::limit) outcome.optimal = false;
  if (request.job == Job::solve && outcome.limit == Limit::solutions) {
    outcome.status = Status::solved;
    outcome.limit = Limit::none;
    outcome.optimal = outcome.value && outcome.bound && equal_amounts(*outcome.value, *outcome.bound);
  }
  // An inexact strategy's bound is worth giving even where it proves the solution best.
  const bool is_exact = named == nullptr || named->about.exact;
  if (outcome.status == Status::unsolvable || (outcome.optimal && is_exact)) outcome.bound.reset();
  if (outcome.status == Status::unsolvable && request.job != Job::solve) outcome.count = "0";
  if (counting && outcome.status == Status::solved && request.options.modulus)
    outcome.count = remainder_of(outcome.count, *request.options.modulus);
  const bool proves_depth = outcome.status == Status::limit && request.job == Job::solve && !traits.weighted;
  if (proves_depth && !outcome.layers.empty())
    outcome.bound = std::max<std::optional<Amount>>(outcome.bound, static_cast<std::int64_t>(outcome.layers.size()));
}

}  // namespace

Outcome run_under(const Instance& instance, const Request& request, Budget& budget) {
  const Traits& traits = instance.traits();
  if (request.options.modulus == 0) throw Error("the modulus must be at least 1");
  if (request.options.any_solution && (request.job != Job::solve || request.extra == Extra::each_move))
    throw NotApplicable("--any asks for one solution, so it does not go with counting, listing or valuing each move");
  if (request.job != Job::explore) instance.refuse_slips();
  const Strategy* const named = name_strategy(request.options).strategy;
  const bool adds_forced_moves = named != nullptr && hides_forced_moves(*named, traits, request.job);
  if (adds_forced_moves && !request.options.moves) {
    Request with_moves = request;
    with_moves.options.moves = true;
    return run_under(instance, with_moves, budget);
  }
  const bool guesses = traits.kind == Kind::game && request.job == Job::solve && wants_guess(traits, request);
  Outcome outcome = guesses && !request.options.max_depth && (named == nullptr || named->about.limits_depth)
                        ? guess_and_prove(instance, request, budget)
                        : search_for_answer(instance, request, budget);
  if (adds_forced_moves && outcome.line) outcome.value = moves_in(instance, *outcome.line);
  conclude(traits, request, named, outcome);
  return outcome;
}

Outcome load_tables(const Instance& instance, const Request& request) {
  return run_within(request, [&](Budget& budget, Outcome& outcome) {
    Search search{instance, request, budget, outcome, {.budget = &budget}, thread_count(request.options)};
    outcome.add_tables(*fixed_tables(search, name_heuristic(instance.traits(), request.options.heuristic)));
    outcome.status = Status::solved;
  });
}

Outcome run(const Instance& instance, const Request& given) {
  std::optional<Request> traced;
  const Request& request = given.extra == Extra::trace ? traced.emplace(plan_trace(instance, given)) : given;
  Outcome outcome =
      run_within(request, [&](Budget& budget, Outcome& own) { own = run_under(instance, request, budget); });
  if (request.cluster != nullptr) request.cluster->add_others(outcome.stats);
  return outcome;
}

}  // namespace wend::detail
