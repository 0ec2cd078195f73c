#pragma once

// The types, objects, predicates and functions of a task.

#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "expression.hpp"
#include "problems/pddl/task.hpp"

namespace wend::plugins::pddl {

using namespace problems::pddl;

/// What follows the first `count` items of a list.
inline std::span<const Expression> after(const Expression& list, std::size_t count) {
  return std::span(list.items).subspan(std::min(count, list.items.size()));
}

inline const Expression& require_list(const Expression& given, const std::string& what) {
  if (!given.is_list()) fail(given, "expected " + what + " in parentheses, but found " + given.quoted());
  return given;
}

inline const std::string& name_in(const Expression& given, const std::string& what) {
  if (given.is_list() || given.word[0] == '?' || given.word[0] == ':' || given.word[0] == '-')
    fail(given, "expected the name of " + what + ", but found " + given.quoted());
  if (given.word.find(',') != std::string::npos)
    fail(given, "a name may not hold a comma, and " + given.quoted() + " does");
  return given.word;
}

/// One name of a list such as `a b - t c`.
struct Typed {
  const Expression* name;
  Expression type;
};

inline std::vector<Typed> typed_list(std::span<const Expression> items) {
  std::vector<Typed> all;
  std::size_t first_untyped = 0;
  for (auto item = items.begin(); item != items.end(); ++item) {
    if (!item->word.starts_with('-')) {
      all.push_back({&*item, {.word = "object"}});
      continue;
    }
    Expression type = *item;
    type.word.erase(0, 1);
    if (item->word == "-") {
      if (item + 1 == items.end()) fail(*item, "a type must follow '-'");
      type = *++item;
    }
    for (; first_untyped < all.size(); ++first_untyped) all[first_untyped].type = type;
  }
  return all;
}

class Declarations {
 public:
  explicit Declarations(Task& task) : task_(task) { declare_type("object"); }

  /// A type may have several parents, and is declared by being named as one.
  void add_types(const Expression& section) {
    for (const Typed& typed : typed_list(after(section, 1))) {
      const Id type = declare_type(name_in(*typed.name, "a type"));
      for (const Expression& parent : alternatives(typed.type)) {
        const Id declared = declare_type(name_in(parent, "a type"));
        parents_[type].push_back(declared);
      }
    }
  }

  /// An object that is declared twice has both types.
  void add_objects(const Expression& section) {
    for (const Typed& typed : typed_list(after(section, 1))) {
      const std::string& name = name_in(*typed.name, "an object");
      const auto [entry, is_new] = objects_.try_emplace(name, static_cast<Id>(task_.objects.size()));
      if (is_new) task_.objects.push_back(name);
      for (const Expression& type : alternatives(typed.type))
        memberships_.emplace_back(entry->second, named_type(type));
    }
  }

  /// After all the objects, and before `type_of`.
  void fill_types(const Reader& in) {
    in.poll(task_.types.size() * (task_.objects.size() / 8));
    for (Type& type : task_.types) type.has.resize(task_.objects.size());
    for (const auto& [object, declared] : memberships_) {
      for (std::vector<Id> waiting{declared, 0}; !waiting.empty();) {
        const Id type = waiting.back();
        waiting.pop_back();
        if (add_member(task_.types[type], object))
          waiting.insert(waiting.end(), parents_[type].begin(), parents_[type].end());
      }
    }
  }

  void add_predicates(const Expression& section) {
    for (const Expression& predicate : after(section, 1)) add_symbol(predicate, "a predicate", Symbol::fixed);
  }

  void add_functions(const Expression& section) {
    for (const Typed& typed : typed_list(after(section, 1))) {
      if (typed.type.is_of_domain && typed.type.word != "number")
        fail(typed.type, "object fluents are not supported: a function must give a number");
      add_symbol(*typed.name, "a function", Symbol::function);
    }
  }

