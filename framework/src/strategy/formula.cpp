// The puzzle's own formula for the cost from a state. The moves come from stepping to children that it agrees with.

#include <unordered_set>

#include "wend/run/strategy_value.hpp"

namespace wend::detail {
namespace {

/// Depth first, because moves of cost 0 may lead round in a circle.
std::vector<std::uint32_t> descend(std::shared_ptr<const Position> start, Search& search) {
  std::vector<std::shared_ptr<const Position>> path{std::move(start)};
  std::vector<std::uint32_t> choices;
  std::unordered_set<std::string> seen{path.back()->identity(false)};
  while (!path.back()->is_goal()) {
    const Amount left = *path.back()->formula();
    const std::vector<Position::Step> steps = path.back()->steps(View::legal);
    search.budget.spend(1, steps.size());
    const auto next = std::find_if(steps.begin(), steps.end(), [&](const Position::Step& step) {
      const std::optional<Amount> rest = step.next->formula();
      return rest && equal_amounts(sum_of(step.weight, *rest), left) && seen.insert(step.next->identity(false)).second;
    });
    if (next != steps.end()) {
      choices.push_back(static_cast<std::uint32_t>(next - steps.begin()));
      path.push_back(next->next);
    } else if (choices.empty()) {
      throw Error("the puzzle's formula gives " + to_text(left) + ", but no moves bear that out; run `wend check`");
    } else {
      choices.pop_back();
      path.pop_back();
    }
  }
  return choices;
}

void follow_formula(Search& search) {
  const auto starts = search.instance.starts(View::legal);
  std::optional<Amount> best;
  Line line{.view = View::legal};
  for (std::size_t i = 0; i < starts.size(); ++i)
    if (const std::optional<Amount> cost = starts[i]->formula(); cost && (!best || *cost < *best)) {
      best = cost;
      line.start = i;
    }
  if (!best) {
    search.outcome.status = Status::unsolvable;
    return;
  }
  if (search.options().moves) {
    line.choices = descend(starts[line.start], search);
    search.outcome.line = std::move(line);
  }
  search.outcome.finish(*best);
}

struct Formula {
  static constexpr About about{.name = "formula",
                               .summary = "the puzzle's own formula",
                               .exact = true,
                               .encodings = Suits::any,
                               .role = Role::formula,
                               .ignores_costs = true};

  static const char* obstacle(const Facts& puzzle) {
    return puzzle.has(Hook::formula) ? nullptr : "there is no formula; add `formula(state)`";
  }
  static void search(Search& search) { follow_formula(search); }
};

}  // namespace

extern constinit const Strategy formula_strategy = erased_strategy<Formula>();

}  // namespace wend::detail
