#include "policy.hpp"

#include <algorithm>
#include <vector>

namespace wend::detail {
namespace {

double as_double(const Amount& amount) {
  return std::visit([](auto number) { return static_cast<double>(number); }, amount);
}

class FirstMove {
 public:
  FirstMove(Search& search, EntryFinder find)
      : search_(search), traits_(search.traits()), find_(find), space_(search.instance.space(search.spec)) {}

  void answer() {
    Outcome& outcome = search_.outcome;
    if (search_.request.extra == Extra::each_move) {
      for (const Choice& choice : choices_at(*only_start(search_.instance)))
        outcome.each_move.push_back({choice.word, {choice.worth.value}, choice.worth.is_proven});
    }
    const auto starts = search_.instance.starts(View::legal);
    ExpectedValue best;
    Line line{.view = View::legal, .is_policy = true};
    for (std::size_t number = 0; number < starts.size(); ++number) {
      const std::optional<TableEntry> entry = find_(space_->key_of(*starts[number]));
      if (!entry) throw_missing_position();
      const ExpectedValue start = ExpectedValue::of(*entry);
      best.is_proven &= start.is_proven;
      if (!start.value || (best.value && !traits_.is_better(*start.value, *best.value))) continue;
      best = {start.value, best.is_proven, start.distance};
      line.start = number;
    }
    if (!best.value) {
      outcome.status = Status::unsolvable;
      return;
    }
    if (search_.options().moves) {
      if (const std::optional<std::uint32_t> choice = best_choice(*starts[line.start], best)) line.add(*choice);
      outcome.line = line;
    }
    outcome.finish(*best.value);
    outcome.optimal = best.is_proven;
  }

 private:
  struct Choice {
    std::string word;
    std::uint32_t number;
    ExpectedValue worth;  ///< With the least distance of any outcome.
    double size;
    bool goes_nowhere;
  };

  Choice choice_of(const Position::Move& move, const std::string& here) {
    Choice choice{move[0].word, move[0].choice, {}, 0, true};
    long double sum = 0, weight = 0;
    bool is_sure = true;
    for (const Position::Step& step : move) {
      const std::optional<TableEntry> entry = find_(space_->key_of(*step.next));
      if (!entry) throw_foreign_values();
      const ExpectedValue next = ExpectedValue::of(*entry);
      const double probability = step.link.probability, cost = as_double(step.weight), rest = next.value.value_or(0);
      is_sure &= next.value.has_value();
      weight += probability;
      sum += probability * (static_cast<long double>(cost) + rest);
      choice.size += probability * (std::fabs(cost) + std::fabs(rest));
      choice.worth.is_proven &= next.is_proven;
      if (next.distance)
        choice.worth.distance = std::min(*next.distance, choice.worth.distance.value_or(*next.distance));
      choice.goes_nowhere &= traits_.kind != Kind::game && step.next->identity(search_.spec.symmetric) == here;
    }
    // Terms that cancel leave only their rounding.
    if (is_sure) choice.worth.value = std::fabs(sum) <= 1e-14 * choice.size ? 0 : static_cast<double>(sum / weight);
    choice.worth.is_proven |= !is_sure;
    return choice;
  }

  std::vector<Choice> choices_at(const Position& position) {
    std::vector<Choice> choices;
    if (position.is_goal() && !traits_.passes_goals) return choices;
    const std::string here = position.identity(search_.spec.symmetric);
    position.for_each_move([&](const Position::Move& move) {
      choices.push_back(choice_of(move, here));
      search_.budget.check_time();
    });
    return choices;
  }

  /// None if it is best to stop, or the game is over.
  std::optional<std::uint32_t> best_choice(const Position& position, const ExpectedValue& own) {
    std::vector<Choice> choices = choices_at(position);
    std::erase_if(choices, [](const Choice& choice) { return !choice.worth.value || choice.goes_nowhere; });
    if (choices.empty()) return std::nullopt;
    const double sign = position.maximizing() ? 1 : -1;
    const auto gain_of = [&](const Choice& choice) { return sign * choice.worth.value.value_or(0); };
    const double most = gain_of(*std::ranges::max_element(choices, {}, gain_of));
    if (position.is_goal()) {
      const double gain = sign * as_double(position.worth());
      if (gain > most || ties_with_best(gain, most, std::fabs(gain))) return std::nullopt;
    }
    const auto merit_of = [&](const Choice& choice) {
      const bool comes_nearer = own.distance && choice.worth.distance && choice.worth.distance < own.distance;
      return std::pair(comes_nearer && ties_with_best(gain_of(choice), most, choice.size), gain_of(choice));
    };
    return std::ranges::max_element(choices, {}, merit_of)->number;
  }

  Search& search_;
  const Traits& traits_;
  EntryFinder find_;
  std::unique_ptr<Space> space_;
};

}  // namespace

TableEntry ExpectedValue::entry() const {
  if (!value) return {};
  return {*value, (distance ? 2 * (std::uint64_t{*distance} + 1) : 0) + (is_proven ? 0 : 1)};
}

ExpectedValue ExpectedValue::of(const TableEntry& entry) {
  if (!entry.value) return {};
  const std::uint64_t code = entry.distance.value_or(0);
  return {as_double(*entry.value), code % 2 == 0,
          code < 2 ? std::nullopt : std::optional(static_cast<std::uint32_t>(code / 2 - 1))};
}

void answer_with_policy(Search& search, EntryFinder find) { FirstMove(search, find).answer(); }

}  // namespace wend::detail
