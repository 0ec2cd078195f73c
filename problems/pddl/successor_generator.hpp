#pragma once

// Finds the operators that apply in a state, by a decision tree over its variables (Helmert, 2006). The tree is laid
// out as a program of jumps, so it needs no stack, and its leaves test whole preconditions.

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "layout.hpp"
#include "lists.hpp"
#include "pacer.hpp"

namespace wend::problems::pddl {

class SuccessorGenerator {
 public:
  SuccessorGenerator(const GroundTask& task, const Layout& layout, Pacer& pacer) {
    const std::vector<Id> ranks = ranks_of_variables(task, layout);
    Lists<Need> needs;
    for (const Operator& op : task.operators) {
      std::vector<Need> own;
      for (const Literal literal : op.precondition) {
        const Layout::Place place = layout.places[fact_of(literal)];
        if (place.variable == none) continue;
        if (!is_negated(literal))
          own.push_back({ranks[place.variable], place.variable, place.value});
        else if (layout.variables[place.variable].facts.size() == 2)
          own.push_back({ranks[place.variable], place.variable, 1 - place.value});
      }
      std::ranges::sort(own);
      own.resize(std::min(own.size(), most_depth));
      for (const Need need : own) needs.add(need);
      needs.close();
    }
    std::vector<Id> ops(task.operators.size());
    std::iota(ops.begin(), ops.end(), Id{0});
    std::ranges::stable_sort(ops, [&](Id a, Id b) { return std::ranges::lexicographical_compare(needs[a], needs[b]); });
    root_ = add_tree({task, layout, needs, pacer}, ops, 0, none);
  }

  /// Calls `offer(op, applies)` for at least those that do.
  void for_each_offer(const Word* words, auto&& offer) const {
    for (Id at = root_; at != none;) {
      const Node& node = nodes_[at];
      for (Id i = node.first; i < node.last; ++i) {
        const Candidate& candidate = candidates_[i];
        const bool may_apply = candidate.test.holds(words);
        offer(candidate.op,
              candidate.further == none ? may_apply : may_apply && all_hold(tests_[candidate.further], words));
      }
      at = jumps_[node.jumps + (words[node.word] >> node.shift & node.mask)];
    }
  }

 private:
  /// So many are quicker to test than to tell apart.
  static constexpr std::size_t most_in_leaf = 3;
  static constexpr std::size_t most_depth = 32;

  struct Need {
    Id rank, variable, value;

    auto operator<=>(const Need&) const = default;
  };
  struct Sources {
    const GroundTask& task;
    const Layout& layout;
    const Lists<Need>& needs;
    Pacer& pacer;
  };
  struct Candidate {
    Bits test;
    Id op, further;
  };
  /// It offers some candidates, and then jumps by the value of a variable.
  struct Node {
    Id first, last, jumps;
    Id word = 0, shift = 0, mask = 0;
  };

  /// Those that rule out the most operators come first.
  static std::vector<Id> ranks_of_variables(const GroundTask& task, const Layout& layout) {
    std::vector<double> power(layout.variables.size());
    for (const Operator& op : task.operators)
      for (const Literal literal : op.precondition)
        if (const Id variable = layout.places[fact_of(literal)].variable; variable != none)
          power[variable] += layout.variables[variable].width();
    std::vector<Id> order(power.size()), ranks(power.size());
    std::iota(order.begin(), order.end(), Id{0});
    std::ranges::stable_sort(order, [&](Id a, Id b) { return power[a] > power[b]; });
    for (Id rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
    return ranks;
  }

  /// For operators that are sorted and share their first `depth` needs. Returns its entry, and ends at `next`.
  Id add_tree(const Sources& from, std::span<const Id> ops, std::size_t depth, Id next) {
    from.pacer.step(ops.size());
    const auto variable_of = [&](Id op) {
      return from.needs[op].size() > depth ? from.needs[op][depth].variable : none;
    };
    std::vector<Id> untold;
    while (!ops.empty()) {
      const Id variable = variable_of(ops.back());
      const std::span<const Id> alike = take_last(ops, variable_of);
      if (variable == none || alike.size() <= most_in_leaf)
        untold.insert(untold.begin(), alike.begin(), alike.end());
      else
        next = add_switch(from, alike, depth, next);
    }
    return untold.empty() ? next : add_leaf(from, untold, next);
  }

  Id add_switch(const Sources& from, std::span<const Id> ops, std::size_t depth, Id next) {
    const StateVariable& variable = from.layout.variables[from.needs[ops[0]][depth].variable];
    const auto value_of = [&](Id op) { return from.needs[op][depth].value; };
    const auto jumps = static_cast<Id>(jumps_.size());
    jumps_.resize(jumps_.size() + variable.facts.size(), next);
    while (!ops.empty()) {
      const Id value = value_of(ops.back());
      const Id entry = add_tree(from, take_last(ops, value_of), depth + 1, next);
      jumps_[jumps + value] = entry;
    }
    nodes_.push_back({0, 0, jumps, variable.word, variable.shift, static_cast<Id>(variable.mask())});
    return static_cast<Id>(nodes_.size() - 1);
  }

  Id add_leaf(const Sources& from, std::span<const Id> ops, Id next) {
    Node leaf{0, 0, static_cast<Id>(jumps_.size())};
    // It makes the jump of the next node itself, if that offers nothing.
    if (next != none && nodes_[next].first == nodes_[next].last)
      leaf = nodes_[next];
    else
      jumps_.push_back(next);
    leaf.first = static_cast<Id>(candidates_.size());
    for (const Id op : ops) {
      const std::vector<Bits> tests = from.layout.tests_of(from.task.operators[op].precondition);
      for (std::size_t i = 1; i < tests.size(); ++i) tests_.add(tests[i]);
      candidates_.push_back({tests.empty() ? Bits() : tests[0], op, tests.size() > 1 ? tests_.close() : none});
    }
    leaf.last = static_cast<Id>(candidates_.size());
    nodes_.push_back(leaf);
    return static_cast<Id>(nodes_.size() - 1);
  }

  /// Takes off the end of `ops` those that have the key of the last.
  static std::span<const Id> take_last(std::span<const Id>& ops, const auto& key_of) {
    std::size_t first = ops.size() - 1;
    while (first > 0 && key_of(ops[first - 1]) == key_of(ops.back())) --first;
    return std::exchange(ops, ops.first(first)).subspan(first);
  }

  std::vector<Node> nodes_;
  std::vector<Id> jumps_;
  std::vector<Candidate> candidates_;
  Lists<Bits> tests_;
  Id root_ = none;
};

}  // namespace wend::problems::pddl
