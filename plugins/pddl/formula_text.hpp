#pragma once

// The conditions and effects of one action, rule or goal.

#include <string>
#include <vector>

#include "declarations.hpp"

namespace wend::plugins::pddl {

/// Costs are read in millionths.
inline constexpr int most_decimals = 6;

inline Cost cost_in(const Expression& number) {
  constexpr std::size_t most_whole_digits = 12;
  const std::size_t point = std::min(number.word.find('.'), number.word.size());
  std::string whole = number.word.substr(0, point),
              fraction = number.word.substr(std::min(point + 1, number.word.size()));
  if (number.word.starts_with('-')) fail(number, "a cost may not be negative");
  if (!is_digits(whole + fraction)) fail(number, "expected a number, but found " + number.quoted());
  whole.erase(0, whole.find_first_not_of('0'));
  fraction.erase(fraction.find_last_not_of('0') + 1);
  if (whole.size() > most_whole_digits || fraction.size() > most_decimals)
    fail(number, "a cost may have 12 digits before the point and 6 after it");
  fraction.resize(most_decimals, '0');
  return std::stoll(whole + fraction);
}

inline bool is_total_cost(const Expression& given) {
  return given.word == "total-cost" || (given.head() == "total-cost" && given.items.size() == 1);
}

inline void require_parts(const Expression& list, std::size_t count, const std::string& what) {
  if (list.items.size() != count + 1) fail(list, list.items[0].quoted() + " takes " + what);
}

class FormulaText {
 public:
  FormulaText(Task& task, Declarations& names) : task_(task), names_(names) {}

  std::size_t variable_count = 0;

  /// They are in scope until the quantifier that declares them ends.
  std::vector<Variable> declare(std::span<const Expression> list) {
    constexpr std::size_t most_in_scope = 256;
    std::vector<Variable> variables;
    const auto outer = static_cast<std::ptrdiff_t>(scope_.size());
    for (const Typed& typed : typed_list(list)) {
      const Expression& name = *typed.name;
      if (!name.word.starts_with('?')) fail(name, "expected a variable such as ?x, but found " + name.quoted());
      if (std::ranges::count(scope_.begin() + outer, scope_.end(), name.word, &Named::name) != 0)
        fail(name, "the variable " + name.quoted() + " is declared twice");
      if (scope_.size() == most_in_scope) fail(name, "at most 256 variables may be in scope");
      variables.push_back({static_cast<Id>(variable_count++), names_.type_of(typed.type)});
      scope_.push_back({name.word, variables.back()});
    }
    return variables;
  }

  Formula condition(const Expression& given, bool is_negated = false) {
    if (require_list(given, "a condition").items.empty())
      return {is_negated ? Formula::disjunction : Formula::conjunction};
    const std::string_view head = given.head();
    if (head == "not") {
      require_parts(given, 1, "one condition");
      return condition(given.items[1], !is_negated);
    }
    if (head == "and" || head == "or" || head == "imply") return junction(given, is_negated);
    if (head == "forall" || head == "exists") return quantified(given, is_negated);
    refuse_unsupported(given);
    return {.kind = Formula::literal, .atom = atom(given, false), .is_negated = is_negated};
  }

  /// Adds to `effects[into]`, and adds an effect for each `forall` and `when`.
  void add_effect(const Expression& given, std::vector<Effect>& effects, std::size_t into) {
    if (require_list(given, "an effect").items.empty()) return;
    const std::string_view head = given.head();
    if (head == "and") {
      for (const Expression& part : after(given, 1)) add_effect(part, effects, into);
    } else if (head == "forall" || head == "when") {
      add_nested_effect(given, effects, into);
    } else if (head == "increase" && given.items.size() == 3 && is_total_cost(given.items[1])) {
      add_cost(given.items[2], effects[into]);
    } else if (head == "not") {
      require_parts(given, 1, "one atom");
      effects[into].deletes.push_back(changed_atom(given.items[1]));
    } else {
      effects[into].adds.push_back(changed_atom(given));
    }
  }

  Atom atom(const Expression& given, bool is_function) const {
    Atom made{names_.symbol_of(given, is_function, after(given, 1).size())};
    for (const Expression& argument : after(given, 1))
      made.terms.push_back(term(argument, names_.type_of_argument(made.symbol, made.terms.size())));
    return made;
  }

