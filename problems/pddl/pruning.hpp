#pragma once

// Takes out of a ground task what cannot be reached, what never changes, and what cannot matter to the goal.

#include <vector>

#include "pacer.hpp"
#include "relaxation.hpp"

namespace wend::problems::pddl {

/// Drops the operators, effects and axioms that the relaxation does not reach. False if it does not reach the goal.
inline bool drop_unreachable(GroundTask& task, Pacer& pacer) {
  const Relaxation relaxation = Relaxation::of_task(task);
  Exploration exploration;
  exploration.begin(relaxation);
  for (Id proposition = Relaxation::goal + 1; proposition < relaxation.size(); ++proposition) {
    const Literal literal = relaxation.literals[proposition];
    if (task.facts[fact_of(literal)].is_initial != is_negated(literal)) exploration.reach(proposition, 0);
  }
  exploration.run<Exploration::by_maximum>(relaxation);

  Id rule = 0;
  for (Operator& op : task.operators) {
    pacer.step();
    std::vector<GroundEffect> reached;
    for (GroundEffect& effect : op.effects)
      if (exploration.has_fired(rule++)) reached.push_back(std::move(effect));
    op.effects = std::move(reached);
  }
  std::erase_if(task.operators, [](const Operator& op) { return op.effects.empty(); });
  std::vector<Axiom> reached;
  for (Axiom& axiom : task.axioms)
    if (exploration.has_fired(rule++)) reached.push_back(std::move(axiom));
  task.axioms = std::move(reached);
  return exploration.has_fired(rule);
}

/// Keeps the facts that are `wanted`. Any other must be true wherever a condition names it.
inline void keep_facts(GroundTask& task, const std::vector<bool>& wanted, Pacer& pacer) {
  std::vector<Id> numbers(task.facts.size(), none);
  std::vector<Fact> kept;
  for (Id fact = 0; fact < task.facts.size(); ++fact) {
    if (!wanted[fact]) continue;
    numbers[fact] = static_cast<Id>(kept.size());
    kept.push_back(std::move(task.facts[fact]));
  }
  task.facts = std::move(kept);
  const auto renumber = [&](Literals& literals) {
    pacer.step();
    std::erase_if(literals, [&](Literal literal) { return numbers[fact_of(literal)] == none; });
    for (Literal& literal : literals) literal = literal_of(numbers[fact_of(literal)], is_negated(literal));
  };
  for (Operator& op : task.operators) {
    renumber(op.precondition);
    for (GroundEffect& effect : op.effects) {
      renumber(effect.condition);
      renumber(effect.changes);
    }
    if (op.effects.size() > 1) normalize(op);
  }
  for (Axiom& axiom : task.axioms) {
    axiom.head = numbers[axiom.head];
    renumber(axiom.body);
  }
  std::erase_if(task.axioms, [](const Axiom& axiom) { return axiom.head == none; });
  renumber(task.goal);
}

/// Every condition must be reachable.
inline void drop_constant_facts(GroundTask& task, Pacer& pacer) {
  std::vector<bool> changes(task.facts.size());
  for (const Operator& op : task.operators)
    for (const GroundEffect& effect : op.effects)
      for (const Literal change : effect.changes)
        if (task.facts[fact_of(change)].is_initial == is_negated(change)) changes[fact_of(change)] = true;
  for (const Axiom& axiom : task.axioms) changes[axiom.head] = true;
  keep_facts(task, changes, pacer);
}

/// Works back from the goal. An operator that makes no needed literal true can be left out of any plan.
class Relevance {
 public:
  explicit Relevance(const GroundTask& task)
      : is_useful(task.operators.size()), task_(task), is_needed_(2 * task.facts.size()) {
    Lists<> changes, heads;
    for (Id op = 0; op < task.operators.size(); ++op) {
      for (const GroundEffect& effect : task.operators[op].effects) {
        for (const Literal change : effect.changes) changes.add(change);
        changes.close();
        effects_.push_back({op, &effect});
      }
    }
    for (const Axiom& axiom : task.axioms) {
      heads.add(axiom.head);
      heads.close();
    }
    const Lists<> makers = changes.inverse(is_needed_.size()), derivers = heads.inverse(task.facts.size());

    need(task.goal, false);
    while (!waiting_.empty()) {
      const Literal literal = waiting_.back();
      waiting_.pop_back();
      for (const Id axiom : derivers[fact_of(literal)]) need(task.axioms[axiom].body, is_negated(literal));
      for (const Id effect : makers[literal]) use(effects_[effect].op);
      // Whether such an effect takes place matters, be it to help or to harm.
      for (const Literal change : {literal, negation_of(literal)})
        for (const Id effect : makers[change]) need_either_way(effects_[effect].effect->condition);
    }
  }

  bool matters(Id fact) const { return is_needed_[literal_of(fact)] || is_needed_[literal_of(fact, true)]; }

  std::vector<bool> is_useful;  ///< For each operator.

 private:
  struct OwnedEffect {
    Id op;
    const GroundEffect* effect;
  };

  void need(const Literals& literals, bool negated) {
    for (const Literal given : literals) {
      const Literal literal = negated ? negation_of(given) : given;
      if (!is_needed_[literal]) waiting_.push_back(literal);
      is_needed_[literal] = true;
    }
  }

  void need_either_way(const Literals& literals) {
    need(literals, false);
    need(literals, true);
  }

  void use(Id op) {
    if (is_useful[op]) return;
    is_useful[op] = true;
    need(task_.operators[op].precondition, false);
    for (const GroundEffect& effect : task_.operators[op].effects)
      if (effect.cost != 0) need_either_way(effect.condition);
  }

  const GroundTask& task_;
  std::vector<OwnedEffect> effects_;
  std::vector<bool> is_needed_;
  std::vector<Literal> waiting_;
};

inline void drop_irrelevant(GroundTask& task, Pacer& pacer) {
  const Relevance relevance(task);
  std::vector<Operator> useful;
  for (std::size_t index = 0; index < task.operators.size(); ++index) {
    if (!relevance.is_useful[index]) continue;
    useful.push_back(std::move(task.operators[index]));
    for (GroundEffect& effect : useful.back().effects)
      std::erase_if(effect.changes, [&](Literal change) { return !relevance.matters(fact_of(change)); });
  }
  task.operators = std::move(useful);
  std::vector<bool> matters(task.facts.size());
  for (Id fact = 0; fact < matters.size(); ++fact) matters[fact] = relevance.matters(fact);
  keep_facts(task, matters, pacer);
}

/// False if no plan exists even when nothing is deleted. The task is then left with only a goal that cannot be met.
inline bool prune(GroundTask& task, Pacer& pacer) {
  if (!drop_unreachable(task, pacer)) {
    task = {};
    task.rule_out_goal();
    return false;
  }
  drop_constant_facts(task, pacer);
  drop_irrelevant(task, pacer);
  return true;
}

}  // namespace wend::problems::pddl
