#pragma once

// Takes the next problem from an input, with its domain.

#include <map>
#include <memory>
#include <string>
#include <utility>

#include "domain_file.hpp"
#include "problems/pddl/compiled_task.hpp"
#include "task_text.hpp"

namespace wend::plugins::pddl {

class Text {
 public:
  explicit Text(Reader& in) : in_(in) {}

  std::shared_ptr<const CompiledTask> read() {
    in_.commit();
    try {
      const Expression problem = next_problem();
      look_past_problem();
      Task task = TaskText(in_, domain_of(problem), problem).task;
      auto compiled = CompiledTask::of(std::move(task), Pacer([this] { in_.poll(); }));
      if (!compiled->undefined_cost.empty())
        in_.note(compiled->lifted.text(compiled->undefined_cost) +
                 " has no value; an action with such a cost cannot be taken");
      return compiled;
    } catch (const Fault& fault) {
      if (!fault.is_of_domain || domain_path_.empty()) in_.fail(fault.place, fault.cause);
      const auto [line, column] = fault.place;
      throw InputError(domain_path_ + ':' + std::to_string(line) + ':' + std::to_string(column) + ": " + fault.cause);
    }
  }

 private:
  static constexpr auto ends_early = "the definition has ended before this, at a ')' too many";

  /// Those that this input has defined so far, by name.
  using Domains = std::map<std::string, Expression>;

  static void mark_as_domain(Expression& expression) {
    expression.is_of_domain = true;
    for (Expression& item : expression.items) mark_as_domain(item);
  }

  /// Empty at the end.
  static std::vector<Expression> next_definitions(Reader& in) {
    try {
      for (;;) {
        std::vector<Expression> lists = read_expressions(in);
        // The first competition's files begin with this line of Lisp.
        const bool was_lisp =
            std::erase_if(lists, [](const Expression& list) { return list.head() == "in-package"; }) != 0;
        for (const Expression& list : lists)
          if (list.head().starts_with(':')) in.fail(list.place, ends_early);
        if (!was_lisp || !lists.empty()) return lists;
      }
    } catch (const InputError&) {
      in.expect_one_instance();  // Where the next would begin is not known.
      throw;
    }
  }

  Expression next_problem() {
    std::optional<Expression> problem;
    while (!problem) {
      std::vector<Expression> lists = next_definitions(in_);
      if (lists.empty() && in_.kept<Domains>().empty()) in_.skip();
      if (lists.empty()) in_.leave_to_others("this is a domain, and no problem is given with it");
      for (Expression& list : lists) {
        if (kind_of_definition(list) == "domain") {
          mark_as_domain(list);
          const std::string name = name_in(name_of_definition(list), "a domain");
          in_.kept<Domains>()[name] = std::move(list);
        } else if (problem) {
          fail(list, "a second problem must begin on a new line");
        } else {
          problem = std::move(list);
        }
      }
    }
    return std::move(*problem);
  }

  /// Sees whether part of the problem was left behind, or the input ends. Standard input is not waited for.
  void look_past_problem() {
    constexpr std::size_t most_lines = 1024;
    for (std::size_t ahead = 0; ahead < most_lines && (!in_.path().empty() || in_.line_waiting(ahead)); ++ahead) {
      const std::optional<Line> line = in_.peek_line(ahead);
      if (!line) return in_.expect_one_instance();
      const std::size_t first = line->text.find_first_not_of(" \t");
      if (first == std::string::npos || line->text[first] == ';') continue;
      const std::size_t word = line->text.find_first_not_of(" \t(", first);
      if (word == std::string::npos || (line->text[word] != ':' && line->text[word] != ')')) return;
      in_.expect_one_instance();
      in_.fail(line->at(first), ends_early);
    }
  }

  const Expression& domain_of(const Expression& problem) {
    const Expression& name = domain_named_by(problem);
    const Domains& here = in_.kept<Domains>();
    if (const auto found = here.find(name.word); found != here.end()) return found->second;
    if (!here.empty()) fail(name, "the domain above is '" + here.begin()->first + "', not " + name.quoted());
    domain_path_ = find_domain(in_, name);
    std::vector<Expression> lists;
    in_.open(domain_path_, [&](Reader& file) {
      lists = next_definitions(file);
      // Part of the domain may lie there, behind a ')' too many.
      while (!next_definitions(file).empty()) file.poll();
    });
    if (lists.empty()) fail(name, domain_path_ + " has no domain");
    opened_ = std::move(lists[0]);
    mark_as_domain(opened_);
    if (kind_of_definition(opened_) != "domain") fail(opened_, "expected a domain, but this is a problem");
    if (name_of_definition(opened_).word != name.word)
      fail(name,
           "the domain in " + domain_path_ + " is " + name_of_definition(opened_).quoted() + ", not " + name.quoted());
    return opened_;
  }

  Reader& in_;
  std::string domain_path_;  // Empty if the domain is in the same input.
  Expression opened_;
};

}  // namespace wend::plugins::pddl