  /// Names the part of PDDL that this list belongs to, unless the domain has a predicate of that form.
  void refuse_unsupported(const Expression& given) const {
    const std::string_view head = given.head();
    const bool has_list = std::ranges::any_of(given.items, &Expression::is_list);
    if (!has_list && names_.is_predicate(head)) return;
    if (is_one_of(head, {"<", "<=", "=", ">=", ">", "increase", "decrease", "assign", "scale-up", "scale-down"}))
      fail(given, "numeric state is not supported; a number may only be a cost, as in (increase (total-cost) 2)");
    if (has_list && is_one_of(head, {"at", "over"}))
      fail(given, "timed literals and durative conditions are not supported");
    if (head == "preference") fail(given, "preferences are not supported");
    if (is_one_of(head, {"probabilistic", "oneof"})) fail(given, "uncertain effects are not supported");
  }

 private:
  struct Named {
    std::string name;
    Variable variable;
  };

  Formula junction(const Expression& given, bool is_negated) {
    const bool is_implication = given.head() == "imply";
    if (is_implication) require_parts(given, 2, "two conditions");
    Formula made{(given.head() == "and") != is_negated ? Formula::conjunction : Formula::disjunction};
    for (const Expression& part : after(given, 1))
      made.parts.push_back(condition(part, is_negated != (is_implication && made.parts.empty())));
    return made;
  }

  Formula quantified(const Expression& given, bool is_negated) {
    require_parts(given, 2, "a list of variables and one condition");
    const std::size_t outer = scope_.size();
    Formula made{(given.head() == "forall") != is_negated ? Formula::forall : Formula::exists};
    made.variables = declare(require_list(given.items[1], "variables").items);
    made.parts.push_back(condition(given.items[2], is_negated));
    scope_.resize(outer);
    return made;
  }

  void add_nested_effect(const Expression& given, std::vector<Effect>& effects, std::size_t into) {
    const bool is_forall = given.head() == "forall";
    require_parts(given, 2, is_forall ? "a list of variables and one effect" : "a condition and one effect");
    const std::size_t outer = scope_.size();
    Effect nested{effects[into].variables, effects[into].condition};
    if (is_forall)
      std::ranges::copy(declare(require_list(given.items[1], "variables").items), std::back_inserter(nested.variables));
    else
      nested.condition.parts.push_back(condition(given.items[1]));
    effects.push_back(std::move(nested));
    add_effect(given.items[2], effects, effects.size() - 1);
    scope_.resize(outer);
  }

  void add_cost(const Expression& amount, Effect& effect) const {
    if (is_total_cost(amount) || (amount.head().size() == 1 && amount.head().find_first_of("+-*/") == 0))
      fail(amount, "numeric expressions are not supported; a cost is a number, or a function whose values :init gives");
    if (amount.is_list())
      effect.cost_functions.push_back(atom(amount, true));
    else
      effect.cost = add_costs(effect.cost, cost_in(amount));
  }

  Atom changed_atom(const Expression& given) {
    refuse_unsupported(require_list(given, "an atom"));
    if (given.head() == "or" || given.head() == "exists" || given.head() == "imply")
      fail(given, "an effect cannot have " + given.items[0].quoted());
    Atom made = atom(given, false);
    Symbol& predicate = task_.symbols[made.symbol];
    if (made.symbol == equality || predicate.kind == Symbol::derived)
      fail(given, "an effect cannot change " + given.items[0].quoted() + ", which follows from the state");
    predicate.kind = Symbol::fluent;
    return made;
  }

  /// A variable may be of a wider type than is `wanted`, so long as some of its objects fit.
  Term term(const Expression& given, const Type& wanted) const {
    const auto fits = [&](Id object) { return wanted.has[object]; };
    if (!given.word.starts_with('?')) {
      const Id object = names_.object_of(given);
      if (!fits(object)) fail(given, given.quoted() + " is not of type " + wanted.name);
      return {false, object};
    }
    const auto found = std::ranges::find(scope_.rbegin(), scope_.rend(), given.word, &Named::name);
    if (found == scope_.rend()) fail(given, "the variable " + given.quoted() + " is not declared");
    const Type& own = task_.types[found->variable.type];
    if (!own.objects.empty() && !wanted.objects.empty() && std::ranges::none_of(own.objects, fits))
      fail(given, given.quoted() + " is of type " + own.name + ", not " + wanted.name);
    return {true, found->variable.index};
  }

  Task& task_;
  Declarations& names_;
  std::vector<Named> scope_;
};

}  // namespace wend::plugins::pddl
