#pragma once

// The heuristics of a task. Each thread has its own room to work in, and nothing in it changes an answer.

#include <algorithm>
#include <atomic>
#include <optional>
#include <vector>

#include "derivation.hpp"
#include "landmark_cut.hpp"

namespace wend::problems::pddl {

/// Each estimate is none at a dead end.
class Estimates {
 public:
  Estimates(const GroundTask& task, const Layout& layout)
      : relaxation_(Relaxation::of_task(task)),
        unit_costs_(relaxation_.with_unit_costs()),
        stored_words_(layout.stored_words) {
    seeds_ = seeds_of(relaxation_, layout, [&](Literal literal) { return !task.facts[fact_of(literal)].is_derived; });
  }

  /// The cost of the dearest goal.
  std::optional<Cost> hmax(const Word* state) const {
    Exploration& exploration = begin(state, relaxation_);
    exploration.run<Exploration::by_maximum>(relaxation_, Relaxation::goal);
    if (!has_goal(exploration)) return std::nullopt;
    return exploration.costs[Relaxation::goal];
  }

  std::optional<Cost> lmcut(const Word* state) const {
    Exploration& exploration = begin(state, relaxation_);
    exploration.run<Exploration::by_maximum>(relaxation_);
    if (!has_goal(exploration)) return std::nullopt;
    return room().landmark_cut.estimate(relaxation_, exploration);
  }

  /// How many operators a relaxed plan has (Hoffmann and Nebel, 2001).
  std::optional<Cost> ff(const Word* state) const {
    const RelaxedPlan& plan = plan_from(state);
    return plan.exists ? std::optional(static_cast<Cost>(plan.operators.size())) : std::nullopt;
  }

  bool is_in_relaxed_plan(const Word* state, Id op) const {
    return std::ranges::binary_search(plan_from(state).operators, op);
  }

  std::size_t steps() const { return relaxation_.steps(); }
  std::size_t landmarks_at(const Word* state) const { return lmcut(state) ? room().landmark_cut.rounds : 0; }

 private:
  struct RelaxedPlan {
    std::uint64_t task = 0;
    std::vector<Word> state;
    bool exists = false;
    std::vector<Id> operators;  // Sorted.
  };
  struct Room {
    Exploration exploration;
    LandmarkCut landmark_cut;
    RelaxedPlan last_plan;  // A search asks for a state's estimate, and then about each of its moves.
    std::vector<Id> needed;
  };

  static Room& room() { return of_this_thread<Room>(); }

  static bool has_goal(const Exploration& exploration) { return exploration.costs[Relaxation::goal] != unreached; }

  Exploration& begin(const Word* state, const Relaxation& relaxation) const {
    Exploration& exploration = room().exploration;
    exploration.begin(relaxation);
    reach_those_that_hold(seeds_, state, exploration);
    return exploration;
  }

  const RelaxedPlan& plan_from(const Word* state) const {
    RelaxedPlan& plan = room().last_plan;
    if (plan.task == serial_ && std::equal(plan.state.begin(), plan.state.end(), state)) return plan;
    plan.task = 0;
    Exploration& exploration = begin(state, unit_costs_);
    exploration.run<Exploration::by_sum>(unit_costs_, Relaxation::goal);
    plan.exists = has_goal(exploration);
    plan.operators.clear();
    if (plan.exists) collect_achievers(exploration, plan.operators);
    plan.state.assign(state, state + stored_words_);
    plan.task = serial_;
    return plan;
  }

  void collect_achievers(Exploration& exploration, std::vector<Id>& operators) const {
    std::vector<Id>& needed = room().needed;
    for (needed.assign(1, Relaxation::goal); !needed.empty();) {
      const Id rule = std::exchange(exploration.achievers[needed.back()], none);
      needed.pop_back();
      if (rule == none) continue;
      if (unit_costs_.owners[rule] != none) operators.push_back(unit_costs_.owners[rule]);
      for (const Id precondition : unit_costs_.preconditions[rule]) needed.push_back(precondition);
    }
    make_set(operators);
  }

  static inline std::atomic<std::uint64_t> tasks_made = 0;

  Relaxation relaxation_, unit_costs_;
  std::vector<Seed> seeds_;
  std::size_t stored_words_;
  std::uint64_t serial_ = ++tasks_made;
};

}  // namespace wend::problems::pddl
