#pragma once

// A planning task as its PDDL says it, with every name resolved to a number.

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <wend/problem.hpp>

namespace wend::problems::pddl {

using Id = std::uint32_t;
inline constexpr Id none = ~Id{0};

/// In units of the task's last decimal place.
using Cost = std::int64_t;

/// Numbers in a row. As a string it has a hash and views. A ground atom is its symbol and then its objects.
using Tuple = std::u32string;
using TupleView = std::u32string_view;

/// The object for each variable of one action, rule or goal, or `none`.
using Binding = std::vector<Id>;

struct Term {
  bool is_variable;
  Id index;

  Id object(const Binding& binding) const { return is_variable ? binding[index] : index; }
};

struct Atom {
  Id symbol = 0;
  std::vector<Term> terms{};

  void ground(const Binding& binding, Tuple& tuple) const {
    tuple.assign(1, symbol);
    for (const Term term : terms) tuple.push_back(term.object(binding));
  }
};

struct Variable {
  Id index;  ///< In a `Binding`.
  Id type;
};

/// In negation normal form. A quantifier has one part.
struct Formula {
  enum Kind : std::uint8_t { conjunction, disjunction, forall, exists, literal } kind = conjunction;
  std::vector<Formula> parts{};
  std::vector<Variable> variables{};
  Atom atom{};
  bool is_negated = false;
};

/// What an action does, for each binding of the variables under which the condition holds.
struct Effect {
  std::vector<Variable> variables{};
  Formula condition{};
  std::vector<Atom> adds{}, deletes{};
  Cost cost = 0;
  std::vector<Atom> cost_functions{};  ///< Their values add to the cost.
};

struct Action {
  std::string name;
  std::vector<Variable> parameters{};  ///< The first of its variables.
  Formula precondition{};
  std::vector<Effect> effects{};
  std::size_t variable_count = 0;
};

/// One way to derive a predicate.
struct Rule {
  std::vector<Variable> parameters{};
  Atom head{};
  Formula body{};
  std::size_t variable_count = 0;
};

struct Type {
  std::string name;
  std::vector<Id> objects{};
  std::vector<bool> has{};  ///< For each object of the task.
};

/// A predicate or a function.
struct Symbol {
  enum Kind : std::uint8_t { fixed, fluent, derived, function };

  std::string name;
  std::size_t arity = 0;
  Kind kind = fixed;
  Id stratum = 0;  ///< A derived predicate's rules negate only those of lower strata.
};

/// The symbol of `=`.
inline constexpr Id equality = 0;

struct Task {
  std::vector<std::string> objects{};
  std::vector<Type> types{};
  std::vector<Symbol> symbols{{"=", 2}};
  std::vector<Action> actions{};
  std::vector<Rule> rules{};
  std::vector<Tuple> initial_atoms{};
  std::unordered_map<Tuple, Cost> values{};  ///< Of the functions.
  Formula goal{};
  std::size_t goal_variable_count = 0;
  int decimals = 0;

  /// "(name a b)", for the objects that follow the first number of the tuple.
  std::string text(const std::string& name, const Tuple& tuple) const {
    std::string all = '(' + name;
    for (std::size_t i = 1; i < tuple.size(); ++i) all.append(" ").append(objects[tuple[i]]);
    return all + ')';
  }
  std::string text(const Tuple& atom) const { return text(symbols[atom[0]].name, atom); }
};

inline Cost add_costs(Cost a, Cost b) {
  Cost sum = 0;
  if (__builtin_add_overflow(a, b, &sum)) throw Error("the costs add up to more than 63 bits hold");
  return sum;
}

}  // namespace wend::problems::pddl
