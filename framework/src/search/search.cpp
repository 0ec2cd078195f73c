#include "wend/search/search.hpp"

#include <algorithm>

#include "trace/tracer.hpp"
#include "wend/search/strategy.hpp"
#include "wend/store/heuristic_tables.hpp"

namespace wend::detail {

Listener::~Listener() = default;
constinit Listener no_listener;

std::uint64_t Request::memory() const { return options.max_memory ? *options.max_memory : default_memory_limit(); }

void Outcome::finish(const Amount& exact) {
  status = Status::solved;
  value = exact;
  optimal = true;
}

void Outcome::set_solution(const Amount& worth, const Line& moves) {
  value = worth;
  line = moves;
}

void Outcome::add_tables(const HeuristicTables& used) {
  for (std::size_t i = 0; i < used.tables.size(); ++i)
    tables.push_back({used.names[i], used.tables[i]->entries, used.tables[i]->bytes()});
}

bool Incumbent::update(const Outcome& outcome, const Traits& traits) {
  if (outcome.bound && (!bound || traits.is_better(*bound, *outcome.bound))) bound = outcome.bound;
  if (!outcome.value || (value && traits.kind != Kind::game && !traits.is_better(*outcome.value, *value))) return false;
  value = outcome.value;
  line = outcome.line;
  return true;
}

Search Search::under(Budget& part, Outcome& own) const {
  Search trial{instance, request,   part,      own,          spec,         threads,
               strategy, arguments, incumbent, is_tentative, fixed_tables, tracer};
  trial.spec.budget = &part;
  return trial;
}

void Search::throw_not_compiled() const {
  throw Unsuited(outcome.strategy + " was not compiled into this call; use wend::solve");
}

bool wants_guess(const Traits& traits, const Request& request) {
  const Options& options = request.options;
  return traits.has(Hook::evaluate) && !traits.has_chance && request.may_guess &&
         (options.max_depth || options.time_limit() || options.max_states);
}

bool has_signed_heuristic(const Traits& traits) {
  return traits.signed_estimates && traits.plain_heuristic().choice.kind != HeuristicChoice::none;
}

bool Search::allows_negative_costs() const {
  if (traits().declares_negative_costs || outcome.has_negative_estimate) return true;
  if (!has_signed_heuristic(traits())) return false;
  return std::ranges::any_of(instance.starts(View::legal), [&](const auto& start) {
    if (start->is_goal()) return false;
    const std::optional<Amount> least = start->least_loss(traits().plain_heuristic().choice, Position::Form::normal);
    return least && std::visit([](auto number) { return number < 0; }, *least);
  });
}

bool Search::is_sound() const {
  if (!traits().signed_costs || strategy->about.takes_any_sign() || request.job == Job::explore) return true;
  // An estimate covers all the costs to come, so one that is not negative leaves none that could undo a proof.
  // That is no help to a search from both ends, which takes what lies between them to cost nothing at the least.
  const bool is_blind = spec.heuristic.kind == HeuristicChoice::none || strategy->about.searches_backward;
  const bool may_gain =
      is_blind ? traits().declares_negative_costs || has_signed_heuristic(traits()) : outcome.has_negative_estimate;
  return !may_gain || instance.equal_costs();
}

bool hides_forced_moves(const Strategy& strategy, const Traits& traits, Job job) {
  return job == Job::solve && traits.kind == Kind::tree && traits.prunes && !traits.has(Hook::objective) &&
         strategy.about.needs != Needs::tree;
}

Amount moves_in(const Instance& instance, const Line& line) {
  return static_cast<std::int64_t>(instance.transcribe(line, false).moves.size());
}

void Search::report_improvement() const {
  if (tracer != nullptr) tracer->solution();
  if (options().any_solution && traits().kind != Kind::game) budget.stop(Limit::solutions);
  if (request.listener == &no_listener) return;
  if (incumbent != nullptr && !incumbent->update(outcome, traits())) return;
  Outcome so_far = outcome;
  so_far.stats = budget.stats();
  if (incumbent != nullptr) so_far.bound = incumbent->bound;
  if (outcome.line && hides_forced_moves(*strategy, traits(), request.job))
    so_far.value = moves_in(instance, *outcome.line);
  request.listener->improvement(so_far);
}

bool Search::report_solution(const Line& line, const Amount& value, std::uint64_t& found) const {
  outcome.count = std::to_string(++found);
  if (!outcome.line && request.job == Job::list) outcome.set_solution(value, line);
  if (!request.listener->solution(line, value)) throw LimitReached{Limit::observer};
  if (found == options().max_solutions) outcome.limit = Limit::solutions;
  return found != options().max_solutions;
}

}  // namespace wend::detail
