#pragma once

// Small things that the readers of several formats do with words.

#include <algorithm>
#include <array>
#include <charconv>
#include <initializer_list>
#include <string>
#include <string_view>

#include <wend/reader.hpp>

namespace wend::plugins {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline char lowered(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
inline bool is_letter(char c) { return lowered(c) >= 'a' && lowered(c) <= 'z'; }
inline bool is_digits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

inline std::string lowered(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = lowered(c);
  return result;
}

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, word) != choices.end();
}

/// Whether the text spells a decimal number, of whatever size.
inline bool is_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || !(is_digit(text.back()) || text.back() == '.')) return false;
  double value = 0;
  return std::from_chars(text.data(), text.data() + text.size(), value).ptr == text.data() + text.size();
}

inline std::string_view trimmed(std::string_view text, std::string_view margin = " \t") {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(margin)));
  return text.substr(0, text.find_last_not_of(margin) + 1);
}

/// `push_back`, which first asks the limits if a long vector is about to be copied.
template <class T>
void append(std::vector<T>& to, T item, const Reader& in) {
  constexpr std::size_t long_enough = 1 << 16;
  if (to.size() == to.capacity() && to.size() >= long_enough) in.poll(to.size() * sizeof(T));
  to.push_back(std::move(item));
}

/// Tabs that only line up the columns leave empty fields.
inline void drop_empty(Fields& row) {
  std::erase_if(row, [](const Word& field) { return field.text.empty(); });
}

/// A move is one word.
inline std::string without_spaces(std::string_view name) {
  std::string word(name);
  std::ranges::replace_if(word, [](char c) { return c == ' ' || c == '\t'; }, '_');
  return word;
}

/// The value of an option that is one of two words; empty if it is not given.
inline std::string choice_of(Reader& in, const std::string& key, const std::array<std::string, 2>& choices) {
  const std::optional<std::string> value = in.option(key);
  if (!value || *value == choices[0] || *value == choices[1]) return value.value_or("");
  in.expect_one_instance();  // the others would fail in the same way
  throw InputError("--option " + key + ": use " + choices[0] + " or " + choices[1] + ", not '" + *value + "'");
}

/// Cuts off a comment that begins the line or follows a space: `# note` or `// note`.
inline void drop_comment(Line& line) {
  std::string& text = line.text;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '#' && text[at] != '/') continue;
    const bool apart = at == 0 || text[at - 1] == ' ' || text[at - 1] == '\t';
    if (apart && (text[at] == '#' || text.compare(at, 2, "//") == 0)) text.erase(at);
  }
  text.erase(text.find_last_not_of(" \t") + 1);
}

}  // namespace wend::plugins
