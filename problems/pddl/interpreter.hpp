#pragma once

// Plays a plan by the definitions of PDDL. It shares nothing with grounding, so that each is a test of the other.

#include <algorithm>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "task.hpp"

namespace wend::problems::pddl {

/// An action and its objects, by name.
struct Step {
  std::string action;
  std::vector<std::string> objects{};

  std::string text() const {
    std::string all = '(' + action;
    for (const std::string& object : objects) all.append(" ").append(object);
    return all + ')';
  }
};

class Interpreter {
 public:
  explicit Interpreter(const Task& task) : task_(task), atoms_(task.initial_atoms.begin(), task.initial_atoms.end()) {}

  /// The plan's cost. Throws an `Error` that says where and why, if it is no plan.
  Cost run(const std::vector<Step>& plan) {
    derive();
    for (std::size_t i = 0; i < plan.size(); ++i) {
      try {
        play(plan[i]);
      } catch (const Error& error) {
        throw Error("step " + std::to_string(i + 1) + ", " + plan[i].text() + ": " + error.what());
      }
    }
    binding_.assign(task_.goal_variable_count, none);
    if (holds(task_.goal)) return cost_;
    throw Error("each step can be taken, but the goal is not met: " + what_fails(task_.goal));
  }

 private:
  void play(const Step& step) {
    const Action& action = bind(step);
    if (!holds(action.precondition)) throw Error("its precondition is not met: " + what_fails(action.precondition));
    std::vector<Tuple> adds, deletes;
    for (const Effect& effect : action.effects) {
      any_binding(effect.variables, [&] {
        if (!holds(effect.condition)) return false;
        for (const Atom& atom : effect.adds) adds.push_back(ground(atom));
        for (const Atom& atom : effect.deletes) deletes.push_back(ground(atom));
        cost_ = add_costs(cost_, effect.cost);
        for (const Atom& function : effect.cost_functions) cost_ = add_costs(cost_, value_of(ground(function)));
        return false;
      });
    }
    for (const Tuple& atom : deletes) atoms_.erase(atom);
    atoms_.insert(adds.begin(), adds.end());
    derive();
  }

  const Action& bind(const Step& step) {
    const auto action = std::ranges::find(task_.actions, step.action, &Action::name);
    if (action == task_.actions.end()) throw Error("the domain has no action '" + step.action + "'");
    if (step.objects.size() != action->parameters.size())
      throw Error("the action has " + std::to_string(action->parameters.size()) + " parameters, not " +
                  std::to_string(step.objects.size()));
    binding_.assign(action->variable_count, none);
    for (std::size_t i = 0; i < step.objects.size(); ++i) {
      const auto object = std::ranges::find(task_.objects, step.objects[i]);
      if (object == task_.objects.end()) throw Error("there is no object '" + step.objects[i] + "'");
      binding_[i] = static_cast<Id>(object - task_.objects.begin());
      const Type& type = task_.types[action->parameters[i].type];
      if (!type.has[binding_[i]]) throw Error("'" + *object + "' is not of type " + type.name);
    }
    return *action;
  }

  void derive() {
    std::erase_if(atoms_, [&](const Tuple& atom) { return task_.symbols[atom[0]].kind == Symbol::derived; });
    const Id last = std::ranges::max(task_.symbols, {}, &Symbol::stratum).stratum;
    for (Id stratum = 0; stratum <= last; ++stratum) {
      for (std::size_t known = none; known != atoms_.size();) {
        known = atoms_.size();
        for (const Rule& rule : task_.rules)
          if (task_.symbols[rule.head.symbol].stratum == stratum) apply(rule);
      }
    }
  }

  void apply(const Rule& rule) {
    binding_.assign(rule.variable_count, none);
    any_binding(rule.parameters, [&] {
      Tuple head = ground(rule.head);
      if (!atoms_.contains(head) && holds(rule.body)) atoms_.insert(std::move(head));
      return false;
    });
  }

  bool holds(const Formula& formula) {
    const auto part_holds = [&](const Formula& part) { return holds(part); };
    switch (formula.kind) {
      case Formula::conjunction:
        return std::ranges::all_of(formula.parts, part_holds);
      case Formula::disjunction:
        return std::ranges::any_of(formula.parts, part_holds);
      case Formula::forall:
        return !any_binding(formula.variables, [&] { return !holds(formula.parts[0]); });
      case Formula::exists:
        return any_binding(formula.variables, [&] { return holds(formula.parts[0]); });
      case Formula::literal:
        break;
    }
    formula.atom.ground(binding_, tuple_);
    return (tuple_[0] == equality ? tuple_[1] == tuple_[2] : atoms_.contains(tuple_)) != formula.is_negated;
  }

  /// For a formula that does not hold.
  std::string what_fails(const Formula& formula) {
    if (formula.kind == Formula::literal)
      return task_.text(ground(formula.atom)) + (formula.is_negated ? " is true" : " is false");
    if (formula.kind == Formula::disjunction) return "no part of an `or` or `imply` holds";
    if (formula.kind == Formula::exists) return "no objects satisfy an `exists`";
    const auto fails = [&](const Formula& part) { return !holds(part); };
    any_binding(formula.variables, [&] { return std::ranges::any_of(formula.parts, fails); });
    return what_fails(*std::ranges::find_if(formula.parts, fails));
  }

  /// Leaves the variables bound as they were when `test` was first true.
  template <class Test>
  bool any_binding(std::span<const Variable> variables, const Test& test) {
    if (variables.empty()) return test();
    return std::ranges::any_of(task_.types[variables[0].type].objects, [&](Id object) {
      binding_[variables[0].index] = object;
      return any_binding(variables.subspan(1), test);
    });
  }

  Tuple ground(const Atom& atom) {
    atom.ground(binding_, tuple_);
    return tuple_;
  }

  Cost value_of(const Tuple& function) const {
    const auto found = task_.values.find(function);
    if (found == task_.values.end()) throw Error("its cost " + task_.text(function) + " has no value");
    return found->second;
  }

  const Task& task_;
  std::unordered_set<Tuple> atoms_;
  Binding binding_;
  Tuple tuple_;
  Cost cost_ = 0;
};

}  // namespace wend::problems::pddl
