#include "source.hpp"

#include <optional>
#include <string_view>

#include "characters.hpp"
#include "prose.hpp"

namespace wend::detail {
namespace {

struct Tag {
  std::size_t begin, end;
};

std::string_view view(std::span<char> line) { return {line.data(), line.size()}; }
void blank(std::span<char> part) { std::ranges::fill(part, ' '); }
bool is_markup(char c) { return is_space(c) || c == '*' || c == '>'; }

/// Finds the word `name` and its colon, in any letter case and perhaps in Markdown's bold.
std::optional<Tag> find_tag(std::string_view line, std::string_view name) {
  for (std::size_t colon = line.find(':'); colon != std::string_view::npos; colon = line.find(':', colon + 1)) {
    std::size_t end = colon;
    while (end > 0 && is_markup(line[end - 1])) --end;
    if (end < name.size() || !std::ranges::equal(line.substr(end - name.size(), name.size()), name, {}, lower))
      continue;
    std::size_t begin = end - name.size();
    if (begin > 0 && !is_markup(line[begin - 1]) && !is_gap(line[begin - 1]) && line[begin - 1] != '$') continue;
    while (begin > 0 && is_markup(line[begin - 1])) --begin;
    return Tag{begin, line.substr(colon + 1).starts_with("**") ? colon + 3 : colon + 1};
  }
  return std::nullopt;
}

/// The length of a prompt such as `$` or `>>>`, or of a list's bullet or number, with the spaces after it.
std::size_t prompt_length(std::string_view line) {
  const auto mark = [](char c) { return is_markup(c) || c == '$' || c == '-' || c == '+' || !is_ascii(c); };
  const std::size_t marks = skip_while(line, 0, mark);
  const std::size_t digits = skip_while(line, marks, is_digit);
  const bool numbered = digits > marks && digits < line.size() && (line[digits] == '.' || line[digits] == ')');
  return numbered ? skip_while(line, digits + 1, is_markup) : marks;
}

/// Whether a tag is the line's own, with at most a prompt and `Sample`, `Expected` or `Example 1:` before it.
bool leads(std::string_view line, Tag tag) {
  std::string_view before = line.substr(0, tag.begin);
  before.remove_prefix(prompt_length(before));
  return before.empty() || (is_title(before) && (before.ends_with(':') || std::ranges::all_of(before, is_letter)));
}

std::string_view before_comment(std::string_view line) {
  std::size_t hash = line.find('#');
  while (hash != line.npos && hash > 0 && !is_space(line[hash - 1]) && !is_digit(line[hash - 1]))
    hash = line.find('#', hash + 1);
  if (hash != line.npos && !is_trailing_comment(line.substr(hash))) hash = line.npos;
  return line.substr(0, std::min(hash, line.find("//")));
}

/// Whether a tag stands in a row of a table, as in `A,B,see explanation: ferry,9`.
bool is_in_field(std::string_view line, Tag tag) {
  const std::string_view before = line.substr(0, tag.begin + 1);
  return before.find_first_of(",;\t\"") != before.npos && before.find_first_of("=[") == before.npos;
}

bool is_fence(std::string_view line) {
  const std::size_t begin = skip_while(line, 0, is_space);
  const std::string_view rest = line.substr(begin);
  if (!rest.starts_with("```") && rest != "~~~" && !rest.starts_with("~~~text")) return false;
  const std::size_t language = skip_while(rest, 3, [](char c) { return c == '`' || is_space(c); });
  return language == rest.size() || (is_letter(rest[language]) && rest.find_first_of("`=", language) == rest.npos);
}

/// A line of an explanation: two words in a row or a title, perhaps as an item of a list.
bool is_sentence(std::string_view line) {
  const auto bullet = [](char c) { return is_markup(c) || is_digit(c) || c == '-' || c == '.' || c == ')'; };
  const std::size_t first = skip_while(line, 0, bullet);
  const std::size_t gap = skip_while(line, first, is_letter);
  const std::size_t end = skip_while(line, gap + 1, is_letter);
  if (is_one_word_comment(line)) return false;
  return is_title(line) || (gap > first && gap < line.size() && line[gap] == ' ' && end > gap + 2);
}

}  // namespace

bool PasteFilter::apply(std::span<char> line) {
  const std::string_view text = view(line);
  const bool names_separator = text == "sep=," || text == "sep=;";  // the first line of some spreadsheet exports
  if (is_fence(text) || names_separator) {
    if (within_ == Within::output) within_ = Within::data;
    blank(line);
    return false;
  }
  if (text.find(':') == std::string_view::npos || is_comment(text)) {
    if (within_ != Within::data && continues(line)) blank(line);
    return false;
  }
  const auto input = find_tag(text, "input");
  const bool is_example = input && leads(text, *input);
  if (is_example) {
    within_ = Within::data;
    std::ranges::fill(line.first(input->end + (text.substr(input->end).starts_with(' ') ? 1 : 0)), margin);
  }
  const std::string_view data = before_comment(text);
  const auto output = find_tag(data, "output"), explanation = find_tag(data, "explanation");
  if (const auto tag = output ? output : explanation) {
    const bool answer_is_below = is_blank(text.substr(tag->end));
    // After other text, the word may be part of a field, and says nothing of the lines below.
    if (is_example || leads(text, *tag))
      within_ = explanation ? Within::explanation : answer_is_below ? Within::before_output : Within::data;
    else if (is_in_field(text, *tag))
      return false;
    blank(line.subspan(leads(text, *tag) ? 0 : tag->begin));
    return true;
  }
  if (within_ != Within::data && continues(line)) blank(line);
  return false;
}

/// Whether the line goes on with the output or explanation above it.
bool PasteFilter::continues(std::span<char> line) {
  const bool empty = is_blank(view(line));
  if (within_ == Within::explanation) {
    if (!empty && !is_sentence(view(line))) within_ = Within::data;
  } else if (!empty) {
    within_ = Within::output;
  } else if (within_ == Within::output) {
    within_ = Within::data;
  }
  return within_ != Within::data;
}

}  // namespace wend::detail