  /// A name, or an `either`, which becomes a type of its own.
  Id type_of(const Expression& given) {
    if (!given.is_list()) return named_type(given);
    Type either{"(either", {}, std::vector<bool>(task_.objects.size())};
    for (const Expression& name : alternatives(given)) {
      for (const Id object : task_.types[named_type(name)].objects) add_member(either, object);
      either.name += ' ' + name.word;
    }
    either.name += ')';
    const auto [entry, is_new] = types_.try_emplace(either.name, static_cast<Id>(task_.types.size()));
    if (is_new) task_.types.push_back(std::move(either));
    return entry->second;
  }

  Id object_of(const Expression& name) const {
    const auto found = objects_.find(name_in(name, "an object"));
    if (found == objects_.end()) fail(name, "the object " + name.quoted() + " is not declared");
    if (name.is_of_domain && found->second >= constants_)
      fail(name, name.quoted() + " is not among the domain's :constants; a variable begins with '?'");
    return found->second;
  }

  /// Of the list's first word, which must have as many arguments as it was declared with.
  Id symbol_of(const Expression& list, bool is_function, std::size_t arguments) const {
    const std::string what = is_function ? "function" : "predicate";
    if (list.head().empty()) fail(list, "expected a " + what + " and its arguments, but found " + list.quoted());
    const auto found = symbols_.find({list.items[0].word, is_function});
    if (found == symbols_.end()) fail(list.items[0], "the " + what + " " + list.items[0].quoted() + " is not declared");
    const std::size_t arity = task_.symbols[found->second].arity;
    if (arguments != arity)
      fail(list, list.items[0].quoted() + " takes " + std::to_string(arity) +
                     (arity == 1 ? " argument" : " arguments") + ", not " + std::to_string(arguments));
    return found->second;
  }

  const Type& type_of_argument(Id symbol, std::size_t place) const {
    return task_.types[argument_types_[symbol][place]];
  }
  /// Only the domain's own objects may be named in it.
  void end_constants() { constants_ = task_.objects.size(); }

  bool is_predicate(std::string_view name) const { return symbols_.contains({std::string(name), false}); }

 private:
  static std::span<const Expression> alternatives(const Expression& type) {
    if (!type.is_list()) return {&type, 1};
    if (type.head() != "either" || type.items.size() < 2) fail(type, "expected a type, but found " + type.quoted());
    return after(type, 1);
  }

  static bool add_member(Type& type, Id object) {
    if (type.has[object]) return false;
    type.has[object] = true;
    type.objects.push_back(object);
    return true;
  }

  Id declare_type(const std::string& name) {
    const auto [entry, is_new] = types_.try_emplace(name, static_cast<Id>(task_.types.size()));
    if (is_new) task_.types.push_back({name});
    parents_.resize(task_.types.size());
    return entry->second;
  }

  Id named_type(const Expression& name) const {
    const auto found = types_.find(name_in(name, "a type"));
    if (found == types_.end()) fail(name, "the type " + name.quoted() + " is not declared");
    return found->second;
  }

  void add_symbol(const Expression& list, const std::string& what, Symbol::Kind kind) {
    if (require_list(list, what).items.empty()) fail(list, "expected " + what + ", but found '()'");
    const std::vector<Typed> parameters = typed_list(after(list, 1));
    std::vector<Id> types;
    for (const Typed& parameter : parameters) types.push_back(type_of(parameter.type));
    const std::string& name = name_in(list.items[0], what);
    const auto [entry, is_new] =
        symbols_.try_emplace({name, kind == Symbol::function}, static_cast<Id>(task_.symbols.size()));
    if (is_new) task_.symbols.push_back({name, parameters.size(), kind});
    if (is_new) argument_types_.push_back(std::move(types));
    if (task_.symbols[entry->second].arity != parameters.size())
      fail(list, list.items[0].quoted() + " is declared again with another number of arguments");
  }

  Task& task_;
  std::unordered_map<std::string, Id> types_, objects_;
  std::map<std::pair<std::string, bool>, Id> symbols_{{{"=", false}, equality}};  // By name, and if it is a function.
  std::vector<std::vector<Id>> parents_, argument_types_{{0, 0}};
  std::size_t constants_ = 0;
  std::vector<std::pair<Id, Id>> memberships_;  // An object, and a type that it was declared with.
};

}  // namespace wend::plugins::pddl
