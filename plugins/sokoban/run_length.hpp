#pragma once

// The run lengths of SOK files, in boards and in solutions: `3#2(-$)` is `###-$-$`.

#include <optional>
#include <string>
#include <vector>

#include "../text/words.hpp"

namespace wend::plugins {

/// Nothing if a count has nothing to repeat, a bracket has no partner, or the result would pass a million characters.
inline std::optional<std::string> expand_runs(std::string_view text) {
  constexpr std::size_t longest = 1'000'000;
  struct Group {
    std::size_t begin, times;
  };
  std::vector<Group> open;
  std::string result;
  std::size_t count = 0;
  for (const char symbol : text) {
    if (is_digit(symbol)) {
      count = 10 * count + static_cast<std::size_t>(symbol - '0');
      if (count == 0 || count > longest) return std::nullopt;
      continue;
    }
    if (symbol == ')' && (open.empty() || count != 0)) return std::nullopt;
    if (symbol != ')') open.push_back({result.size(), std::max<std::size_t>(count, 1)});
    count = 0;
    if (symbol == '(') continue;
    if (symbol != ')') result += symbol;
    const auto [begin, times] = open.back();
    open.pop_back();
    const std::size_t length = result.size() - begin;
    if (begin + length * times > longest) return std::nullopt;
    for (std::size_t copy = 1; copy < times && length > 0; ++copy) result.append(result, begin, length);
  }
  return open.empty() && count == 0 ? std::optional(result) : std::nullopt;
}

/// A solution in LURD notation, as a word for each push. The walk after the last push changes nothing and is left out.
inline std::vector<std::string> pushes_in(const std::vector<std::string>& words) {
  std::string written;
  for (const std::string& word : words) written += word;
  // Brackets mark a jump, and a star the place that a saved game had reached.
  std::erase_if(written, [](char c) { return c == '*' || c == '[' || c == ']'; });
  const std::optional<std::string> steps = expand_runs(written);
  if (!steps || steps->find_first_not_of("lurdLURD") != std::string::npos) return words;
  std::vector<std::string> pushes;
  for (std::size_t begin = 0, end = 0; (end = steps->find_first_of("LURD", begin)) != std::string::npos;
       begin = end + 1) {
    pushes.push_back(steps->substr(begin, end + 1 - begin));
  }
  return pushes.empty() ? words : pushes;
}

}  // namespace wend::plugins
