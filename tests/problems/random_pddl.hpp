#pragma once

// Seeded random planning tasks, each with its PDDL and with a plain interpreter that shares no code with wend's.

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <vector>

namespace wend::test {

class RandomTask {
 public:
  /// A bit for each atom of each predicate.
  using Atoms = std::uint64_t;
  struct Successor {
    std::string action;  ///< As in a plan.
    Atoms next;
    int cost;
  };

  explicit RandomTask(unsigned seed) : random_(seed), is_plain_(seed % 3 == 0) {
    for (std::size_t predicate = first_derived; predicate < predicates.size(); ++predicate) add_rules(predicate);
    for (int left = 3 + below(3); left > 0; --left) add_action();
    choose_start();
    choose_goal();
  }

  std::string text() const {
    return "(define (domain random) (:types low high - object top - high) (:constants o0 - low)\n"
           "(:predicates (flag) (at ?x) (held ?x) (mark ?x) (on ?x ?y) (link ?x ?y) (reach ?x) (safe))\n"
           "(:functions (price ?x) (total-cost))\n" +
           body_ + ")\n(define (problem p) (:domain random) (:objects o1 - high o2 - top)\n(:init " + init_ +
           ")\n(:goal " + goal_.text + ") (:metric minimize (total-cost)))\n";
  }

  Atoms start() const { return start_; }
  bool is_goal(Atoms state) const {
    Binding none;
    return goal_.holds(with_derived(state), none);
  }

  std::vector<Successor> successors(Atoms state) const {
    const Atoms all = with_derived(state);
    std::vector<Successor> found;
    for (const Action& action : actions_) {
      for (const int first : types[action.types[0]].objects) {
        for (const int second : types[action.types[1]].objects) {
          Binding binding{first, second};
          if (!action.precondition.holds(all, binding)) continue;
          Changes changes;
          action.effect.collect(all, binding, changes);
          found.push_back({"(" + action.name + " " + object(first) + " " + object(second) + ")",
                           (state & ~changes.deletes) | changes.adds, changes.cost});
        }
      }
    }
    return found;
  }

 private:
  using Binding = std::vector<int>;
  struct Predicate {
    const char* name;
    int arity, first_bit;
  };
  struct Type {
    const char* name;
    std::vector<int> objects;
  };
  struct Atom {
    std::string text;
    std::function<Atoms(const Binding&)> bit;
  };
  struct Condition {
    std::string text;
    std::function<bool(Atoms, Binding&)> holds;
  };
  struct Changes {
    Atoms adds = 0, deletes = 0;
    int cost = 0;
  };
  struct Effect {
    std::string text;
    std::function<void(Atoms, Binding&, Changes&)> collect;
  };
  struct Action {
    std::string name;
    std::array<std::size_t, 2> types;
    Condition precondition;
    Effect effect;
  };
  struct Rule {
    Atom head;
    Condition body;
  };

  static constexpr std::array<Predicate, 8> predicates{{{"flag", 0, 0},
                                                        {"at", 1, 1},
                                                        {"held", 1, 4},
                                                        {"mark", 1, 7},
                                                        {"on", 2, 10},
                                                        {"link", 2, 19},
                                                        {"reach", 1, 28},
                                                        {"safe", 0, 31}}};
  static constexpr std::size_t at = 1, held = 2, on = 4, first_fixed = 5, first_derived = 6;
  static inline const std::array<Type, 5> types{
      {{"object", {0, 1, 2}}, {"object", {0, 1, 2}}, {"high", {1, 2}}, {"(either low top)", {0, 2}}, {"low", {0}}}};
  static constexpr std::array prices{3, 0, 1};

  static std::string object(int number) { return "o" + std::to_string(number); }
  static std::string variable(int number) { return "?v" + std::to_string(number); }
  /// A term is a variable's number, or -1 for the constant.
  static std::string text_of(int term) { return term < 0 ? object(0) : variable(term); }
  static int value_of(int term, const Binding& binding) { return term < 0 ? 0 : binding.at(std::size_t(term)); }

  int below(std::size_t count) { return static_cast<int>(random_() % count); }
  int some_term(int scope) { return scope == 0 || below(6) == 0 ? -1 : below(std::size_t(scope)); }

  static Atom atom(std::size_t index, int first, int second = -1) {
    const Predicate predicate = predicates[index];
    std::string text = std::string("(") + predicate.name;
    if (predicate.arity > 0) text += " " + text_of(first);
    if (predicate.arity > 1) text += " " + text_of(second);
    return {text + ")", [=](const Binding& binding) {
              const int offset = (predicate.arity > 0 ? value_of(first, binding) : 0) +
                                 (predicate.arity > 1 ? 3 * value_of(second, binding) : 0);
              return Atoms{1} << (predicate.first_bit + offset);
            }};
  }

  Atom some_atom(std::size_t predicate_count, int scope) {
    const auto predicate = std::size_t(below(predicate_count));
    const int first = some_term(scope);
    return atom(predicate, first, some_term(scope));
  }

