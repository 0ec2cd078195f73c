#pragma once

// Where each fact lies in a state. A group of facts that exclude each other is one small number, in a few bits of an
// array of words. Derived facts are not stored: they get a bit each in further words, when they are worked out.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <queue>
#include <span>
#include <vector>

#include "ground_task.hpp"

namespace wend::problems::pddl {

using Word = std::uint64_t;

/// Some bits of one word, and a value for them.
struct Bits {
  Word mask = 0, value = 0;
  Id word = 0;
  bool is_negated = false;  ///< As a test, it wants any other value.

  bool holds(const Word* words) const { return ((words[word] & mask) == value) != is_negated; }
  void set(Word* words) const { words[word] = (words[word] & ~mask) | value; }
};

inline bool all_hold(std::span<const Bits> tests, const Word* words) {
  bool hold = true;
  for (const Bits& test : tests) hold &= test.holds(words);
  return hold;
}

/// A finite-domain variable.
struct StateVariable {
  std::vector<Id> facts;  ///< For each value. The first is `none` if all the facts may be false.
  Id word = 0, shift = 0;

  Id width() const { return static_cast<Id>(std::bit_width(facts.size() - 1)); }
  Word mask() const { return (Word{1} << width()) - 1; }
  Bits with(Word value) const { return {mask() << shift, value << shift, word}; }
  Id value_in(const Word* words) const { return static_cast<Id>(words[word] >> shift & mask()); }
};

class Layout {
 public:
  struct Place {
    Id variable = none, value = 0;
  };

  Layout(const GroundTask& task, const std::vector<std::vector<Id>>& groups) : places(task.facts.size()) {
    cover(task, groups);
    add_empty_values(task);
    pack();
    bits_.resize(task.facts.size());
    for (const StateVariable& variable : variables) {
      for (Id value = 0; value < variable.facts.size(); ++value) {
        if (variable.facts[value] == none) continue;
        places[variable.facts[value]].value = value;
        bits_[variable.facts[value]] = variable.with(value);
      }
    }
    std::size_t next = 64 * stored_words;
    for (Id fact = 0; fact < task.facts.size(); ++fact) {
      if (!task.facts[fact].is_derived) continue;
      const Word bit = Word{1} << next % 64;
      bits_[fact] = {bit, bit, static_cast<Id>(next++ / 64)};
    }
    all_words = (next + 63) / 64;
  }

  Bits test_of(Literal literal) const {
    Bits bits = bits_[fact_of(literal)];
    if (!is_negated(literal)) return bits;
    if (std::has_single_bit(bits.mask))
      bits.value ^= bits.mask;
    else
      bits.is_negated = true;
    return bits;
  }

  /// As few tests as hold exactly when the condition does.
  std::vector<Bits> tests_of(const Literals& condition) const {
    std::vector<Bits> tests;
    for (const Literal literal : condition) {
      const Bits next = test_of(literal);
      const auto joinable = std::ranges::find_if(tests, [&](const Bits& test) {
        return test.word == next.word && !test.is_negated && !next.is_negated && (test.mask & next.mask) == 0;
      });
      if (joinable == tests.end())
        tests.push_back(next);
      else
        *joinable = {joinable->mask | next.mask, joinable->value | next.value, next.word};
    }
    return tests;
  }

  std::vector<StateVariable> variables;
  std::vector<Place> places;  ///< Of each fact. A derived one has no variable.
  std::size_t stored_words = 1, all_words = 1;

 private:
  /// Takes the group with the most facts that no variable has yet, again and again.
  void cover(const GroundTask& task, std::vector<std::vector<Id>> groups) {
    std::priority_queue<std::pair<std::size_t, std::size_t>> by_size;
    for (std::size_t group = 0; group < groups.size(); ++group) by_size.emplace(groups[group].size(), group);
    const auto is_covered = [&](Id fact) { return places[fact].variable != none; };
    while (!by_size.empty()) {
      const auto [size, group] = by_size.top();
      by_size.pop();
      std::erase_if(groups[group], is_covered);
      if (groups[group].size() == size)
        add_variable(std::move(groups[group]));
      else if (groups[group].size() > 1)
        by_size.emplace(groups[group].size(), group);
    }
    for (Id fact = 0; fact < task.facts.size(); ++fact)
      if (!is_covered(fact) && !task.facts[fact].is_derived) add_variable({fact});
  }

  void add_variable(std::vector<Id> facts) {
    for (const Id fact : facts) places[fact].variable = static_cast<Id>(variables.size());
    variables.push_back({std::move(facts)});
  }

  void add_empty_values(const GroundTask& task) {
    std::vector<bool> is_never_empty(variables.size());
    for (Id fact = 0; fact < task.facts.size(); ++fact) {
      const Id variable = places[fact].variable;
      if (task.facts[fact].is_initial) is_never_empty[variable] = variables[variable].facts.size() > 1;
    }
    for (const Operator& op : task.operators) {
      for (const GroundEffect& effect : op.effects) {
        for (const Literal change : effect.changes) {
          const Id variable = places[fact_of(change)].variable;
          const auto fills = [&](Literal add) { return !is_negated(add) && places[fact_of(add)].variable == variable; };
          if (is_negated(change) && is_never_empty[variable])
            is_never_empty[variable] =
                std::ranges::any_of(effect.changes, fills) || std::ranges::any_of(op.effects[0].changes, fills);
        }
      }
    }
    for (std::size_t i = 0; i < variables.size(); ++i)
      if (!is_never_empty[i]) variables[i].facts.insert(variables[i].facts.begin(), none);
  }

  /// Each goes into the first word that has room. The widest came first, so the narrow ones fill the gaps.
  void pack() {
    std::vector<Id> used(1);
    std::size_t first_with_room = 0;
    for (StateVariable& variable : variables) {
      while (first_with_room < used.size() && used[first_with_room] == 64) ++first_with_room;
      std::size_t word = first_with_room;
      while (word < used.size() && used[word] + variable.width() > 64) ++word;
      if (word == used.size()) used.push_back(0);
      variable.word = static_cast<Id>(word);
      variable.shift = used[word];
      used[word] += variable.width();
    }
    stored_words = used.size();
  }

  std::vector<Bits> bits_;  // Of each fact.
};

}  // namespace wend::problems::pddl
