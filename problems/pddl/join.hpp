#pragma once

// A growing set of ground atoms, and the bindings under which some literals could hold in it.

#include <algorithm>
#include <deque>
#include <map>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "pacer.hpp"
#include "task.hpp"

namespace wend::problems::pddl {

class AtomTable {
 public:
  explicit AtomTable(std::size_t symbols) : listed_(symbols), indexes_(symbols) {}

  Id size() const { return static_cast<Id>(atoms_.size()); }
  const Tuple& operator[](Id id) const { return atoms_[id]; }

  Id find(const Tuple& atom) const {
    const auto found = ids_.find(atom);
    return found == ids_.end() ? none : found->second;
  }
  void insert(const Tuple& atom) {
    if (ids_.contains(atom)) return;
    const Id id = size();
    ids_.emplace(atoms_.emplace_back(atom), id);
  }

  /// From now on `matching` gives it.
  void list(Id id) { listed_[atoms_[id][0]].push_back(id); }
  std::span<const Id> listed(Id symbol) const { return listed_[symbol]; }

  /// The atoms that agree with the pattern wherever that is not `none`. They last until another is listed.
  std::span<const Id> matching(const Tuple& pattern) {
    const std::vector<Id>& all = listed_[pattern[0]];
    Index& index = index_for(pattern);
    for (Tuple key; index.size < all.size(); ++index.size) {
      key = atoms_[all[index.size]];
      for (std::size_t i = 1; i < key.size(); ++i) key[i] = pattern[i] == none ? none : key[i];
      index.buckets[key].push_back(all[index.size]);
    }
    const auto found = index.buckets.find(pattern);
    return found == index.buckets.end() ? std::span<const Id>() : found->second;
  }

 private:
  struct Index {
    Tuple example;
    std::unordered_map<Tuple, std::vector<Id>> buckets{};
    std::size_t size = 0;
  };

  Index& index_for(const Tuple& pattern) {
    const auto are_alike = [](Id a, Id b) { return (a == none) == (b == none); };
    for (Index& index : indexes_[pattern[0]])
      if (std::ranges::equal(index.example, pattern, are_alike)) return index;
    return indexes_[pattern[0]].emplace_back(Index{pattern});
  }

  std::deque<Tuple> atoms_;
  std::unordered_map<std::u32string_view, Id> ids_;
  std::vector<std::vector<Id>> listed_;
  std::vector<std::deque<Index>> indexes_;
};

/// A literal that limits the bindings. Only `=` and fixed predicates are negated here.
struct Guard {
  const Atom* atom;
  bool is_negated = false;
};

/// Adds the literals without which the formula cannot have this truth.
inline void add_guards(const Task& task, const Formula& formula, bool truth, std::vector<Guard>& guards) {
  if (formula.kind == (truth ? Formula::conjunction : Formula::disjunction))
    for (const Formula& part : formula.parts) add_guards(task, part, truth, guards);
  if (formula.kind != Formula::literal) return;
  const bool is_negated = formula.is_negated == truth;
  if (!is_negated || task.symbols[formula.atom.symbol].kind == Symbol::fixed)
    guards.push_back({&formula.atom, is_negated});
}

/// Binds some variables in every way that their types and the guards allow. At each level it takes the guard with the
/// fewest matches.
class Join {
 public:
  Join(const Task& task, AtomTable& atoms, Pacer& pacer, std::span<const Variable> variables, Binding& binding)
      : task_(task), atoms_(atoms), pacer_(pacer), variables_(variables), binding_(binding) {}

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
        if (holds(pattern_) == guard.is_negated) return true;
        std::swap(guards[i], guards.back());
        guards = guards.first(guards.size() - 1);
        continue;
      }
      ++i;
      if (guard.is_negated || guard.atom->symbol == equality) continue;
      const std::span<const Id> matches = atoms_.matching(pattern_);
      if (matches.empty()) return true;
      if (best != nullptr && fewest.size() <= matches.size()) continue;
      best = guard.atom;
      fewest = matches;
    }
    if (best != nullptr) return run_with(*best, fewest, guards, visit);
    const auto open = std::ranges::find(variables_, none, [&](Variable one) { return binding_[one.index]; });
    if (open == variables_.end()) return visit();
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
  bool holds(const Tuple& atom) const { return atom[0] == equality ? atom[1] == atom[2] : atoms_.find(atom) != none; }

  bool unify(const Atom& guard, const Tuple& atom) {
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
  std::span<const Variable> variables_;
  Binding& binding_;
  std::vector<Id> bound_;  // The variables that `unify` has bound, in order.
  Tuple pattern_;
};

}  // namespace wend::problems::pddl