  static Condition is_true(const Atom& atom) {
    return {atom.text, [=](Atoms state, Binding& binding) { return (state & atom.bit(binding)) != 0; }};
  }
  static Condition negation(const Condition& part) {
    return {"(not " + part.text + ")", [=](Atoms state, Binding& binding) { return !part.holds(state, binding); }};
  }
  static Condition junction(const std::string& word, const Condition& a, const Condition& b) {
    return {"(" + word + " " + a.text + " " + b.text + ")", [=](Atoms state, Binding& binding) {
              const bool left = a.holds(state, binding), right = b.holds(state, binding);
              return word == "and" ? left && right : word == "or" ? left || right : !left || right;
            }};
  }
  static Condition quantified(bool is_universal, int scope, const Type& type, const Condition& body) {
    return {(is_universal ? "(forall (" : "(exists (") + variable(scope) + " - " + type.name + ") " + body.text + ")",
            [=](Atoms state, Binding& binding) {
              std::size_t count = 0;
              for (const int object : type.objects) {
                binding.push_back(object);
                count += body.holds(state, binding) ? 1 : 0;
                binding.pop_back();
              }
              return is_universal ? count == type.objects.size() : count != 0;
            }};
  }

  /// Over the first so many predicates.
  Condition some_condition(std::size_t count, int scope, int depth) {
    const int kind = below(depth == 0 ? 5 : 12);
    if (kind < 3) return is_true(some_atom(count, scope));
    if (kind == 3) return negation(is_true(some_atom(count, scope)));
    if (kind == 4) {
      const int a = some_term(scope), b = some_term(scope);
      return negation({"(= " + text_of(a) + " " + text_of(b) + ")", [=](Atoms /*state*/, Binding& binding) {
                         return value_of(a, binding) == value_of(b, binding);
                       }});
    }
    if (kind >= 10) {
      const Type& type = types[below(types.size())];
      return quantified(kind == 10, scope, type, some_condition(count, scope + 1, depth - 1));
    }
    const Condition first = some_condition(count, scope, depth - 1);
    if (kind == 5) return negation(first);
    return junction(std::array{"and", "or", "or", "imply"}[kind - 6], first, some_condition(count, scope, depth - 1));
  }

  static Effect change(const Atom& atom, bool is_add) {
    return {is_add ? atom.text : "(not " + atom.text + ")", [=](Atoms /*state*/, Binding& binding, Changes& changes) {
              (is_add ? changes.adds : changes.deletes) |= atom.bit(binding);
            }};
  }
  static Effect both(const Effect& a, const Effect& b) {
    return {"(and " + a.text + " " + b.text + ")", [=](Atoms state, Binding& binding, Changes& changes) {
              a.collect(state, binding, changes);
              b.collect(state, binding, changes);
            }};
  }
  static Effect when(const Condition& condition, const Effect& effect) {
    return {"(when " + condition.text + " " + effect.text + ")", [=](Atoms state, Binding& binding, Changes& changes) {
              if (condition.holds(state, binding)) effect.collect(state, binding, changes);
            }};
  }

  Effect some_cost(int scope) {
    const int term = some_term(scope), amount = below(5) - 1;
    return {"(increase (total-cost) " + (amount < 0 ? "(price " + text_of(term) + ")" : std::to_string(amount)) + ")",
            [=](Atoms /*state*/, Binding& binding, Changes& changes) {
              changes.cost += amount < 0 ? prices[value_of(term, binding)] : amount;
            }};
  }

  /// Deletes one atom and adds another, as actions do where facts exclude each other. Also gives the first.
  std::pair<Condition, Effect> some_transfer(int scope) {
    const int x = some_term(scope), y = some_term(scope), z = some_term(scope);
    const std::array<std::array<Atom, 2>, 5> pairs{{{atom(at, x), atom(at, y)},
                                                    {atom(at, x), atom(at, y)},
                                                    {atom(on, x, y), atom(held, x)},
                                                    {atom(held, x), atom(on, x, y)},
                                                    {atom(on, x, y), atom(on, x, z)}}};
    const auto& [from, to] = pairs[below(pairs.size())];
    return {is_true(from), both(change(from, false), change(to, true))};
  }

  Effect some_effect(int scope, int depth) {
    const int kind = below(depth == 0 ? 4 : 11);
    if (kind < 2) return change(atom(kind == 0 ? 0 : 3, some_term(scope)), below(3) != 0);
    if (kind < 4) return change(some_atom(first_fixed, scope), below(is_plain_ ? 8 : 2) == 0);
    if (kind == 4) return some_cost(scope);
    if (kind == 5) {
      const auto [needed, transfer] = some_transfer(scope);
      return when(needed, transfer);
    }
    if (kind < 9) {
      const Effect first = some_effect(scope, depth - 1);
      return kind == 6 ? both(first, some_effect(scope, depth - 1))
                       : when(some_condition(predicates.size(), scope, 1), first);
    }
    const Type& type = types[below(types.size())];
    const Effect each = some_effect(scope + 1, depth - 1);
    return {"(forall (" + variable(scope) + " - " + type.name + ") " + each.text + ")",
            [=](Atoms state, Binding& binding, Changes& changes) {
              for (const int object : type.objects) {
                binding.push_back(object);
                each.collect(state, binding, changes);
                binding.pop_back();
              }
            }};
  }

