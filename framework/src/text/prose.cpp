#include "prose.hpp"

#include "characters.hpp"

namespace wend::detail {
namespace {

constexpr std::size_t longest_word = 24;  // a longer run of letters is a board on one line

/// Letters, perhaps with digits and hyphens, perhaps in punctuation: `Grid`, `(hard)`, `8-puzzle`, `case_1:`.
bool is_word(std::string_view token) {
  const std::size_t first = token.find_first_not_of("([\"'*<");
  const std::size_t last = token.find_last_not_of(")]\"'*>:,!?");
  if (first == std::string_view::npos || last == std::string_view::npos || last < first) return false;
  token = token.substr(first, last - first + 1);
  const auto inner = [](char c) { return is_alphabetic(c) || is_digit(c) || c == '-' || c == '_' || c == '\''; };
  if (count_characters(token) > longest_word || !std::ranges::all_of(token, inner)) return false;
  if (is_digit(token[0]) && token.find('-') == std::string_view::npos) return false;
  return std::ranges::adjacent_find(token, [](char a, char b) { return is_alphabetic(a) && is_alphabetic(b); }) !=
         token.end();
}

/// Whether the line opens with words, and they are not outnumbered by what follows.
bool is_words(std::string_view line) {
  const auto parts = [](char c) { return is_space(c) || c == ',' || c == ';'; };
  std::size_t words = 0, others = 0, numbers = 0;
  bool opens_with_words = false;
  for (std::size_t at = skip_while(line, 0, parts); at < line.size(); at = skip_while(line, at, parts)) {
    const std::size_t end = skip_while(line, at, [&](char c) { return !parts(c); });
    std::string_view token = line.substr(at, end - at);
    if (words + others > 0 && token.ends_with('.')) token.remove_suffix(1);
    if (is_opener(token.empty() ? ' ' : token[0]) && words + others == 0 && token.size() > 1 && is_quote(token[1])) {
      return false;
    }
    ++(is_word(token) ? words : others);
    if (!token.empty() && std::ranges::all_of(token, is_digit)) ++numbers;
    if (words == 1 && others == 0) opens_with_words = true;
    // `A small maze`, `3x3 boards`
    const std::string_view first = line.substr(0, skip_while(line, 0, [&](char c) { return !parts(c); }));
    if (words == 1 && others == 1 && first.size() <= 5 && std::ranges::any_of(first, is_letter)) {
      opens_with_words = true;
    }
    at = end;
    if (words + others == 64) break;
  }
  return opens_with_words && numbers <= words && others <= 2 * words;
}

std::string_view unindented(std::string_view line) { return line.substr(skip_while(line, 0, is_space)); }

}  // namespace

bool is_error_cell(std::string_view text) {
  constexpr std::string_view errors[] = {"#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!"};
  return std::ranges::any_of(errors, [&](std::string_view error) { return text.starts_with(error); });
}

bool is_one_word_comment(std::string_view line) {
  line = unindented(line);
  const std::string_view word = line.substr(skip_while(line, 0, [](char c) { return c == '#'; }));
  if (word.size() == line.size() || word.empty() || word.ends_with('.') || word.find("..") != word.npos) return false;
  const auto inner = [](char c) {
    return is_alphabetic(c) || is_digit(c) || std::string_view("-_:./,='()").find(c) != std::string_view::npos;
  };
  return (is_alphabetic(word[0]) || is_digit(word[0])) && std::ranges::all_of(word, inner);
}

bool is_trailing_comment(std::string_view text) {
  if (text.starts_with("//")) return true;
  text.remove_prefix(skip_while(text, 0, [](char c) { return c == '#'; }));
  if (text.empty() || !(is_space(text[0]) || is_alphabetic(text[0]))) return false;
  return std::ranges::any_of(text, [](char c) { return is_alphabetic(c) || is_digit(c); });
}

bool is_comment(std::string_view line) {
  line = unindented(line);
  if (line.starts_with("//") || line.starts_with("/*") || line.starts_with("<!--") || line.starts_with("-- ")) {
    return true;
  }
  if (line.starts_with(';') || line.starts_with('%')) return true;
  if (line.size() >= 3 && line.find_first_not_of("-=* ") == std::string_view::npos) return true;
  if (!line.starts_with('#') || is_error_cell(line)) return false;
  // A row of a maze may begin with '#' too.
  const std::string_view rest = line.substr(skip_while(line, 0, [](char c) { return c == '#'; }));
  if (rest.empty()) return false;
  if (is_one_word_comment(line)) return true;
  if (!is_space(rest[0])) return rest.find(' ') != std::string_view::npos && is_words(rest);
  const auto pair = [](char a, char b) { return is_alphabetic(a) && is_alphabetic(b); };
  return std::ranges::adjacent_find(rest, pair) != rest.end() || std::ranges::any_of(rest, is_digit);
}

bool is_title(std::string_view line) {
  if (is_comment(line)) return true;
  line = unindented(line);
  if (line.starts_with("==") || line.starts_with("--"))
    line.remove_prefix(std::min(line.size(), line.find_first_not_of("-=")));
  return line.find("[[") == std::string_view::npos &&
         line.substr(0, line.find(" ==")).find('=') == std::string_view::npos && is_words(unindented(line));
}

bool is_heading(std::string_view line) { return (line.ends_with(':') || line.ends_with(":**")) && is_title(line); }

bool same_name(std::string_view a, std::string_view b) {
  const auto joins = [](char c) { return c == ' ' || c == '-' || c == '_'; };
  for (std::size_t i = 0, j = 0;; ++i, ++j) {
    i = skip_while(a, i, joins);
    j = skip_while(b, j, joins);
    if (i == a.size() || j == b.size()) return i == a.size() && j == b.size();
    if (lower(a[i]) != lower(b[j])) return false;
  }
}

std::string shortened(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  while (bytes > 0 && !starts_character(text[bytes])) --bytes;
  return std::string(text.substr(0, bytes)) + "...";
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

std::string in_quotes(std::string_view text) { return std::string("'").append(shortened(text, 40)).append("'"); }

}  // namespace wend::detail
