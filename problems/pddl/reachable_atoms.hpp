#pragma once

// The atoms and actions that might be reached if nothing were ever deleted, as the model of a Datalog program
// (Helmert, 2009). Negated fluents and universal conditions are taken for granted, so there may be too many.

#include <deque>
#include <utility>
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
    for (std::size_t action = 0; action < task.actions.size(); ++action) add_action(action);
    for (const Rule& rule : task.rules) add_clauses({rule.parameters}, rule.variable_count, rule.body, {rule.head});

    for (Id object = 0; object < task.objects.size(); ++object) atoms.insert({equality, object, object});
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
    Way body;
    std::size_t head_variables;
    Binding binding;
    std::vector<Atom> heads;
  };
  struct Trigger {
    Clause* clause;
    const Atom* guard;
  };

  void add_action(std::size_t index) {
    const Action& action = task_.actions[index];
    Atom& taken = action_atoms_.emplace_back(Atom{symbol_of_action(task_, index)});
    for (const Variable parameter : action.parameters) taken.terms.push_back({true, parameter.index});
    add_clauses({action.parameters}, action.variable_count, action.precondition, {taken});
    for (const Effect& effect : action.effects) {
      Way body{action.parameters, {{&taken}}};
      body.append({effect.variables});
      if (!effect.adds.empty()) add_clauses(body, action.variable_count, effect.condition, effect.adds);
    }
  }

  void add_clauses(const Way& given, std::size_t variable_count, const Formula& condition,
                   const std::vector<Atom>& heads) {
    for (const Way& way : Ways{.task = task_, .enters_exists = true}.of(condition)) {
      Clause& clause =
          clauses_.emplace_back(Clause{given, given.variables.size(), Binding(variable_count, none), heads});
      clause.body.append(way);
      pacer_.step(clause.body.guards.size());
      for (const Guard guard : clause.body.guards)
        if (!guard.is_negated) triggers_[guard.atom->symbol].push_back({&clause, guard.atom});
    }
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
    Join join(task_, atoms, pacer_, clause.body.variables, clause.head_variables, clause.binding);
    if (guard == nullptr)
      join.run(clause.body.guards, add_heads);
    else
      join.run_with(*guard, {&atom, 1}, clause.body.guards, add_heads);
  }

  const Task& task_;
  Pacer& pacer_;
  std::deque<Atom> action_atoms_;
  std::deque<Clause> clauses_;
  std::vector<std::vector<Trigger>> triggers_;  // For each symbol.
  Tuple head_;
};

}  // namespace wend::problems::pddl
