#pragma once

// Classes of characters in decoded text. Unlike <cctype>, these ignore the locale.

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace wend::detail {

/// Fills the columns of an `Input:` tag, so that what follows starts the line and keeps its place. The decoder
/// lets no other form feed through.
inline constexpr char margin = '\f';

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool is_letter(char c) { return lower(c) >= 'a' && lower(c) <= 'z'; }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
/// A letter, or a byte of any character beyond ASCII.
constexpr bool is_alphabetic(char c) { return is_letter(c) || !is_ascii(c); }
constexpr bool is_space(char c) { return c == ' ' || c == '\t' || c == margin; }
constexpr bool is_quote(char c) { return c == '"' || c == '\'' || c == '`'; }
constexpr bool is_opener(char c) { return c == '[' || c == '(' || c == '{'; }
constexpr bool is_closer(char c) { return c == ']' || c == ')' || c == '}'; }
constexpr char closer_of(char c) { return c == '[' ? ']' : c == '(' ? ')' : '}'; }
constexpr bool is_gap(char c) { return is_space(c) || c == ',' || c == ';' || c == '|'; }
constexpr bool is_separator(char c) { return is_gap(c) || is_quote(c); }
constexpr bool ends_token(char c) { return is_separator(c) || is_opener(c) || is_closer(c); }

/// False for the second and later bytes of a UTF-8 character.
constexpr bool starts_character(char c) { return (static_cast<unsigned char>(c) & 0xC0) != 0x80; }

inline std::size_t count_characters(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

/// The first offset from `at` on whose character is not of the class.
template <class Class>
constexpr std::size_t skip_while(std::string_view text, std::size_t at, Class is_in) {
  while (at < text.size() && is_in(text[at])) ++at;
  return at;
}

/// The same, and several times quicker over a long run, since it tests a block of characters with no branch.
template <class Class>
std::size_t skip_long_run(std::string_view text, std::size_t at, Class is_in) {
  constexpr std::size_t block = 32;
  if (at < text.size() && !is_in(text[at])) return at;
  for (; at + block <= text.size(); at += block) {
    unsigned char all = 1;
    for (std::size_t i = 0; i < block; ++i) all &= static_cast<unsigned char>(is_in(text[at + i]));
    if (all == 0) break;
  }
  return skip_while(text, at, is_in);
}

/// An empty line, or the empty row of a spreadsheet.
constexpr bool is_blank(std::string_view line) {
  return skip_while(line, 0, [](char c) { return is_space(c) || c == ',' || c == ';'; }) == line.size();
}

/// Whether the text spells a decimal number, of whatever size.
bool is_number(std::string_view text);

}  // namespace wend::detail
