#pragma once

// All that a search needs of a task, whatever the size of its states.

#include <memory>
#include <utility>
#include <vector>

#include "estimates.hpp"
#include "instantiation.hpp"
#include "mutex_groups.hpp"
#include "pruning.hpp"
#include "successor_generator.hpp"
#include "transitions.hpp"

namespace wend::problems::pddl {

struct CompiledTask {
  static std::shared_ptr<const CompiledTask> of(Task task, Pacer pacer = Pacer()) {
    GroundTask ground;
    Tuple undefined_cost;
    {
      Instantiation instantiation(task, pacer);
      ground = std::move(instantiation.result);
      undefined_cost = std::move(instantiation.undefined_cost);
    }
    const bool has_relaxed_plan = prune(ground, pacer);
    const std::vector<std::vector<Id>> groups = MutexGroups(ground, pacer).groups;
    drop_inconsistent(ground, groups);
    const auto compiled = std::make_shared<CompiledTask>(std::move(task), ground, groups, pacer);
    compiled->has_relaxed_plan = has_relaxed_plan;
    compiled->undefined_cost = std::move(undefined_cost);
    return compiled;
  }

  CompiledTask(Task given, GroundTask& ground, const std::vector<std::vector<Id>>& groups, Pacer& pacer)
      : lifted(std::move(given)),
        layout(ground, groups),
        generator(ground, layout, pacer),
        transitions(ground, layout, pacer),
        derivation(ground, layout),
        estimates(ground, layout),
        facts(std::move(ground.facts)) {
    for (Operator& op : ground.operators) actions.push_back(std::move(op.action));
    Literals stored, derived;
    for (const Literal literal : ground.goal) {
      (facts[fact_of(literal)].is_derived ? derived : stored).push_back(literal);
      goal_literals.push_back(layout.test_of(literal));
    }
    stored_goal = layout.tests_of(stored);
    derived_goal = layout.tests_of(derived);
  }

  Task lifted;
  Layout layout;
  SuccessorGenerator generator;
  Transitions transitions;
  Derivation derivation;
  Estimates estimates;
  std::vector<Fact> facts;
  std::vector<Tuple> actions{};  ///< Of each operator.
  std::vector<Bits> stored_goal{}, derived_goal{}, goal_literals{};
  bool has_relaxed_plan = true;
  Tuple undefined_cost{};  ///< As in `Instantiation`.
};

}  // namespace wend::problems::pddl
