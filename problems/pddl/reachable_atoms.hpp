#pragma once

// The atoms and actions that might be reached if nothing were ever deleted, as the model of a Datalog program
// (Helmert, 2009). Only the literals that a condition cannot do without are heeded, so there may be too many.

#include <deque>
#include <vector>

#include "join.hpp"

namespace wend::problems::pddl {

/// An action and its objects stand in the table as an atom with this symbol.
inline Id symbol_of_action(const Task& task, std::size_t action) {
  return static_cast<Id>(task.symbols.size() + action);
}

class ReachableAtoms {
 public:
  ReachableAtoms(const Task& task, Pacer& pacer)
      : atoms(task.symbols.size() + task.actions.size()),
        task_(task),
        pacer_(pacer),
        triggers_(task.symbols.size() + task.actions.size()) {
    for (std::size_t action = 0; action < task.actions.size(); ++action) add_clauses(action);
    for (const Rule& rule : task.rules) add_clause(rule.parameters, rule.variable_count, {}, rule.body, {rule.head});

    for (const Tuple& atom : task.initial_atoms) atoms.insert(atom);
    Id next = 0;
    for (; next < atoms.size(); ++next) atoms.list(next);
    for (Clause& clause : clauses_) fire(clause, nullptr, none);
    // A binding is found when the last of its atoms is listed.
    for (; next < atoms.size(); ++next) {
      atoms.list(next);
      for (const Trigger& trigger : triggers_[atoms[next][0]]) fire(*trigger.clause, trigger.guard, next);
    }
  }

  AtomTable atoms;

 private:
  struct Clause {
    std::vector<Variable> variables;
    Binding binding;
    std::vector<Guard> guards;
    std::vector<Atom> heads;
  };
  struct Trigger {
    Clause* clause;
    const Atom* guard;
  };

  void add_clauses(std::size_t index) {
    const Action& action = task_.actions[index];
    Atom head{symbol_of_action(task_, index)};
    for (const Variable parameter : action.parameters) head.terms.push_back({true, parameter.index});
    const Atom* const taken =
        add_clause(action.parameters, action.variable_count, {}, action.precondition, {head}).heads.data();
    for (const Effect& effect : action.effects) {
      if (effect.adds.empty()) continue;
      std::vector<Variable> variables = action.parameters;
      variables.insert(variables.end(), effect.variables.begin(), effect.variables.end());
      add_clause(variables, action.variable_count, {{taken}}, effect.condition, effect.adds);
    }
  }

  Clause& add_clause(const std::vector<Variable>& variables, std::size_t variable_count, std::vector<Guard> guards,
                     const Formula& condition, const std::vector<Atom>& heads) {
    add_guards(task_, condition, true, guards);
    Clause& clause = clauses_.emplace_back(Clause{variables, Binding(variable_count, none), guards, heads});
    for (const Guard guard : guards)
      if (!guard.is_negated) triggers_[guard.atom->symbol].push_back({&clause, guard.atom});
    return clause;
  }

  /// Adds the heads under each binding; with a `guard`, under those that make it this atom.
  void fire(Clause& clause, const Atom* guard, Id atom) {
    const auto add_heads = [&] {
      for (const Atom& head : clause.heads) {
        head.ground(clause.binding, head_);
        atoms.insert(head_);
      }
      return true;
    };
    Join join(task_, atoms, pacer_, clause.variables, clause.binding);
    if (guard == nullptr)
      join.run(clause.guards, add_heads);
    else
      join.run_with(*guard, {&atom, 1}, clause.guards, add_heads);
  }

  const Task& task_;
  Pacer& pacer_;
  std::deque<Clause> clauses_;
  std::vector<std::vector<Trigger>> triggers_;  // For each symbol.
  Tuple head_;
};

}  // namespace wend::problems::pddl
