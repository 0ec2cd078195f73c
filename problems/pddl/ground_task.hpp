#pragma once

// A task with no variables, in which every condition is a conjunction of literals.

#include <algorithm>
#include <vector>

#include "task.hpp"

namespace wend::problems::pddl {

/// Twice a fact's number, plus one if it is negated.
using Literal = Id;

inline Literal literal_of(Id fact, bool is_negated = false) { return 2 * fact + (is_negated ? 1 : 0); }
inline Id fact_of(Literal literal) { return literal / 2; }
inline bool is_negated(Literal literal) { return literal % 2 != 0; }
inline Literal negation_of(Literal literal) { return literal ^ 1; }

/// Sorted, and with none twice.
using Literals = std::vector<Literal>;

inline void make_set(std::vector<Id>& ids) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}
inline bool has(const Literals& literals, Literal literal) { return std::ranges::binary_search(literals, literal); }

struct Fact {
  Tuple atom{};  ///< Empty for a derived fact that stands for a disjunction, which is never negated.
  bool is_initial = false, is_derived = false;
  Id stratum = 0;
};

struct GroundEffect {
  Literals condition{}, changes{};
  Cost cost = 0;
};

struct Operator {
  Tuple action;  ///< Its number and its objects.
  Literals precondition{};
  std::vector<GroundEffect> effects{1};  ///< The first has no condition. An add overrides a delete.
};

struct Axiom {
  Id head;
  Literals body;
};

struct GroundTask {
  std::vector<Fact> facts;
  std::vector<Operator> operators;
  std::vector<Axiom> axioms;
  Literals goal;

  /// Makes the goal a derived fact that nothing derives.
  void rule_out_goal() {
    goal = {literal_of(static_cast<Id>(facts.size()))};
    facts.push_back({.is_derived = true});
  }
};

/// Restores what `Operator` promises, after its literals have changed.
inline void normalize(Operator& op) {
  make_set(op.precondition);
  GroundEffect& always = op.effects[0];
  for (std::size_t i = 1; i < op.effects.size(); ++i) {
    GroundEffect& effect = op.effects[i];
    make_set(effect.condition);
    std::erase_if(effect.condition, [&](Literal literal) { return has(op.precondition, literal); });
    if (!effect.condition.empty()) continue;
    always.changes.insert(always.changes.end(), effect.changes.begin(), effect.changes.end());
    always.cost = add_costs(always.cost, effect.cost);
    effect = {};
  }
  Literals all;
  for (GroundEffect& effect : op.effects) {
    make_set(effect.changes);
    all = effect.changes;
    const Literals& certain = &effect == &always ? all : always.changes;
    std::erase_if(effect.changes, [&](Literal change) {
      return is_negated(change) && (has(all, negation_of(change)) || has(certain, negation_of(change)));
    });
  }
  const auto is_idle = [](const GroundEffect& effect) { return effect.changes.empty() && effect.cost == 0; };
  op.effects.erase(std::remove_if(op.effects.begin() + 1, op.effects.end(), is_idle), op.effects.end());
}

}  // namespace wend::problems::pddl
