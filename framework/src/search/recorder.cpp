#include "wend/search/recorder.hpp"

#include <algorithm>
#include <cctype>

#include "estimate_check.hpp"
#include "trace/tracer.hpp"
#include "wend/search/heuristic_names.hpp"
#include "wend/search/strategy.hpp"

namespace wend::detail {

Recorder::Recorder(Search& search)
    : search_(search),
      counter_(search.budget),
      is_informed_(search.spec.heuristic.kind != HeuristicChoice::none),
      is_guess_(search.spec.heuristic.is_guess) {}

Recorder::~Recorder() = default;

void Recorder::note_failure() { failure_ = std::current_exception(); }

void Recorder::misused(const char* how) const { throw Error("the strategy " + search_.outcome.strategy + " " + how); }

Amount Recorder::worth_of(const Line& line) const {
  std::shared_ptr<const Position> position = search_.instance.starts(line.view)[line.start];
  Amount total = search_.traits().real ? Amount(0.0) : Amount(std::int64_t{0});
  for (const std::uint32_t choice : line.choices) {
    Position::Step step = position->step(line.view, choice);
    total = sum_of(total, step.weight);
    position = std::move(step.next);
  }
  if (search_.traits().kind == Kind::game)
    return position->steps(line.view).empty() ? sum_of(total, position->worth()) : total;
  if (!position->is_goal()) misused("offers a path that does not end at a goal");
  return sum_of(total, position->worth());
}

bool Recorder::keeps_negative_estimate(bool is_guess) const {
  if (!is_guess) search_.note_negative_estimate();
  return search_.spec.heuristic.keeps_sign;
}

HeuristicChoice Recorder::heuristic_named(const std::string& name) {
  if (name == search_.options().heuristic && name == search_.outcome.heuristic) return search_.spec.heuristic;
  if (const auto known = std::ranges::find(named_, name, &NamedHeuristic::name); known != named_.end())
    return known->choice;
  NamedHeuristic named = name_heuristic(search_.traits(), name);
  if (named.choice.kind == HeuristicChoice::pdb) {
    named.choice.tables = named_tables_.emplace_back(search_.fixed_tables(search_, named)).get();
    search_.outcome.add_tables(*named.choice.tables);
  }
  return named_.emplace_back(std::move(named)).choice;
}

std::uint64_t& Recorder::counter(const std::string& name) {
  std::list<Counter>& all = search_.outcome.counters;
  if (const auto known = std::ranges::find(all, name, &Counter::name); known != all.end()) return known->count;
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
  if (name.empty() || !std::ranges::all_of(name, is_plain))
    misused(("has the counter '" + name + "', but a name may hold only letters, digits, '_' and '-'").c_str());
  return all.emplace_back(Counter{name}).count;
}

void Recorder::check_named_heuristics(const Line& solution) const {
  for (const NamedHeuristic& heuristic : named_) {
    Outcome under_its_name;
    under_its_name.heuristic = heuristic.name;
    Search guided = search_.under(budget(), under_its_name);
    guided.spec.heuristic = heuristic.choice;
    check_estimates(guided, solution);
  }
}

void Recorder::offer(const Path& path, Space& space, std::optional<std::int64_t> guess) {
  if (path.states.keys.count == 0) misused("offers a path with no state; begin it with a start");
  poll();
  Outcome& outcome = search_.outcome;
  const bool needs_check = has_estimates(search_) && (!path.fits_estimates || search_.traits().has_bound);
  std::optional<Line> line;
  try {
    if (search_.options().moves || !path.cost || needs_check || !named_.empty()) line = space.realize(path.states);
  } catch (const LostPath&) {
    if (path.cost) throw;
    misused("offers states that are no path from a start, or the moves vary from call to call; run `wend check`");
  }
  // A line that had to leave the branches may have found a better move between the same states.
  const bool is_priced = path.cost && (!line || line->view == search_.spec.view);
  const Amount value = guess ? Amount(*guess) : is_priced ? *path.cost : worth_of(*line);
  const bool is_game = search_.traits().kind == Kind::game;
  if (!is_game && outcome.value && !search_.traits().is_better(value, *outcome.value)) return;
  if (needs_check) check_estimates(search_, *line);
  if (line) check_named_heuristics(*line);
  outcome.value = value;
  outcome.line = std::move(line);
  if (outcome.bound && !is_game && !search_.traits().maximizes) outcome.bound = std::min(*outcome.bound, value);
  if (search_.tracer != nullptr) search_.tracer->solution();
  if (search_.strategy->about.improves) search_.report_improvement();
}

void Recorder::prove_bound(const Amount& bound) {
  if (!failure_ && !budget().has_stopped()) prove_bound_at_limit(bound);
}

void Recorder::prove_bound_at_limit(const Amount& bound) {
  Outcome& outcome = search_.outcome;
  if (is_guess_ || search_.traits().kind == Kind::game) return;
  const auto tighter = [&](const Amount& a, const Amount& b) { return search_.traits().is_better(b, a); };
  if (!bound_ || tighter(bound, *bound_)) bound_ = bound;
  if (!search_.is_sound()) return;
  if (!outcome.bound || tighter(bound, *outcome.bound)) outcome.bound = bound;
  if (outcome.value && tighter(*outcome.bound, *outcome.value)) outcome.bound = outcome.value;
}

void Recorder::prove_optimal() { is_proven_ = !is_guess_; }

void Recorder::prove_unsolvable() {
  if (search_.outcome.value) misused("says that there is no solution after offering one");
  is_proven_ = true;
}

void Recorder::conclude() {
  if (failure_) std::rethrow_exception(failure_);
  budget().rethrow_limit();
  poll();
  Outcome& outcome = search_.outcome;
  if (!outcome.value) {
    if (!is_proven_ || search_.traits().kind == Kind::game) throw LimitReached{Limit::strategy};
    outcome.status = Status::unsolvable;
    return;
  }
  outcome.status = Status::solved;
  const auto reaches_value = [&](const std::optional<Amount>& bound) {
    if (!bound) return false;
    return equal_amounts(*bound, *outcome.value) || (*bound < *outcome.value) == search_.traits().maximizes;
  };
  outcome.optimal = is_proven_ || reaches_value(bound_) || reaches_value(outcome.bound);
}

}  // namespace wend::detail
