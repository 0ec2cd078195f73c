#pragma once

// A task from the definitions of its domain and its problem. What they require is seen from what they use.

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "formula_text.hpp"

namespace wend::plugins::pddl {

/// "domain" or "problem", for a list that begins as `(define (domain NAME)` does.
inline std::string_view kind_of_definition(const Expression& list) {
  const bool has_title = list.head() == "define" && list.items.size() > 1 && list.items[1].items.size() == 2;
  const std::string_view kind = has_title ? list.items[1].head() : "";
  if (kind != "domain" && kind != "problem")
    fail(list, "expected '(define (domain NAME)' or '(define (problem NAME)', but found " + list.quoted());
  return kind;
}

inline const Expression& name_of_definition(const Expression& list) { return list.items[1].items[1]; }

/// The name in its section `:domain`.
inline const Expression& domain_named_by(const Expression& problem) {
  const auto section = std::ranges::find(problem.items, ":domain", &Expression::head);
  if (section == problem.items.end()) fail(problem, "the problem has no (:domain NAME)");
  require_parts(*section, 1, "the name of the domain");
  name_in(section->items[1], "a domain");
  return section->items[1];
}

class TaskText {
 public:
  TaskText(Reader& in, const Expression& domain, const Expression& problem) : in_(in), names_(task) {
    require_known(domain,
                  {":requirements", ":types", ":constants", ":predicates", ":functions", ":derived", ":action"});
    require_known(problem, {":domain", ":requirements", ":objects", ":init", ":goal", ":metric", ":length"});
    for (const Expression* section : sections(domain, ":types")) names_.add_types(*section);
    for (const Expression* section : sections(domain, ":constants")) names_.add_objects(*section);
    names_.end_constants();
    for (const Expression* section : sections(problem, ":objects")) names_.add_objects(*section);
    names_.fill_types(in);
    for (const Expression* section : sections(domain, ":predicates")) names_.add_predicates(*section);
    for (const Expression* section : sections(domain, ":functions")) names_.add_functions(*section);
    add_rules(sections(domain, ":derived"));
    for (const Expression* section : sections(domain, ":action")) add_action(*section);
    for (const Expression* section : sections(problem, ":init")) add_initial_state(*section);
    add_goal(problem);
    wants_costs(problem) ? drop_idle_decimals() : use_unit_costs();
  }

  Task task;

 private:
  using Sections = std::vector<const Expression*>;

  static void require_known(const Expression& definition, std::initializer_list<std::string_view> known) {
    for (const Expression& section : after(definition, 2)) {
      const std::string_view head = require_list(section, "a section").head();
      if (head == ":durative-action") fail(section, "durative actions are not supported");
      if (head == ":process" || head == ":event") fail(section, "processes and events are not supported");
      if (head == ":constraints") fail(section, "constraints are not supported");
      if (std::ranges::count(known, head) == 0)
        fail(section, "a " + definition.items[1].items[0].word + " has no section " + section.quoted());
    }
  }

  static Sections sections(const Expression& definition, std::string_view head) {
    Sections found;
    for (const Expression& section : after(definition, 2))
      if (section.head() == head) found.push_back(&section);
    return found;
  }

  void add_rules(const Sections& all) {
    for (const Expression* const section : all) {
      require_parts(*section, 2, "a predicate with its variables, and one condition");
      const Expression& head = require_list(section->items[1], "a predicate");
      FormulaText text(task, names_);
      Rule rule{text.declare(after(head, 1))};
      rule.head.symbol = names_.symbol_of(head, false, rule.parameters.size());
      if (rule.head.symbol == equality) fail(head, "'=' cannot be derived");
      for (const Variable parameter : rule.parameters) rule.head.terms.push_back({true, parameter.index});
      rule.body = text.condition(section->items[2]);
      rule.variable_count = text.variable_count;
      task.symbols[rule.head.symbol].kind = Symbol::derived;
      task.rules.push_back(std::move(rule));
    }
    stratify(all);
  }

  void stratify(const Sections& all) {
    for (bool has_risen = true; std::exchange(has_risen, false); in_.poll()) {
      for (std::size_t i = 0; i < task.rules.size(); ++i) {
        Symbol& head = task.symbols[task.rules[i].head.symbol];
        const Id least = least_stratum(task.rules[i].body);
        if (least > task.rules.size())
          fail(*all[i], "'" + head.name + "' depends on a derived predicate that is derived from its own negation");
        has_risen |= least > head.stratum;
        head.stratum = std::max(head.stratum, least);
      }
    }
  }

  Id least_stratum(const Formula& formula) const {
    const Symbol& symbol = task.symbols[formula.atom.symbol];
    Id least = symbol.kind == Symbol::derived ? symbol.stratum + (formula.is_negated ? 1 : 0) : 0;
    for (const Formula& part : formula.parts) least = std::max(least, least_stratum(part));
    return least;
  }

