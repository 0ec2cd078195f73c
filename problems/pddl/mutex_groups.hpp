#pragma once

// Groups of facts of which at most one is ever true. Candidates are guessed and refined as patterns over predicates
// (Helmert, 2009), but each group is proven by induction over the ground operators.

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <unordered_map>
#include <vector>

#include "ground_task.hpp"
#include "lists.hpp"
#include "pacer.hpp"

namespace wend::problems::pddl {

class MutexGroups {
 public:
  MutexGroups(const GroundTask& task, Pacer& pacer) : task_(task), pacer_(pacer), group_of_(task.facts.size(), none) {
    index_predicates();
    for (const auto& [symbol, predicate] : predicates_) propose_alone(symbol, task.facts[predicate.facts[0]].atom);
    // There can be exponentially many candidates, and a missed group costs only bits.
    const std::size_t most_work = 200'000 + 64 * (task.operators.size() + task.facts.size());
    for (; !waiting_.empty() && work_ < most_work; waiting_.pop_front()) test(*waiting_.front());
  }

  std::vector<std::vector<Id>> groups;  ///< Each has two facts or more.

 private:
  /// For each predicate, the places in its atoms of the objects that the facts of a group share.
  using Pattern = std::map<Id, std::vector<std::size_t>>;

  struct Predicate {
    std::vector<Id> facts, adders;
  };
  struct Add {
    Id group, fact;
    const GroundEffect* effect;
  };

  void index_predicates() {
    for (Id fact = 0; fact < task_.facts.size(); ++fact)
      if (!task_.facts[fact].is_derived) predicates_[symbol_of(fact)].facts.push_back(fact);
    for (Id op = 0; op < task_.operators.size(); ++op) {
      for (const GroundEffect& effect : task_.operators[op].effects) {
        for (const Literal change : effect.changes) {
          std::vector<Id>& adders = predicates_[symbol_of(fact_of(change))].adders;
          if (!is_negated(change) && (adders.empty() || adders.back() != op)) adders.push_back(op);
        }
      }
    }
  }

  Id symbol_of(Id fact) const { return task_.facts[fact].atom[0]; }

  /// The facts of a group differ in one object, or in none.
  void propose_alone(Id symbol, const Tuple& example) {
    for (std::size_t counted = 0; counted < example.size(); ++counted) {
      std::vector<std::size_t> places;
      for (std::size_t place = 1; place < example.size(); ++place)
        if (place != counted) places.push_back(place);
      propose({{symbol, places}});
    }
  }

  void propose(const Pattern& pattern) {
    work_ += pattern.size();
    const auto [known, is_new] = proposed_.insert(pattern);
    if (is_new) waiting_.push_back(&*known);
  }

  Tuple key_of(Id fact, const Pattern& pattern) const {
    Tuple key;
    for (const std::size_t place : pattern.at(symbol_of(fact))) key.push_back(task_.facts[fact].atom[place]);
    return key;
  }

  void test(const Pattern& pattern) {
    std::vector<std::vector<Id>> members;
    std::unordered_map<Tuple, Id> numbers;
    for (const auto& part : pattern) {
      for (const Id fact : predicates_[part.first].facts) {
        group_of_[fact] = numbers.try_emplace(key_of(fact, pattern), static_cast<Id>(members.size())).first->second;
        members.resize(numbers.size());
        members[group_of_[fact]].push_back(fact);
        ++work_;
      }
    }
    is_refuted_.clear();
    for (const std::vector<Id>& facts : members)
      is_refuted_.push_back(std::ranges::count_if(facts, [&](Id fact) { return task_.facts[fact].is_initial; }) > 1);
    unrefuted_ = static_cast<std::size_t>(std::ranges::count(is_refuted_, false));
    is_refined_ = false;
    for (const auto& part : pattern)
      for (const Id op : predicates_[part.first].adders)
        if (unrefuted_ != 0) test(task_.operators[op], pattern);
    for (std::size_t group = 0; group < members.size(); ++group) {
      for (const Id fact : members[group]) group_of_[fact] = none;
      if (!is_refuted_[group] && members[group].size() > 1) groups.push_back(std::move(members[group]));
    }
  }

