// What `FixedPoint` cannot take is an end component that costs nothing, where any value is a fixed point.
//
// One player can go from any state of such a component to any other for free, so it becomes one state. In a game each
// player in turn is held to a good policy, and the other's end components then become states that may also stay put.

#include "value_bounds.hpp"

#include <numeric>

#include "fixed_point.hpp"
#include "walk/components.hpp"
#include "wend/rules/sums.hpp"
#include "wend/runtime/error.hpp"

namespace wend::detail {
namespace {

/// A process with each of some sets of states made one.
struct Quotient {
  using Id = Process::Id;

  /// `sets` is as `end_components` gives it.
  Quotient(const Process& whole, const Buffer<Id>& sets, std::span<const bool> kept, std::span<const bool> may_stay)
      : numbers(whole.budget, whole.size()), process(*whole.budget) {
    Buffer<Id> members(whole.budget, whole.size()), firsts(whole.budget, whole.size() + 1);
    for (const Id set : sets) ++firsts[set + 1];
    std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
    for (Id state = 0; state < whole.size(); ++state) members[firsts[sets[state]]++] = state;
    for (Id place = 1; place < whole.size(); ++place)
      numbers[members[place]] =
          numbers[members[place - 1]] + (sets[members[place]] != sets[members[place - 1]] ? 1 : 0);
    process = whole.part({members, numbers, kept, may_stay});
  }

  Buffer<Id> numbers;
  Process process;
};

template <class Real>
class Valuation {
  using Id = Process::Id;
  /// For each state and exit; empty once that side has failed.
  using Values = Buffer<Real>;
  struct Sides {
    Values high, low;

    Values& operator[](int side) { return side > 0 ? high : low; }
  };

 public:
  Valuation(const Process& whole, bool is_game)
      : whole_(whole),
        budget_(*whole.budget),
        is_game_(is_game),
        values_{Values(&budget_, whole.value_count()), Values(&budget_, whole.value_count())},
        numbers_(&budget_, whole.size()),
        may_circle_(&budget_, whole.value_count()) {
    std::ranges::fill(numbers_, Process::none);
  }

  ValueBounds from(std::span<const Id> roots) {
    Components components(
        budget_, whole_.size(), [&](Id state) { return whole_.first_outcome_of(state); },
        [&](std::size_t outcome) { return whole_.targets[outcome]; });
    for (const Id root : roots) components.from(root, [&](std::span<const Id> members) { value(members); });
    found_.low = rounded_outward(-1);
    found_.high = rounded_outward(1);
    return std::move(found_);
  }

 private:
  void value(std::span<const Id> members) {
    const bool has_end_component = members.size() == 1 ? value_alone(members[0]) : value_together(members);
    found_.has_cycles |= members.size() > 1;
    found_.may_be_endless |= has_end_component;
    if (is_game_ && found_.may_be_endless) refuse_rewards(members, has_end_component);
  }

  // These return whether there is an end component.

  bool value_alone(Id state) {
    const Real sign = whole_.maximizing[state] ? 1 : -1;
    bool has_loop = false;
    for (const int side : {1, -1}) {
      if (values_[side].empty()) continue;
      Real best = -std::numeric_limits<double>::infinity();
      for (const Id move : whole_.moves(state)) {
        if (std::ranges::all_of(whole_.targets_of(move), [&](Id target) { return target == state; })) {
          has_loop = true;
          if (is_game_) best = std::max<Real>(best, 0);
          if (!is_game_ && whole_.costs[move] < 0) throw Unbounded();
          continue;
        }
        const Expectation<Real> worth = expect(whole_, state, move, values_[side].data());
        best = std::max(best, sign * (worth.value + side * worth.error));
      }
      values_[side][state] = sign * best;
    }
    return has_loop;
  }

  bool value_together(std::span<const Id> members) {
    for (Id number = 0; number < members.size(); ++number) numbers_[members[number]] = number;
    Process component = whole_.part({members, numbers_});
    for (const Id member : members) numbers_[member] = Process::none;
    Sides own{for_part(component, values_.high), for_part(component, values_.low)};
    Buffer<bool> circling = flags(budget_, component.move_count(), true);
    end_components(component, circling);
    const bool has_end_component = std::ranges::any_of(circling, std::identity());
    if (!has_end_component) {
      bound_both(component, Cycles::none, own);
    } else if (is_game_) {
      refuse_rewards(members, true);
      bound_game(component, own);
    } else {
      bound_one_player(component, circling, own);
    }
    for (const int side : {1, -1}) {
      if (own[side].empty()) values_[side].release();
      for (Id number = 0; number < members.size() && !own[side].empty(); ++number)
        values_[side][members[number]] = own[side][number];
    }
    return has_end_component;
  }