  void add_action() {
    const int depth = is_plain_ ? 0 : 2;
    Action action{"a" + std::to_string(actions_.size()),
                  {std::size_t(below(4)), std::size_t(below(types.size()))},
                  some_condition(predicates.size(), 2, depth),
                  some_effect(2, depth)};
    if (below(4) != 0) {
      const auto [needed, transfer] = some_transfer(2);
      action.precondition = below(2) == 0 ? needed : junction("and", needed, action.precondition);
      action.effect = both(transfer, action.effect);
    }
    action.effect = both(action.effect, some_cost(2));
    body_ += "(:action " + action.name + " :parameters (?v0 - " + types[action.types[0]].name + " ?v1 - " +
             types[action.types[1]].name + ")\n :precondition " + action.precondition.text + "\n :effect " +
             action.effect.text + ")\n";
    actions_.push_back(action);
  }

  /// Each may use the predicates before it in any way, and `reach` itself unnegated.
  void add_rules(std::size_t predicate) {
    const int scope = predicates[predicate].arity;
    std::vector<Condition> bodies{some_condition(predicate, scope, 2)};
    if (scope == 1) {
      const Condition step =
          junction("and", is_true(atom(on + std::size_t(below(2)), 1, 0)), is_true(atom(predicate, 1)));
      bodies.push_back(quantified(below(4) == 0, 1, types[0], junction("or", step, some_condition(predicate, 2, 0))));
    }
    std::vector<Rule>& stratum = strata_.emplace_back();
    for (const Condition& body : bodies) {
      stratum.push_back({atom(predicate, 0), body});
      body_ += "(:derived " + stratum.back().head.text + " " + body.text + ")\n";
    }
  }

  Atoms with_derived(Atoms state) const {
    for (const std::vector<Rule>& rules : strata_) {
      for (Atoms before = ~state; before != state;) {
        before = state;
        for (const Rule& rule : rules) {
          for (int object = 0; object < (&rules == strata_.data() ? 3 : 1); ++object) {
            Binding binding(&rules == strata_.data() ? 1 : 0, object);
            if (rule.body.holds(state, binding)) state |= rule.head.bit(binding);
          }
        }
      }
    }
    return state;
  }

  static Condition fact(std::size_t index, int first, int second) {
    const Predicate predicate = predicates[index];
    const Atoms bit = atom(index, 0, 1).bit({first, second});
    return {std::string("(") + predicate.name + (predicate.arity > 0 ? " " + object(first) : "") +
                (predicate.arity > 1 ? " " + object(second) : "") + ")",
            [=](Atoms state, Binding& /*binding*/) { return (state & bit) != 0; }};
  }

  void choose_start() {
    const auto add = [&](std::size_t predicate, int first, int second) {
      start_ |= atom(predicate, 0, 1).bit({first, second});
      init_ += fact(predicate, first, second).text;
    };
    add(at, below(3), 0);
    for (int object = 0; object < 3; ++object) {
      add(below(3) == 0 ? held : on, object, below(3));
      for (int other = 0; other < 3; ++other)
        if (below(2) == 0) add(first_fixed, object, other);
      init_ += "(= (price o" + std::to_string(object) + ") " + std::to_string(prices[object]) + ")";
    }
    for (int left = below(3); left > 0; --left) {
      const auto predicate = std::size_t(below(first_fixed));
      const int first = below(3);
      add(predicate, first, below(3));
    }
  }

  /// Mostly of what a random walk has changed, so that there is a plan and it is not empty.
  void choose_goal() {
    Atoms end = start_;
    for (int left = 12; left > 0; --left)
      if (const auto all = successors(end); !all.empty()) end = all[below(all.size())].next;
    const Atoms first = with_derived(start_), last = with_derived(end);
    goal_ = {"(and)", [](Atoms /*state*/, Binding& /*binding*/) { return true; }};
    if (below(4) == 0) goal_ = some_condition(predicates.size(), 0, 2);
    Binding none;
    for (int left = 25; left > 0; --left) {
      const auto predicate = std::size_t(below(predicates.size()));
      const int one = below(3);
      const Condition wanted = fact(predicate, one, below(3));
      if (wanted.holds(first, none) == wanted.holds(last, none) && below(20) != 0) continue;
      goal_ = junction("and", goal_, wanted.holds(last, none) ? wanted : negation(wanted));
    }
  }

  std::mt19937 random_;
  bool is_plain_;
  std::vector<std::vector<Rule>> strata_;
  std::vector<Action> actions_;
  std::string body_, init_;
  Atoms start_ = 0;
  Condition goal_;
};

}  // namespace wend::test
