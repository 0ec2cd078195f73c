#pragma once

// The nested lists that PDDL is written in.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <wend/reader.hpp>

#include "../text/words.hpp"

namespace wend::plugins::pddl {

/// A word in small letters, or a list.
struct Expression {
  std::string word{};
  std::vector<Expression> items{};
  Place place{};
  bool is_of_domain = false;

  bool is_list() const { return word.empty(); }
  /// The word that a list begins with, if it does.
  std::string_view head() const { return items.empty() ? std::string_view() : items[0].word; }
  /// For a message.
  std::string quoted() const {
    constexpr std::size_t longest = 60;
    const std::string_view shown = is_list() ? head() : word;
    const std::string text = shown.size() > longest ? "..." : std::string(shown);
    return is_list() ? "'(" + text + (items.size() > (text.empty() ? 0 : 1) ? " ...)'" : ")'") : "'" + text + "'";
  }
};

/// A domain and its problem may be in different files, so whoever knows those makes the message.
struct Fault {
  Place place;
  bool is_of_domain;
  std::string cause;
};

[[noreturn]] inline void fail(const Expression& at, std::string cause) {
  throw Fault{at.place, at.is_of_domain, std::move(cause)};
}

/// Calls `visit(token, place)` for each parenthesis and word of a line, up to any comment, while that is true.
void for_each_token(const Line& line, const auto& visit) {
  const std::string_view text = std::string_view(line.text).substr(0, line.text.find(';'));
  Place place = line.place;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    const bool is_space = static_cast<unsigned char>(text[at]) <= ' ', is_bracket = text[at] == '(' || text[at] == ')';
    const auto ends_word = [](unsigned char c) { return c <= ' ' || c == '(' || c == ')' || c == '?'; };
    for (end = at + 1; !is_space && !is_bracket && end < text.size() && !ends_word(text[end]);) ++end;
    const std::string_view token = text.substr(at, end - at);
    if (!is_space && !visit(token, place)) return;
    place.column += static_cast<std::size_t>(std::ranges::count_if(token, [](char c) { return (c & 0xC0) != 0x80; }));
  }
}

/// Takes lines until one ends outside all lists, and gives the lists that they held. Empty at the end of the input.
inline std::vector<Expression> read_expressions(Reader& in) {
  constexpr std::size_t most_depth = 256;
  std::vector<Expression> open(1);
  const auto take = [&](std::string_view token, Place place) {
    if (token == "(") {
      if (open.size() > most_depth) in.fail(place, "lists may nest at most " + std::to_string(most_depth) + " deep");
      open.push_back({.place = place});
    } else if (open.size() == 1) {
      in.fail(place, token == ")" ? "this ')' closes nothing"
                                  : "expected '(define', but found " + Expression{std::string(token)}.quoted());
    } else if (token == ")") {
      open[open.size() - 2].items.push_back(std::move(open.back()));
      open.pop_back();
    } else {
      open.back().items.push_back({.word = lowered(token), .place = place});
    }
    return true;
  };
  while (const std::optional<Line> line = in.line()) {
    for_each_token(*line, take);
    if (open.size() == 1 && !open[0].items.empty()) break;
  }
  if (open.size() == 1) return std::move(open[0].items);
  // A section that has swallowed the next is nearer to the slip than the outermost list is.
  const auto is_section = [](const Expression& list) { return list.head().starts_with(':'); };
  const auto holds_section = [&](const Expression& list) { return std::ranges::any_of(list.items, is_section); };
  const auto swallower = std::ranges::find_if(open[1].items, holds_section);
  in.fail(swallower != open[1].items.end() ? swallower->place : open.back().place, "this '(' is never closed");
}

}  // namespace wend::plugins::pddl