  /// With the values of its exits.
  Values for_part(const Process& part, const Values& of_whole) const {
    if (of_whole.empty()) return Values(&budget_);
    Values values(&budget_, part.value_count());
    for (std::size_t exit = 0; exit < part.exits.size(); ++exit)
      values[part.size() + exit] = of_whole[part.exits[exit]];
    return values;
  }

  /// Takes the values of a quotient back to its states.
  static void spread(const Quotient& quotient, const Values& merged, Values& values) {
    if (merged.empty()) return values.release();
    for (Id state = 0; state < quotient.numbers.size(); ++state) values[state] = merged[quotient.numbers[state]];
  }

  static void bound_both(const Process& process, Cycles cycles, Sides& values) {
    FixedPoint<Real> fixed_point(process, cycles);
    if (!values.high.empty() && !fixed_point.bound(1, values.high)) values.high.release();
    // Only the upper side shows that there is a bound at all.
    if (values.high.empty() && cycles == Cycles::of_any_sign) values.low.release();
    if (values.low.empty()) return;
    if (!values.high.empty()) std::copy_n(values.high.begin(), process.size(), values.low.begin());
    if (!fixed_point.bound(-1, values.low)) values.low.release();
  }

  void bound_one_player(Process& component, const Buffer<bool>& circling, Sides& values) {
    Sides level{Values(&budget_), Values(&budget_)};
    for (const int side : {1, -1}) level[side].append(values[side].data(), values[side].size());
    bound_without_free_cycles(component, circling, values);
    if (values.high.empty() || !values.low.empty() || level.low.empty()) return;
    const Buffer<double> potentials = reweigh(component, values.high);
    bound_without_free_cycles(component, circling, level);
    values.low = std::move(level.low);
    for (Id state = 0; state < component.size() && !values.low.empty(); ++state)
      values.low[state] +=
          potentials[state] - rounding_of<Real> * (magnitude(values.low[state]) + std::fabs(potentials[state]));
  }

  void bound_without_free_cycles(const Process& component, const Buffer<bool>& circling, Sides& values) const {
    Buffer<bool> kept(&budget_, component.move_count());
    Cycles cycles = Cycles::costly;
    for (Id move = 0; move < component.move_count(); ++move) {
      kept[move] = circling[move] && component.costs[move] == 0;
      if (circling[move] && component.costs[move] < 0) cycles = Cycles::of_any_sign;
    }
    const Buffer<Id> sets = end_components(component, kept);
    for (Id state = 0; state < component.size(); ++state) {
      const auto leaves = [&](Id target) { return target >= component.size() || sets[target] != sets[state]; };
      for (const Id move : component.moves(state)) {
        kept[move] = std::ranges::any_of(component.targets_of(move), leaves);
        if (!kept[move] && component.costs[move] < 0) throw Unbounded();
      }
    }
    const Quotient quotient(component, sets, kept, {});
    Sides merged{for_part(quotient.process, values.high), for_part(quotient.process, values.low)};
    bound_both(quotient.process, cycles, merged);
    for (const int side : {1, -1}) spread(quotient, merged[side], values[side]);
  }

  /// A cycle may cost nothing in all, though its moves do. Then all of them are best moves, and potentials that follow
  /// the values make each free, as in Johnson's method. Any potentials keep the answer true, so they are rounded to
  /// plain fractions in the hope that they are then exact.
  Buffer<double> reweigh(Process& component, const Values& values) const {
    constexpr double denominator = 252'000;
    Buffer<bool> is_best(&budget_, component.move_count());
    for (Id state = 0; state < component.size(); ++state) {
      for (const Id move : component.moves(state)) {
        const Real loss = expect(component, state, move, values.data()).value;
        is_best[move] =
            loss - values[state] <= tolerance * (magnitude(values[state]) + std::fabs(component.costs[move]));
      }
    }
    const Buffer<Id> sets = end_components(component, is_best);
    Buffer<double> potentials(&budget_, component.value_count());
    for (Id state = 0; state < component.size(); ++state)
      potentials[state] =
          std::round(static_cast<double>(values[state] - values[sets[state]]) * denominator) / denominator;
    for (Id state = 0; state < component.size(); ++state) {
      for (const Id move : component.moves(state)) {
        MeanCost cost;
        for (Id outcome = component.first_outcomes[move]; outcome < component.first_outcomes[move + 1]; ++outcome) {
          const double probability = component.probabilities[outcome];
          for (const double term : {component.costs[move], potentials[component.targets[outcome]], -potentials[state]})
            cost.add(probability / 3, 3.0L * term);
        }
        component.costs[move] = cost.mean();
      }
    }
    return potentials;
  }

