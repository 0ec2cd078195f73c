#include <new>

#include "attempt.hpp"
#include "wend/engine/catalog.hpp"
#include "wend/engine/cluster.hpp"

namespace wend::detail {
namespace {

/// Whether `propagate` adds moves that the strategy does not count.
bool hides_forced_moves(const Instance& instance, const Request& request) {
  const Traits& traits = instance.traits();
  const Strategy* const strategy = name_strategy(request.options).strategy;
  return request.job == Job::solve && traits.kind == Kind::tree && traits.prunes && !traits.objective &&
         strategy != nullptr && !strategy->counts_forced_moves;
}

std::string remainder_of(const std::string& digits, std::uint64_t modulus) {
  DoubleWord rest = 0;
  for (const char digit : digits) rest = (10 * rest + static_cast<Word>(digit - '0')) % modulus;
  return std::to_string(static_cast<Word>(rest));
}

void conclude(const Instance& instance, const Request& request, Outcome& outcome) {
  if (hides_forced_moves(instance, request) && outcome.line)
    outcome.value = static_cast<std::int64_t>(instance.transcribe(*outcome.line, false).moves.size());
  const bool counting = request.job == Job::count;
  if (counting && outcome.limit == Limit::solutions) outcome.status = Status::limit;
  if (outcome.status == Status::limit) outcome.optimal = false;
  // An inexact strategy's bound is worth giving even where it proves the solution best.
  const Strategy* const named = name_strategy(request.options).strategy;
  const bool is_exact = named == nullptr || named->about.exact;
  if (outcome.status == Status::unsolvable || (outcome.optimal && is_exact)) outcome.bound.reset();
  if (outcome.status == Status::unsolvable && request.job != Job::solve) outcome.count = "0";
  if (counting && outcome.status == Status::solved && request.options.modulus)
    outcome.count = remainder_of(outcome.count, *request.options.modulus);
  const bool proves_depth = outcome.status == Status::limit && request.job == Job::solve && !instance.traits().weighted;
  if (proves_depth && !outcome.layers.empty())
    outcome.bound = std::max<std::optional<Amount>>(outcome.bound, static_cast<std::int64_t>(outcome.layers.size()));
}

}  // namespace

void Outcome::finish(const Amount& exact) {
  status = Status::solved;
  value = exact;
  optimal = true;
}

void Outcome::set_solution(const Amount& worth, const Line& moves) {
  value = worth;
  line = moves;
}

void Search::report_improvement() const {
  outcome.stats = budget.stats();
  if (!request.on_improvement) return;
  if (!outcome.line || !hides_forced_moves(instance, request)) return request.on_improvement(outcome);
  Outcome in_all_moves = outcome;
  in_all_moves.value = static_cast<std::int64_t>(instance.transcribe(*outcome.line, false).moves.size());
  request.on_improvement(in_all_moves);
}

bool Search::report_solution(const Line& line, const Amount& value, std::uint64_t& found) const {
  outcome.count = std::to_string(++found);
  if (!outcome.line && request.job == Job::list) {
    outcome.line = line;
    outcome.value = value;
  }
  if (request.on_solution && !request.on_solution(line, value)) throw LimitReached{Limit::observer};
  if (found == options().max_solutions) outcome.limit = Limit::solutions;
  return found != options().max_solutions;
}

void within_limits(const Request& request, Outcome& outcome, FunctionRef<void(Budget&)> work) {
  Budget budget(request.options);
  budget.on_progress = request.on_progress;
  try {
    work(budget);
  } catch (const LimitReached& reached) {
    // One worker may reach a limit just after another has finished.
    if (outcome.status == Status::limit) {
      outcome.limit = reached.limit;
      outcome.bytes_wanted = reached.bytes_wanted;
    }
  } catch (const std::bad_alloc&) {
    outcome.status = Status::limit;
    outcome.limit = Limit::memory;
  }
  outcome.stats = budget.stats();
}

Outcome run(const Instance& instance, const Request& request) {
  if (request.options.modulus == 0) throw Error("the modulus must be at least 1");
  if (request.job != Job::explore) instance.refuse_slips();
  if (hides_forced_moves(instance, request) && !request.options.moves) {
    Request with_moves = request;
    with_moves.options.moves = true;
    return run(instance, with_moves);
  }
  Outcome outcome;
  within_limits(request, outcome, [&](Budget& budget) { run_race(instance, request, budget, outcome); });
  conclude(instance, request, outcome);
  if (request.cluster != nullptr) request.cluster->add_others(outcome.stats);
  return outcome;
}

}  // namespace wend::detail
