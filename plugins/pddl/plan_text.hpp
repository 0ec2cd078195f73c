#pragma once

// A plan's steps, written as `(pick a left)` or, as one word, `pick(a,left)`.

#include <algorithm>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "expression.hpp"
#include "problems/pddl/interpreter.hpp"

namespace wend::plugins::pddl {

using problems::pddl::Step;

inline std::string as_one_word(const Step& step) {
  std::string objects;
  for (const std::string& object : step.objects) objects += (objects.empty() ? "" : ",") + object;
  return step.action + '(' + objects + ')';
}

/// Some planners number their steps and give them a duration, as in `3: (pick a left) [1]`.
inline bool is_timing(std::string_view token) {
  const bool is_marked = token.ends_with(':') || (token.starts_with('[') && token.ends_with(']'));
  return is_marked && token.find_first_not_of("0123456789.:[]") == std::string_view::npos;
}

/// Throws an `Error` if the text is no list of steps.
inline std::vector<Step> steps_in(std::string_view text) {
  std::string spaced = lowered(text);
  std::ranges::replace(spaced, ',', ' ');
  std::vector<Step> steps;
  std::vector<std::string> words;  // Of the step that is being read.
  bool is_open = false;
  const auto fault = [&](const std::string& cause) {
    return Error("step " + std::to_string(steps.size() + 1) + ' ' + cause);
  };
  const auto take = [&](std::string_view token, Place /*place*/) {
    if (token == ")" && is_open && !words.empty()) {
      steps.push_back({words[0], {words.begin() + 1, words.end()}});
      words.clear();
    } else if (token == ")" || (token == "(" ? is_open : !is_open && !words.empty())) {
      throw fault("is not written as (action object ...)");
    } else if (token != "(" && (is_open || !is_timing(token))) {
      words.emplace_back(token);
    }
    is_open = token == "(" || (is_open && token != ")");
    return true;
  };
  std::istringstream lines(spaced);
  for (Line line; std::getline(lines, line.text);) for_each_token(line, take);
  if (!is_open && steps.empty() && !words.empty())
    throw Error(Expression{std::string(text.substr(0, text.find('\n')))}.quoted() +
                " is no file, nor a step such as (action object ...)");
  if (is_open || !words.empty()) throw fault("is not written as (action object ...)");
  return steps;
}

}  // namespace wend::plugins::pddl