  void add_action(const Expression& section) {
    in_.poll();
    if (section.items.size() < 2) fail(section, "the action has no name");
    Action action{name_in(section.items[1], "an action")};
    if (!action_names_.insert(action.name).second)
      fail(section.items[1], "there are two actions " + section.items[1].quoted());
    std::map<std::string, const Expression*> parts;
    for (std::size_t i = 2; i < section.items.size(); i += 2) {
      const Expression& key = section.items[i];
      if (key.word != ":parameters" && key.word != ":precondition" && key.word != ":effect")
        fail(key, "expected :parameters, :precondition or :effect, but found " + key.quoted());
      if (i + 1 == section.items.size()) fail(key, "nothing follows " + key.quoted());
      if (!parts.emplace(key.word, &section.items[i + 1]).second)
        fail(key, "the action has " + key.quoted() + " twice");
    }
    FormulaText text(task, names_);
    action.effects.resize(1);
    if (const Expression* const list = parts[":parameters"])
      action.parameters = text.declare(require_list(*list, "variables").items);
    if (const Expression* const condition = parts[":precondition"]) action.precondition = text.condition(*condition);
    if (const Expression* const effect = parts[":effect"]) text.add_effect(*effect, action.effects, 0);
    action.variable_count = text.variable_count;
    task.actions.push_back(std::move(action));
  }

  void add_initial_state(const Expression& section) {
    std::vector<std::pair<Tuple, const Expression*>> denied;
    for (const Expression& item : after(section, 1)) {
      in_.poll();
      if (item.head() == "=" && item.items.size() == 3 && item.items[1].is_list())
        add_value(item.items[1], item.items[2]);
      else if (item.head() == "not" && item.items.size() == 2)
        denied.emplace_back(initial_atom(item.items[1]), &item);
      else
        task.initial_atoms.push_back(initial_atom(item));
    }
    if (denied.empty()) return;
    const std::set<Tuple> stated(task.initial_atoms.begin(), task.initial_atoms.end());
    for (const auto& [atom, item] : denied)
      if (stated.contains(atom)) fail(*item, task.text(atom) + " is said to be both true and false");
  }

  Tuple initial_atom(const Expression& given) {
    const FormulaText text(task, names_);
    text.refuse_unsupported(require_list(given, "an atom"));
    Tuple atom;
    text.atom(given, false).ground({}, atom);
    if (atom[0] == equality || task.symbols[atom[0]].kind == Symbol::derived)
      fail(given, ":init cannot set " + given.items[0].quoted() + ", which follows from the state");
    return atom;
  }

  void add_value(const Expression& function, const Expression& number) {
    const Cost value = cost_in(number);
    if (is_total_cost(function)) return value == 0 ? void() : fail(number, "(total-cost) must begin at 0");
    Tuple key;
    FormulaText(task, names_).atom(function, true).ground({}, key);
    if (task.values.emplace(key, value).first->second != value) fail(number, task.text(key) + " is given two values");
  }

  void add_goal(const Expression& problem) {
    const Sections goals = sections(problem, ":goal");
    if (goals.size() != 1) fail(goals.empty() ? problem : *goals[1], "a problem has one :goal");
    require_parts(*goals[0], 1, "one condition; join several with 'and'");
    FormulaText text(task, names_);
    task.goal = text.condition(goals[0]->items[1]);
    task.goal_variable_count = text.variable_count;
  }

  static bool wants_costs(const Expression& problem) {
    const Sections metrics = sections(problem, ":metric");
    if (metrics.empty()) return false;
    if (metrics.size() > 1) fail(*metrics[1], "a problem has one :metric");
    const std::vector<Expression>& items = metrics[0]->items;
    const bool minimizes = items.size() == 3 && items[1].word == "minimize";
    if (minimizes && (items[2].head() == "total-time" || items[2].word == "total-time")) return false;
    if (minimizes && is_total_cost(items[2])) return true;
    fail(*metrics[0], "the only metrics that are supported are 'minimize (total-cost)' and 'minimize (total-time)'");
  }

  void use_unit_costs() {
    bool has_costs = false;
    for (Action& action : task.actions) {
      for (Effect& effect : action.effects) {
        has_costs |= std::exchange(effect.cost, 0) != 0 || !effect.cost_functions.empty();
        effect.cost_functions.clear();
      }
      action.effects[0].cost = 1;
    }
    if (has_costs) in_.note("the problem has no (:metric minimize (total-cost)), so each action costs 1");
  }

  void drop_idle_decimals() {
    std::vector<Cost*> costs;
    for (auto& entry : task.values) costs.push_back(&entry.second);
    for (Action& action : task.actions)
      for (Effect& effect : action.effects) costs.push_back(&effect.cost);
    const auto ends_in_zero = [](const Cost* cost) { return *cost % 10 == 0; };
    for (task.decimals = most_decimals; task.decimals > 0 && std::ranges::all_of(costs, ends_in_zero); --task.decimals)
      for (Cost* const cost : costs) *cost /= 10;
  }

  Reader& in_;
  Declarations names_;
  std::set<std::string> action_names_;
};

}  // namespace wend::plugins::pddl