  void test(const Operator& op, const Pattern& pattern) {
    pacer_.step(op.effects.size());
    work_ += op.effects.size();
    adds_.clear();
    for (const GroundEffect& effect : op.effects) {
      for (const Literal change : effect.changes) {
        const Add add{group_of_[fact_of(change)], fact_of(change), &effect};
        if (is_negated(change) || add.group == none || is_refuted_[add.group]) continue;
        if (!exclude_each_other(add.group, op, effect, effect)) adds_.push_back(add);
      }
    }
    for (const Add& add : adds_) {
      if (is_refuted_[add.group]) continue;
      const auto adds_another = [&](const Add& other) {
        return other.group == add.group && other.fact != add.fact &&
               !exclude_each_other(add.group, op, *add.effect, *other.effect);
      };
      const bool adds_two = std::ranges::any_of(adds_, adds_another);
      if (!adds_two && is_balanced(add, op)) continue;
      is_refuted_[add.group] = true;
      --unrefuted_;
      if (!adds_two && !std::exchange(is_refined_, true)) refine(pattern, add, op);
    }
  }

  /// Whether the two effects never take place together, given that at most one fact of the group is true.
  bool exclude_each_other(Id group, const Operator& op, const GroundEffect& a, const GroundEffect& b) const {
    Literal required = none;
    for (const Literals* const condition : {&op.precondition, &a.condition, &b.condition}) {
      for (const Literal literal : *condition) {
        if (is_negated(literal) || group_of_[fact_of(literal)] != group) continue;
        if (required != none && required != literal) return true;
        required = literal;
      }
    }
    return std::ranges::any_of(a.condition, [&](Literal literal) { return has(b.condition, negation_of(literal)); });
  }

  /// Calls `visit(fact)` for each that is surely true before the effect and deleted with it.
  static void for_each_consumed(const Operator& op, const GroundEffect& effect, const auto& visit) {
    for (const Literals* const condition : {&op.precondition, &effect.condition}) {
      for (const Literal literal : *condition) {
        const Literal deletion = negation_of(literal);
        if (!is_negated(literal) && (has(effect.changes, deletion) || has(op.effects[0].changes, deletion)))
          visit(fact_of(literal));
      }
    }
  }

  bool is_balanced(const Add& add, const Operator& op) const {
    bool is_so = has(op.precondition, literal_of(add.fact)) || has(add.effect->condition, literal_of(add.fact));
    for_each_consumed(op, *add.effect, [&](Id fact) { is_so = is_so || group_of_[fact] == add.group; });
    return is_so;
  }

  /// Proposes each further predicate that would balance the add.
  void refine(const Pattern& pattern, const Add& add, const Operator& op) {
    const Tuple key = key_of(add.fact, pattern);
    for_each_consumed(op, *add.effect, [&](Id fact) {
      const Tuple& atom = task_.facts[fact].atom;
      if (pattern.contains(atom[0]) || atom.size() > key.size() + 2) return;
      Pattern wider = pattern;
      std::vector<std::size_t>& places = wider[atom[0]];
      for (const Id object : key) {
        std::size_t place = 1;
        while (place < atom.size() && (atom[place] != object || std::ranges::count(places, place) != 0)) ++place;
        if (place == atom.size()) return;
        places.push_back(place);
      }
      propose(wider);
    });
  }

  const GroundTask& task_;
  Pacer& pacer_;
  std::map<Id, Predicate> predicates_;
  std::set<Pattern> proposed_;
  std::deque<const Pattern*> waiting_;
  std::size_t work_ = 0;

  // Of the pattern that is being tested.
  std::vector<Id> group_of_;
  std::vector<bool> is_refuted_;
  std::size_t unrefuted_ = 0;
  bool is_refined_ = false;
  std::vector<Add> adds_;
};

/// Drops the operators that need two facts of one group.
inline void drop_inconsistent(GroundTask& task, const std::vector<std::vector<Id>>& groups) {
  Lists<> members;
  for (const std::vector<Id>& group : groups) {
    for (const Id fact : group) members.add(fact);
    members.close();
  }
  const Lists<> groups_of = members.inverse(task.facts.size());
  std::vector<std::size_t> needed_by(groups.size());
  std::size_t turn = 0;
  std::erase_if(task.operators, [&](const Operator& op) {
    ++turn;
    const auto is_needed_again = [&](Id group) { return std::exchange(needed_by[group], turn) == turn; };
    return std::ranges::any_of(op.precondition, [&](Literal literal) {
      return !is_negated(literal) && std::ranges::any_of(groups_of[fact_of(literal)], is_needed_again);
    });
  });
}

}  // namespace wend::problems::pddl
