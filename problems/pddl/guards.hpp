#pragma once

// The literals that a condition cannot do without, which limit the bindings that are worth trying.

#include <utility>
#include <vector>

#include "task.hpp"

namespace wend::problems::pddl {

/// Only fixed predicates, such as `=`, are negated here.
struct Guard {
  const Atom* atom;
  bool is_negated = false;
};

/// One way in which a condition could come out as it is wanted.
struct Way {
  std::vector<Variable> variables{};
  std::vector<Guard> guards{};

  void append(const Way& more) {
    variables.insert(variables.end(), more.variables.begin(), more.variables.end());
    guards.insert(guards.end(), more.guards.begin(), more.guards.end());
  }
};

/// Whenever a formula has the wanted truth, the guards of one of its ways hold.
struct Ways {
  const Task& task;
  bool truth = true;
  std::size_t most = 64;       ///< A disjunction that would make more ways is left out.
  bool enters_exists = false;  ///< Their variables then join those of the way.

  std::vector<Way> of(const Formula& formula) const {
    if (formula.kind == (truth ? Formula::disjunction : Formula::conjunction)) return of_any(formula.parts);
    std::vector<Way> ways(1);
    if (formula.kind == Formula::literal) {
      const bool is_negated = formula.is_negated == truth;
      if (!is_negated || task.symbols[formula.atom.symbol].kind == Symbol::fixed)
        ways[0].guards.push_back({&formula.atom, is_negated});
    }
    if (formula.kind == Formula::forall || formula.kind == Formula::exists) {
      if (!enters_exists || (formula.kind == Formula::exists) != truth) return ways;
      ways[0].variables = formula.variables;
    }
    for (const Formula& part : formula.parts) combine(ways, of(part));
    return ways;
  }

 private:
  std::vector<Way> of_any(const std::vector<Formula>& parts) const {
    std::vector<Way> ways;
    for (const Formula& part : parts) {
      for (Way& way : of(part)) {
        if (way.guards.empty() || ways.size() == most) return std::vector<Way>(1);
        ways.push_back(std::move(way));
      }
    }
    return ways;
  }

  void combine(std::vector<Way>& ways, const std::vector<Way>& further) const {
    if (further.size() == 1) {
      for (Way& way : ways) way.append(further[0]);
    } else if (ways.size() * further.size() <= most) {
      for (const Way& first : std::exchange(ways, {}))
        for (const Way& second : further) ways.emplace_back(first).append(second);
    }
  }
};

}  // namespace wend::problems::pddl
