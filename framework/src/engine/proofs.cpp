#include "proofs.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "wend/engine/run.hpp"

namespace wend::detail {
namespace {

/// Holds any total exactly. Totals are compared as losses, of which the least is best.
using Loss = long double;

Loss as_number(const Amount& amount) {
  return std::visit([](auto number) { return static_cast<Loss>(number); }, amount);
}

/// The strongest that needs no tables, if there is one.
HeuristicChoice plain_heuristic(const Traits& traits) {
  return traits.heuristics.empty() ? HeuristicChoice() : without_tables(traits).choice;
}

/// Whether the puzzle has a heuristic that needs no tables and could be negative.
bool has_signed_heuristic(const Traits& traits) {
  return traits.signed_estimates && plain_heuristic(traits).kind != HeuristicChoice::none;
}

/// Holds a search's estimates against what a solution achieves.
class EstimateCheck {
 public:
  explicit EstimateCheck(const Search& search)
      : search_(search),
        heuristic_(search.spec.heuristic.is_guess ? HeuristicChoice() : search.spec.heuristic),
        sign_(search.traits().maximizes ? -1 : 1) {
    if (search.strategy->uses_encoding) form_ = search.spec.symmetric ? Form::canonical : Form::normal;
  }

  void along(const Line& line) {
    // The state at which the estimate most exceeds what is still to come is the one with the highest total.
    std::shared_ptr<const Position> at = search_.instance.starts(line.view)[line.start], worst;
    Loss so_far = 0, before_worst = 0, highest = -INFINITY;
    const auto ask = [&] {
      const Loss total = so_far + promise_at(*at, heuristic_);
      if (total <= highest) return;
      highest = total;
      worst = at;
      before_worst = so_far;
    };
    for (const std::uint32_t choice : line.choices) {
      ask();
      Position::Step step = at->step(line.view, choice);
      so_far += loss_of(step.weight);
      at = std::move(step.next);
    }
    // Only a search that stores nothing asks a heuristic about a goal.
    if (form_ == Form::given && heuristic_.kind != HeuristicChoice::none) ask();
    so_far += loss_of(at->worth());
    if (worst) require_no_more(*worst, so_far - before_worst);
  }

  void at_starts(const Amount& total) {
    std::shared_ptr<const Position> best;
    for (const auto& start : search_.instance.starts(search_.spec.view)) {
      if (start && start->is_goal()) return;
      if (start && (!best || promise_at(*start, heuristic_) < promise_at(*best, heuristic_))) best = start;
    }
    if (best) require_no_more(*best, loss_of(total));
  }

 private:
  using Form = Position::Form;

  Loss loss_of(const Amount& amount) {
    magnitude_ += std::fabs(as_number(amount));
    return sign_ * as_number(amount);
  }

  Loss promise_at(const Position& position, const HeuristicChoice& heuristic) const {
    const std::optional<Amount> least = position.least_loss(heuristic, form_);
    if (!least) return INFINITY;
    // The lowest sum promises nothing, and the rest of a path may lose less than that.
    return *least == Amount(-dead_end<std::int64_t>) ? -INFINITY : as_number(*least);
  }

  void require_no_more(const Position& position, Loss rest) const {
    // An estimate may have been worked out in `float`.
    const Loss most = search_.traits().real ? rest + 1e-6L * magnitude_ : rest;
    const Loss promised = promise_at(position, heuristic_);
    if (promised <= most) return;
    const bool is_bound = promise_at(position, {}) > most;
    const bool has_own_bound = std::ranges::count(search_.traits().hooks, "bound") != 0;
    const std::string hook = !is_bound       ? "the heuristic '" + search_.outcome.heuristic + "'"
                             : has_own_bound ? "`bound`"
                                             : "`heuristic`, which is this tree's bound,";
    throw FalseEstimate(hook + (sign_ > 0 ? " overestimates" : " underestimates") + ": it " +
                        (std::isinf(promised) ? "sees a dead end" : "gives " + text(promised)) + " at " +
                        in_brief(position) + ", but the solution that was found totals " + text(rest) +
                        " from there; run `wend check`");
  }

  std::string text(Loss loss) const {
    if (search_.traits().real || std::fabs(loss) >= dead_end<std::int64_t>)
      return to_text(static_cast<double>(sign_ * loss + 0));
    return to_text(static_cast<std::int64_t>(sign_ * loss), search_.instance.decimals());
  }

