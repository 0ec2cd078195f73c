#pragma once

// Works out the derived facts of a state, a stratum at a time.

#include <vector>

#include "layout.hpp"
#include "relaxation.hpp"

namespace wend::problems::pddl {

/// Room to work in. It is out of line so that its address is looked up once, and not at each use.
template <class Room>
[[gnu::noinline]] Room& of_this_thread() {
  thread_local Room room;
  return room;
}

/// A proposition of some relaxation, and the test of whether it holds.
struct Seed {
  Bits test;
  Id proposition;
};

/// Those of its propositions whose fact is `wanted`.
std::vector<Seed> seeds_of(const Relaxation& relaxation, const Layout& layout, const auto& wanted) {
  std::vector<Seed> seeds;
  for (Id proposition = Relaxation::goal + 1; proposition < relaxation.size(); ++proposition) {
    const Literal literal = relaxation.literals[proposition];
    if (wanted(literal)) seeds.push_back({layout.test_of(literal), proposition});
  }
  return seeds;
}

inline void reach_those_that_hold(const std::vector<Seed>& seeds, const Word* words, Exploration& exploration) {
  for (const Seed& seed : seeds)
    if (seed.test.holds(words)) exploration.reach(seed.proposition, 0);
}

class Derivation {
 public:
  Derivation(const GroundTask& task, const Layout& layout)
      : axioms_(Relaxation::of_axioms(task)), stored_words_(layout.stored_words), all_words_(layout.all_words) {
    for (const Axiom& axiom : task.axioms) heads_.push_back(layout.test_of(literal_of(axiom.head)));
    // A derived fact is known to be false only once its stratum is done.
    const auto round_of = [&](Literal literal) {
      const Fact& fact = task.facts[fact_of(literal)];
      return !fact.is_derived ? 0 : is_negated(literal) ? fact.stratum + 1 : none;
    };
    std::vector<Id> rounds{0};
    for (const Axiom& axiom : task.axioms)
      for (const Literal literal : axiom.body)
        if (round_of(literal) != none) rounds.push_back(round_of(literal));
    make_set(rounds);
    for (const Id round : rounds)
      rounds_.push_back(seeds_of(axioms_, layout, [&](Literal literal) { return round_of(literal) == round; }));
  }

  std::size_t steps() const { return axioms_.steps() + rounds_.size() * heads_.size(); }
  bool is_needed() const { return all_words_ > stored_words_; }

  /// The state's words, followed by those of its derived facts.
  std::vector<Word> complete(const Word* state) const {
    Exploration& exploration = of_this_thread<Exploration>();
    std::vector<Word> words(all_words_);
    std::copy_n(state, stored_words_, words.begin());
    exploration.begin(axioms_);
    for (const std::vector<Seed>& seeds : rounds_) {
      reach_those_that_hold(seeds, words.data(), exploration);
      exploration.run<Exploration::by_maximum>(axioms_);
      for (Id axiom = 0; axiom < heads_.size(); ++axiom)
        if (exploration.has_fired(axiom)) heads_[axiom].set(words.data());
    }
    return words;
  }

 private:
  Relaxation axioms_;
  std::size_t stored_words_, all_words_;
  std::vector<Bits> heads_;
  std::vector<std::vector<Seed>> rounds_;
};

}  // namespace wend::problems::pddl
