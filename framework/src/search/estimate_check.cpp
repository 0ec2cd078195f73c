#include "estimate_check.hpp"

#include <cmath>

namespace wend::detail {
namespace {

/// Holds any total exactly. Totals are compared as losses, of which the least is best.
using Loss = long double;

Loss as_number(const Amount& amount) {
  return std::visit([](auto number) { return static_cast<Loss>(number); }, amount);
}

/// Holds a search's estimates against what a solution achieves.
class EstimateCheck {
 public:
  explicit EstimateCheck(const Search& search)
      : search_(search),
        heuristic_(search.spec.heuristic.is_guess ? HeuristicChoice() : search.spec.heuristic),
        sign_(search.traits().maximizes ? -1 : 1) {
    if (search.strategy->about.uses_encoding()) form_ = search.spec.symmetric ? Form::canonical : Form::normal;
  }

  void along(const Line& line) {
    // The state at which the estimate most exceeds what is still to come is the one with the highest total.
    std::shared_ptr<const Position> at = search_.instance.starts(line.view)[line.start], worst;
    const std::shared_ptr<const Position> start = at;
    const bool has_way_back = estimates_backward(*search_.strategy, search_.traits(), search_.spec.heuristic);
    const std::unique_ptr<Space> space = has_way_back ? search_.instance.space({}) : nullptr;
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
      if (space) require_no_more_between(*space, *start, *at, so_far);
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

  /// An estimate may have been worked out in `float`.
  Loss with_rounding(Loss total) const { return search_.traits().real ? total + 1e-6L * magnitude_ : total; }

  void require_no_more_between(Space& space, const Position& from, const Position& to, Loss cost) const {
    const Word bits = space.estimate_between(from.address(), to.address());
    if (as_number(amount_of(bits, search_.traits())) <= with_rounding(cost)) return;
    throw FalseEstimate("`heuristic_between` overestimates from " + in_brief(from) + " to " + in_brief(to) +
                        ", between which the solution that was found totals " + text(cost) + "; run `wend check`");
  }

  void require_no_more(const Position& position, Loss rest) const {
    const Loss most = with_rounding(rest);
    const Loss promised = promise_at(position, heuristic_);
    if (promised <= most) return;
    const bool is_bound = promise_at(position, {}) > most;
    const bool has_own_bound = search_.traits().has(Hook::bound);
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

}  // namespace

bool has_estimates(const Search& search) {
  const Traits& traits = search.traits();
  if (!search.request.checks_estimates) return false;
  // Of a plain tree any solution is as good as another.
  if (traits.kind == Kind::game || (traits.kind == Kind::tree && !traits.has(Hook::objective))) return false;
  const HeuristicChoice& heuristic = search.spec.heuristic;
  return traits.has_bound || (heuristic.kind != HeuristicChoice::none && !heuristic.is_guess);
}

void check_estimates(const Search& search, const Line& solution) {
  if (has_estimates(search)) EstimateCheck(search).along(solution);
}

void check_estimates(const Search& search, const Amount& total) {
  if (has_estimates(search)) EstimateCheck(search).at_starts(total);
}

}  // namespace wend::detail
