#pragma once

// The delete relaxation: rules that make literals true and never false, and the cost of reaching each literal by them
// (Bonet and Geffner, 2001).

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "bucket_queue.hpp"
#include "ground_task.hpp"
#include "lists.hpp"

namespace wend::problems::pddl {

/// Costs are capped here, which only lowers an estimate.
using SmallCost = std::int32_t;
inline constexpr SmallCost most_small_cost = (1 << 30) - 1, unreached = std::numeric_limits<SmallCost>::max();

/// A proposition is a literal that some rule needs.
class Relaxation {
 public:
  static constexpr Id always = 0, goal = 1;

  /// A rule as an exploration goes on.
  struct Progress {
    Id waiting;           ///< Its preconditions that have yet to be reached.
    Id supporter = none;  ///< The dearest of them.
    SmallCost needs = 0;  ///< What they cost.
    SmallCost cost = 0;
  };

  struct Edge {
    Id effect, rule;
  };

  /// A rule for each effect of each operator, then for each axiom, and last for the goal. They take a negated derived
  /// fact for granted, and leave out the costs of conditional effects. So no plan is cheaper than a relaxed one.
  static Relaxation of_task(const GroundTask& task) {
    Relaxation all(task, false);
    for (Id index = 0; index < task.operators.size(); ++index) {
      const Operator& op = task.operators[index];
      for (const GroundEffect& effect : op.effects) {
        all.require(task, op.precondition);
        all.require(task, effect.condition);
        all.add_rule(effect.changes, index, op.effects[0].cost);
      }
    }
    all.add_axioms(task);
    all.require(task, task.goal);
    all.add_rule({}, none, 0);
    all.finish();
    return all;
  }

  /// A rule for each axiom, with all its body.
  static Relaxation of_axioms(const GroundTask& task) {
    Relaxation axioms(task, true);
    axioms.add_axioms(task);
    axioms.finish();
    return axioms;
  }

  /// Each operator costs 1. A rule with one precondition becomes edges, which need no `Progress`, and comes last.
  Relaxation with_unit_costs() const {
    Relaxation unit = *this;
    unit.preconditions = unit.effects = {};
    unit.owners.clear();
    unit.fresh.clear();
    const auto is_unary = [&](Id rule) { return preconditions[rule].size() == 1 && owners[rule] != none; };
    const auto copy = [&](Id rule) {
      unit.preconditions.add_list(preconditions[rule]);
      unit.owners.push_back(owners[rule]);
      return unit.effects.add_list(effects[rule]);
    };
    for (Id rule = 0; rule < owners.size(); ++rule) {
      if (is_unary(rule) || effects[rule].empty()) continue;
      copy(rule);
      unit.fresh.push_back({.waiting = fresh[rule].waiting, .cost = owners[rule] == none ? 0 : 1});
    }
    unit.triggers = unit.preconditions.inverse(size());
    std::vector<Id> last_source(size(), none);
    for (Id source = 0; source < size(); ++source) {
      for (const Id rule : triggers[source]) {
        const Id copied = is_unary(rule) ? copy(rule) : none;
        for (const Id effect : effects[rule])
          if (copied != none && std::exchange(last_source[effect], source) != source) unit.edges.add({effect, copied});
      }
      unit.edges.close();
    }
    unit.achievers = {};
    return unit;
  }

  Id size() const { return static_cast<Id>(literals.size()); }
  /// Of one exploration, roughly.
  std::size_t steps() const { return preconditions.item_count() + effects.item_count() + 4 * literals.size(); }

  std::vector<Literal> literals{none, none};  ///< Of each proposition.
  std::vector<Id> propositions;               ///< Of each literal, or `none`.
  Lists<> preconditions, effects;             ///< Of each rule.
  Lists<> triggers, achievers;                ///< The rules that need each proposition, and those that give it.
  std::vector<Id> owners;                     ///< Of each rule: its operator, or `none`.
  Lists<Edge> edges;                          ///< From each proposition; only `with_unit_costs`.
  std::vector<Progress> fresh;                ///< Each rule before an exploration.

 private:
  Relaxation(const GroundTask& task, bool is_exact) : propositions(2 * task.facts.size(), none), is_exact_(is_exact) {}

