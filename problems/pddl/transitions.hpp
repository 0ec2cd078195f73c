#pragma once

// The effects of each operator, as changes to the words of a state.

#include <algorithm>
#include <vector>

#include "layout.hpp"
#include "lists.hpp"
#include "pacer.hpp"

namespace wend::problems::pddl {

class Transitions {
 public:
  Transitions(const GroundTask& task, const Layout& layout, Pacer& pacer) {
    for (const Operator& op : task.operators) {
      pacer.step(op.effects.size());
      add_changes(op, layout);
      Summary summary{op.effects[0].cost};
      for (const GroundEffect& effect : std::span(op.effects).subspan(1)) {
        if (effect.cost != 0) surcharges_.add({effect.cost, add_condition(layout.tests_of(effect.condition))});
        for (const Literal literal : effect.condition) summary.reads_derived |= task.facts[fact_of(literal)].is_derived;
      }
      summary.has_surcharges = !surcharges_[surcharges_.close()].empty();
      has_equal_costs &= !summary.has_surcharges && summary.cost == task.operators[0].effects[0].cost;
      summaries_.push_back(summary);
    }
  }

  /// Whether the words that the next two are given must have the derived facts.
  bool reads_derived(Id op) const { return summaries_[op].reads_derived; }

  /// `after` begins as a copy of the state.
  void apply(Id op, const Word* before, Word* after) const {
    for (const Change& change : changes_[op])
      if (change.condition == none || all_hold(conditions_[change.condition], before)) change.bits.set(after);
  }

  Cost cost(Id op, const Word* before) const {
    Cost total = summaries_[op].cost;
    for (const Surcharge& surcharge : surcharges_[op])
      if (all_hold(conditions_[surcharge.condition], before)) total = add_costs(total, surcharge.cost);
    return total;
  }

  /// Negative if it depends on the state.
  Cost fixed_cost(Id op) const { return summaries_[op].has_surcharges ? -1 : summaries_[op].cost; }

  bool has_equal_costs = true;

 private:
  struct Summary {
    Cost cost;
    bool has_surcharges = false, reads_derived = false;
  };
  struct Change {
    Bits bits;
    Id condition = none;
  };
  struct Surcharge {
    Cost cost;
    Id condition;
  };

  Id add_condition(const std::vector<Bits>& tests) {
    for (const Bits& test : tests) conditions_.add(test);
    return tests.empty() ? none : conditions_.close();
  }

  /// The deletes come before the adds, which override them.
  void add_changes(const Operator& op, const Layout& layout) {
    std::vector<Bits> certain;
    for (const GroundEffect& effect : op.effects) {
      for (const Literal change : effect.changes) {
        const StateVariable& variable = layout.variables[layout.places[fact_of(change)].variable];
        // A variable that cannot be empty is refilled by an add.
        if (!is_negated(change) || variable.facts[0] != none) continue;
        Literals condition = effect.condition;
        const bool may_hold_another = variable.facts.size() > 2 && !has(op.precondition, negation_of(change));
        if (may_hold_another) condition.push_back(negation_of(change));
        if (condition.empty())
          override_with(variable.with(0), certain);
        else
          changes_.add({variable.with(0), add_condition(layout.tests_of(condition))});
      }
    }
    for (const Literal change : op.effects[0].changes)
      if (!is_negated(change)) override_with(layout.test_of(change), certain);
    for (const Bits& bits : certain) changes_.add({bits});
    for (const GroundEffect& effect : std::span(op.effects).subspan(1)) {
      const Id condition = add_condition(layout.tests_of(effect.condition));
      for (const Literal change : effect.changes)
        if (!is_negated(change)) changes_.add({layout.test_of(change), condition});
    }
    changes_.close();
  }

  static void override_with(const Bits& later, std::vector<Bits>& changes) {
    const auto same = std::ranges::find(changes, later.word, &Bits::word);
    if (same == changes.end()) return changes.push_back(later);
    *same = {same->mask | later.mask, (same->value & ~later.mask) | later.value, later.word};
  }

  std::vector<Summary> summaries_;
  Lists<Change> changes_;
  Lists<Surcharge> surcharges_;
  Lists<Bits> conditions_;
};

}  // namespace wend::problems::pddl
