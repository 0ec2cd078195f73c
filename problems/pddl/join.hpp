#pragma once

// The bindings under which some literals could hold in a table of atoms.

#include <algorithm>
#include <span>
#include <vector>

#include "atom_table.hpp"
#include "guards.hpp"
#include "pacer.hpp"

namespace wend::problems::pddl {

/// Binds some variables in every way that their types and the guards allow. At each level it takes the guard with the
/// fewest matches.
class Join {
 public:
  /// The variables after the first `wanted` are bound only as far as the guards need.
  Join(const Task& task, AtomTable& atoms, Pacer& pacer, std::span<const Variable> variables, std::size_t wanted,
       Binding& binding)
      : task_(task),
        atoms_(atoms),
        pacer_(pacer),
        variables_(variables),
        wanted_(variables.first(wanted)),
        binding_(binding) {}

  /// Calls `visit()` under each binding, and stops if that is false. It reorders the guards.
  template <class Visit>
  bool run(std::span<Guard> guards, const Visit& visit) {
    pacer_.step(1 + guards.size());
    const Atom* best = nullptr;
    std::span<const Id> fewest;
    for (std::size_t i = 0; i < guards.size();) {
      const Guard guard = guards[i];
      guard.atom->ground(binding_, pattern_);
      if (pattern_.find(none) == Tuple::npos) {
        if ((atoms_.find(pattern_) != none) == guard.is_negated) return true;
        std::swap(guards[i], guards.back());
        guards = guards.first(guards.size() - 1);
        continue;
      }
      ++i;
      if (guard.is_negated) continue;
      const std::span<const Id> matches = atoms_.matching(pattern_);
      if (matches.empty()) return true;
      if (best != nullptr && fewest.size() <= matches.size()) continue;
      best = guard.atom;
      fewest = matches;
    }
    if (best != nullptr) return run_with(*best, fewest, guards, visit);
    const auto open = std::ranges::find(wanted_, none, [&](Variable one) { return binding_[one.index]; });
    if (open == wanted_.end()) return visit();
    const bool goes_on = std::ranges::all_of(task_.types[open->type].objects, [&](Id object) {
      binding_[open->index] = object;
      return run(guards, visit);
    });
    binding_[open->index] = none;
    return goes_on;
  }

  /// The same, for the bindings under which one of the guards is one of these atoms.
  template <class Visit>
  bool run_with(const Atom& guard, std::span<const Id> matches, std::span<Guard> guards, const Visit& visit) {
    std::swap(*std::ranges::find(guards, &guard, &Guard::atom), guards.back());
    const std::size_t bound_before = bound_.size();
    return std::ranges::all_of(matches, [&](Id match) {
      const bool goes_on = !unify(guard, atoms_[match]) || run(guards.first(guards.size() - 1), visit);
      for (; bound_.size() > bound_before; bound_.pop_back()) binding_[bound_.back()] = none;
      return goes_on;
    });
  }

 private:
  bool unify(const Atom& guard, TupleView atom) {
    pacer_.step();
    for (std::size_t i = 0; i < guard.terms.size(); ++i) {
      const Term term = guard.terms[i];
      const Id object = atom[i + 1], known = term.object(binding_);
      if (known == object) continue;
      if (known != none) return false;
      if (!task_.types[std::ranges::find(variables_, term.index, &Variable::index)->type].has[object]) return false;
      binding_[term.index] = object;
      bound_.push_back(term.index);
    }
    return true;
  }

  const Task& task_;
  AtomTable& atoms_;
  Pacer& pacer_;
  std::span<const Variable> variables_, wanted_;
  Binding& binding_;
  std::vector<Id> bound_;  // The variables that `unify` has bound, in order.
  Tuple pattern_;
};

}  // namespace wend::problems::pddl
