#pragma once

// From a task to a ground task. Fixed predicates and atoms that cannot be reached are evaluated away, quantifiers are
// written out, and each disjunction that is left becomes a derived fact.

#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "ground_task.hpp"
#include "reachable_atoms.hpp"

namespace wend::problems::pddl {

class Instantiation {
 public:
  Instantiation(const Task& task, Pacer& pacer)
      : task_(task), pacer_(pacer), reachable_(task, pacer), facts_(atoms_.size(), none) {
    add_facts();
    for (std::size_t action = 0; action < task.actions.size(); ++action)
      for (const Id instance : atoms_.listed(symbol_of_action(task, action))) add_operator(action, atoms_[instance]);
    for (const Rule& rule : task.rules) add_axioms(rule);
    binding_.assign(task.goal_variable_count, none);
    if (!conjoin(task.goal, result.goal)) result.rule_out_goal();
    make_set(result.goal);
  }

  GroundTask result;
  Tuple undefined_cost;  ///< A function with no value, which has ruled an action out; empty if there is none.

 private:
  void add_facts() {
    for (Id symbol = 0; symbol < task_.symbols.size(); ++symbol) {
      const Symbol& predicate = task_.symbols[symbol];
      if (predicate.kind == Symbol::fixed) continue;
      for (const Id atom : atoms_.listed(symbol)) {
        facts_[atom] = static_cast<Id>(result.facts.size());
        result.facts.push_back({Tuple(atoms_[atom]), false, predicate.kind == Symbol::derived, predicate.stratum});
      }
    }
    for (const Tuple& atom : task_.initial_atoms)
      if (const Id fact = facts_[atoms_.find(atom)]; fact != none) result.facts[fact].is_initial = true;
  }

  void add_operator(std::size_t index, TupleView instance) {
    const Action& action = task_.actions[index];
    binding_.assign(action.variable_count, none);
    std::copy(instance.begin() + 1, instance.end(), binding_.begin());
    Operator op{Tuple(instance)};
    op.action[0] = static_cast<Id>(index);
    if (!conjoin(action.precondition, op.precondition)) return;
    for (const Effect& effect : action.effects)
      if (!for_each_binding(effect.variables, effect.condition, true, false, [&] { return add_effect(effect, op); }))
        return;
    normalize(op);
    result.operators.push_back(std::move(op));
  }

  /// False if the action can never be taken.
  bool add_effect(const Effect& effect, Operator& op) {
    Literals condition;
    if (!conjoin(effect.condition, condition)) return true;
    Cost cost = effect.cost;
    for (const Atom& function : effect.cost_functions) {
      function.ground(binding_, tuple_);
      const auto value = task_.values.find(tuple_);
      if (value == task_.values.end()) return rule_out_undefined_cost(!condition.empty());
      cost = add_costs(cost, value->second);
    }
    GroundEffect& made = condition.empty() ? op.effects[0] : op.effects.emplace_back(GroundEffect{condition});
    made.cost = add_costs(made.cost, cost);
    for (const Atom& atom : effect.adds) made.changes.push_back(literal_of(facts_[find(atom)]));
    for (const Atom& atom : effect.deletes)
      if (const Id found = find(atom); found != none) made.changes.push_back(literal_of(facts_[found], true));
    return true;
  }

  bool rule_out_undefined_cost(bool is_conditional) {
    if (is_conditional) throw Error("the cost " + task_.text(tuple_) + " of a conditional effect has no value");
    undefined_cost = tuple_;
    return false;
  }

  void add_axioms(const Rule& rule) {
    binding_.assign(rule.variable_count, none);
    for_each_binding(rule.parameters, rule.body, true, false, [&] {
      Literals body;
      if (!conjoin(rule.body, body)) return true;
      make_set(body);
      result.axioms.push_back({facts_[find(rule.head)], std::move(body)});
      return true;
    });
  }

  /// Adds literals that hold exactly when the formula does. False if it never does.
  bool conjoin(const Formula& formula, Literals& literals) {
    pacer_.step();
    const auto conjoin_part = [&](const Formula& part) { return conjoin(part, literals); };
    if (formula.kind == Formula::literal) return conjoin_literal(formula, literals);
    if (formula.kind == Formula::conjunction) return std::ranges::all_of(formula.parts, conjoin_part);
    if (formula.kind != Formula::forall) return conjoin_disjunction(formula, literals);
    const Formula& body = formula.parts[0];
    return for_each_binding(formula.variables, body, false, true, [&] { return conjoin_part(body); });
  }

  bool conjoin_literal(const Formula& formula, Literals& literals) {
    const Id atom = find(formula.atom);
    if (atom == none || facts_[atom] == none) return (atom != none) != formula.is_negated;
    literals.push_back(literal_of(facts_[atom], formula.is_negated));
    return true;
  }

  bool conjoin_disjunction(const Formula& formula, Literals& literals) {
    std::vector<Literals> ways;
    const auto may_fail = [&](const Formula& part) {
      Literals way;
      if (!conjoin(part, way)) return true;
      make_set(way);
      return !ways.emplace_back(std::move(way)).empty();
    };
    const auto body_may_fail = [&] { return may_fail(formula.parts[0]); };
    const bool is_open = formula.kind == Formula::exists
                             ? for_each_binding(formula.variables, formula.parts[0], true, true, body_may_fail)
                             : std::ranges::all_of(formula.parts, may_fail);
    if (!is_open) return true;
    if (ways.empty()) return false;
    std::ranges::sort(ways);
    ways.erase(std::unique(ways.begin(), ways.end()), ways.end());
    if (ways.size() == 1)
      literals.insert(literals.end(), ways[0].begin(), ways[0].end());
    else
      literals.push_back(literal_of(fact_for(ways)));
    return true;
  }

  Id fact_for(const std::vector<Literals>& ways) {
    const auto [entry, is_new] = disjunctions_.try_emplace(ways, static_cast<Id>(result.facts.size()));
    if (!is_new) return entry->second;
    result.facts.push_back({.is_derived = true});
    for (const Literals& way : ways) result.axioms.push_back({entry->second, way});
    return entry->second;
  }

  /// Visits at least the bindings under which the formula may have this truth, until `visit` is false. If it
  /// `may_repeat` one, it leaves out more of the others.
  template <class Visit>
  bool for_each_binding(const std::vector<Variable>& variables, const Formula& formula, bool truth, bool may_repeat,
                        const Visit& visit) {
    if (variables.empty()) return visit();
    const auto [known, is_new] = ways_.try_emplace(&formula);
    if (is_new) known->second = may_repeat ? Ways{task_, truth}.of(formula) : Ways{task_, truth, 1}.of(formula);
    Join join(task_, atoms_, pacer_, variables, variables.size(), binding_);
    return std::ranges::all_of(known->second, [&](Way& way) { return join.run(way.guards, visit); });
  }

  Id find(const Atom& atom) {
    atom.ground(binding_, tuple_);
    return atoms_.find(tuple_);
  }

  const Task& task_;
  Pacer& pacer_;
  ReachableAtoms reachable_;
  AtomTable& atoms_ = reachable_.atoms;
  std::vector<Id> facts_;  // For each atom; `none` if it is fixed.
  std::map<std::vector<Literals>, Id> disjunctions_;
  std::unordered_map<const Formula*, std::vector<Way>> ways_;
  Binding binding_;
  Tuple tuple_;
};

}  // namespace wend::problems::pddl