  void bound_game(const Process& component, Sides& values) const {
    Buffer<Id> all(&budget_, component.size());
    std::iota(all.begin(), all.end(), 0);
    // Under a small enough discount, which ends all play, the best policies are among the best with none.
    const Process discounted =
        component.part({.members = all, .numbers = all, .discount = std::sqrt(rounding_of<Real>) / 4});
    Values guide = for_part(discounted, values.high.empty() ? values.low : values.high);
    if (guide.empty()) return;
    FixedPoint<Real> fixed_point(discounted, Cycles::none);
    fixed_point.bound(1, guide);
    const Buffer<Id>& policy = fixed_point.choose_policy(guide);
    for (const int side : {1, -1})
      if (!values[side].empty()) bound_reply(component, policy, side, values[side]);
  }

  /// The best that the player who gains on this side can do against the other's policy.
  void bound_reply(const Process& component, const Buffer<Id>& policy, int side, Values& values) const {
    Buffer<bool> kept(&budget_, component.move_count()), circling(&budget_), may_stay(&budget_, component.size());
    for (Id state = 0; state < component.size(); ++state)
      for (const Id move : component.moves(state))
        kept[move] = component.maximizing[state] == (side > 0) || move == policy[state];
    circling.append(kept.data(), kept.size());
    const Buffer<Id> sets = end_components(component, circling);
    for (Id state = 0; state < component.size(); ++state) {
      for (const Id move : component.moves(state)) {
        may_stay[state] |= circling[move];
        kept[move] &= !circling[move];
      }
    }
    Quotient quotient(component, sets, kept, may_stay);
    std::ranges::fill(quotient.process.maximizing, side > 0);
    Values merged = for_part(quotient.process, values);
    if (!FixedPoint<Real>(quotient.process, Cycles::none).bound(side, merged)) merged.release();
    spread(quotient, merged, values);
  }

  void refuse_rewards(std::span<const Id> members, bool has_end_component) {
    const auto may_circle = [&](Id move) {
      return std::ranges::any_of(whole_.targets_of(move), [&](Id target) { return may_circle_[target]; });
    };
    const auto any_move = [&](auto holds) {
      return std::ranges::any_of(members, [&](Id state) { return std::ranges::any_of(whole_.moves(state), holds); });
    };
    if (!has_end_component && !any_move(may_circle)) return;
    for (const Id member : members) may_circle_[member] = true;
    if (any_move([&](Id move) { return whole_.costs[move] != 0 && may_circle(move); }))
      throw NotApplicable(
          "expectimax cannot value a game that has rewards where play may still go on for ever; put them in the "
          "outcome");
  }

  Buffer<double> rounded_outward(int side) {
    if constexpr (std::is_same_v<Real, double>) {
      return std::move(values_[side]);
    } else {
      Buffer<double> rounded(&budget_);
      for (const Real value : values_[side])
        rounded.push_back(static_cast<double>(value + side * rounding_of<double> * magnitude(value)));
      return rounded;
    }
  }

  const Process& whole_;
  Budget& budget_;
  bool is_game_;
  Sides values_;
  Buffer<Id> numbers_;  ///< Within the component that is being valued.
  Buffer<bool> may_circle_;
  ValueBounds found_;
};

}  // namespace

ValueBounds bound_values(const Process& process, bool is_game, std::span<const Process::Id> roots,
                         Precision precision) {
  try {
    if (precision == Precision::usual) return Valuation<double>(process, is_game).from(roots);
    return Valuation<Quad>(process, is_game).from(roots);
  } catch (const Unbounded&) {
    throw Error("the total has no bound: a cycle improves it each time round, and a goal is still sure to be reached");
  }
}

}  // namespace wend::detail