  void require(const GroundTask& task, const Literals& condition) {
    for (const Literal literal : condition) {
      if (!is_exact_ && is_negated(literal) && task.facts[fact_of(literal)].is_derived) continue;
      if (propositions[literal] == none) {
        propositions[literal] = size();
        literals.push_back(literal);
      }
      preconditions.add(propositions[literal]);
      ++required_;
    }
  }

  void add_rule(const Literals& changes, Id owner, Cost cost) {
    if (required_ == 0) preconditions.add(always);
    fresh.push_back(
        {.waiting = std::max<Id>(required_, 1), .cost = static_cast<SmallCost>(std::min<Cost>(cost, most_small_cost))});
    required_ = 0;
    preconditions.close();
    for (const Literal change : changes) changes_.add(change);
    changes_.close();
    owners.push_back(owner);
  }

  void add_axioms(const GroundTask& task) {
    for (const Axiom& axiom : task.axioms) {
      require(task, axiom.body);
      add_rule({literal_of(axiom.head)}, none, 0);
    }
  }

  void finish() {
    for (Id rule = 0; rule < changes_.size(); ++rule) {
      for (const Literal change : changes_[rule])
        if (propositions[change] != none) effects.add(propositions[change]);
      if (!is_exact_ && rule + 1 == changes_.size()) effects.add(goal);
      effects.close();
    }
    changes_ = {};
    triggers = preconditions.inverse(size());
    achievers = effects.inverse(size());
  }

  bool is_exact_;
  Id required_ = 0;  // By the rule that is being added.
  Lists<Literal> changes_;
};

/// The generalised Dijkstra's algorithm over a relaxation. One belongs to one thread, and serves any relaxation.
class Exploration {
 public:
  /// What the preconditions of a rule cost together. The sum is for a relaxation `with_unit_costs`.
  enum Combine : std::uint8_t { by_maximum, by_sum };

  /// Those that hold are then reached at no cost, and `run` does the rest.
  void begin(const Relaxation& relaxation) {
    rules = relaxation.fresh;
    costs.assign(relaxation.size(), unreached);
    achievers.resize(relaxation.size());
    queue.clear();
    reach(Relaxation::always, 0);
  }

  void reach(Id proposition, SmallCost cost, Id rule = none) {
    if (cost < costs[proposition]) lower(proposition, cost, rule);
  }

  [[gnu::always_inline]] void fire(const Relaxation& relaxation, Id rule) {
    const SmallCost cost = std::min(rules[rule].needs + rules[rule].cost, most_small_cost);
    for (const Id effect : relaxation.effects[rule]) reach(effect, cost, rule);
  }

  /// It ends early once the cost of `wanted` is known.
  template <Combine How>
  void run(const Relaxation& relaxation, Id wanted = none) {
    while (!queue.empty()) {
      const auto [cost, proposition] = queue.pop();
      if (cost > costs[proposition]) continue;
      if (proposition == wanted) return;
      if constexpr (How == by_sum) {
        const SmallCost beyond = std::min(cost + 1, most_small_cost);
        for (const Relaxation::Edge edge : relaxation.edges[proposition]) reach(edge.effect, beyond, edge.rule);
      }
      for (const Id rule : relaxation.triggers[proposition]) {
        Relaxation::Progress& progress = rules[rule];
        if constexpr (How == by_sum) progress.needs = std::min(progress.needs + cost, most_small_cost);
        if (--progress.waiting != 0) continue;
        if constexpr (How == by_maximum) progress = {0, proposition, cost, progress.cost};
        fire(relaxation, rule);
      }
    }
  }

  bool has_fired(Id rule) const { return rules[rule].waiting == 0; }

  std::vector<SmallCost> costs;  ///< Of each proposition.
  std::vector<Id> achievers;     ///< Of each that is reached: the rule that gave its cost, or `none`.
  std::vector<Relaxation::Progress> rules;
  BucketQueue queue;

 private:
  [[gnu::noinline]] void lower(Id proposition, SmallCost cost, Id rule) {
    costs[proposition] = cost;
    achievers[proposition] = rule;
    queue.push(cost, proposition);
  }
};

}  // namespace wend::problems::pddl