  const Search& search_;
  HeuristicChoice heuristic_;
  Loss sign_, magnitude_ = 0;
  Form form_ = Form::given;
};

/// Expands, cheapest first, every state that its estimate does not rule out. With no estimate that is all of them.
template <class Sum>
void expand_all_that_may_tie(Search& search, Sum best) {
  Run<Sum, Needs::heuristic> run(search);
  auto reached = run.reached();
  auto open = run.template queue<Sum>();
  const auto add = [&](Node node) {
    const Sum total = reached.cost(node) + reached.estimate(node);
    const bool may_matter = search.request.job == Job::solve ? cheaper(total, best) : !cheaper(best, total);
    if (may_matter || search.spec.heuristic.kind == HeuristicChoice::none) open.push(reached.cost(node), node);
  };
  std::ranges::for_each(reached.starts(), add);
  while (!open.empty())
    if (const Node node = open.pop(); reached.is_open(node) && !reached.is_goal(node)) reached.relax(node, add);
  run.proceedings().poll();
}

void look_for_negative_cost(const Search& search, Budget& budget, const Amount& best) {
  Search look{search.instance, search.request, budget, search.outcome, search.spec, 1, search.strategy};
  if (look.spec.heuristic.kind == HeuristicChoice::none) look.spec.heuristic = plain_heuristic(search.traits());
  look.spec.heuristic.keeps_sign = true;
  look.spec.observed = false;
  look.spec.budget = &budget;
  std::visit([&](auto total) { expand_all_that_may_tie(look, total); }, best);
}

/// A search that asks no heuristic cannot see whether the puzzle's is negative. So a guided search is given as many
/// states as that one took, which is enough unless it came from both ends.
bool meets_negative_estimate(const Search& search, const Amount& best) {
  constexpr std::uint64_t fewest_states = 1 << 10;
  const Budget::Setup setup(search.budget);
  Budget budget(search.budget, fewest_states + search.budget.counts().generated, search.budget.memory_left());
  try {
    look_for_negative_cost(search, budget, best);
  } catch (const NegativeCost&) {
    throw;
  } catch (const LimitReached&) {
    return search.outcome.has_negative_estimate;
  } catch (const std::exception&) {
    return search.outcome.has_negative_estimate;  // The search itself had no need of the heuristic.
  }
  return false;
}

}  // namespace

bool Search::allows_negative_costs() const {
  if (traits().declares_negative_costs || outcome.has_negative_estimate) return true;
  if (!has_signed_heuristic(traits())) return false;
  return std::ranges::any_of(instance.starts(View::legal), [&](const auto& start) {
    if (start->is_goal()) return false;
    const std::optional<Amount> least = start->least_loss(plain_heuristic(traits()), Position::Form::normal);
    return least && as_number(*least) < 0;
  });
}

bool Search::is_sound() const {
  if (!traits().signed_costs || strategy->takes_any_sign || request.job == Job::explore) return true;
  // An estimate covers all the costs to come, so one that is not negative leaves none that could undo a proof.
  const bool is_blind = spec.heuristic.kind == HeuristicChoice::none;
  const bool may_gain =
      is_blind ? traits().declares_negative_costs || has_signed_heuristic(traits()) : outcome.has_negative_estimate;
  return !may_gain || instance.equal_costs();
}

bool has_estimates(const Search& search) {
  const Traits& traits = search.traits();
  if (!search.request.checks_estimates) return false;
  // Of a plain tree any solution is as good as another.
  if (traits.kind == Kind::game || (traits.kind == Kind::tree && !traits.objective)) return false;
  const HeuristicChoice& heuristic = search.spec.heuristic;
  return traits.has_bound || (heuristic.kind != HeuristicChoice::none && !heuristic.is_guess);
}

void check_estimates(const Search& search, const Line& solution) {
  if (has_estimates(search)) EstimateCheck(search).along(solution);
}

void check_estimates(const Search& search, const Amount& total) {
  if (has_estimates(search)) EstimateCheck(search).at_starts(total);
}

void confirm_optimal(const Search& search, const Amount& best) {
  const bool is_known = search.traits().declares_negative_costs || search.outcome.has_negative_estimate;
  if (!is_known && !meets_negative_estimate(search, best)) return;
  search.budget.set_stored(0);
  look_for_negative_cost(search, search.budget, best);
}

void run_and_confirm(Search& search) {
  Outcome& outcome = search.outcome;
  search.strategy->search(search);
  const Status status = std::exchange(outcome.status, Status::limit);
  search.budget.rethrow_limit();
  if (search.request.job == Job::solve && outcome.optimal && !search.is_sound())
    confirm_optimal(search, *outcome.value);
  outcome.status = status;
}

}  // namespace wend::detail
