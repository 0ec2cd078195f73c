#include <wend/text/table_reader.hpp>

#include "characters.hpp"
#include "prose.hpp"
#include "source.hpp"

namespace wend {
namespace {

struct DelimitedLine {
  static constexpr std::size_t longest_name = 200;

  std::string_view text;
  char delimiter;
  std::size_t indent = past_padding(0);

  bool is_delimiter(std::size_t at) const {
    return delimiter == ' ' ? detail::is_space(text[at]) : text[at] == delimiter;
  }

  std::size_t past_padding(std::size_t at) const {
    return detail::skip_while(text, at,
                              [this](char c) { return detail::is_space(c) && (c != '\t' || delimiter != c); });
  }

  /// `Shop #1,3,4` holds none.
  bool is_comment(std::size_t at) const {
    if (at >= text.size() || (text[at] != '#' && text[at] != '/')) return false;
    if (text[at] == '/' && !text.substr(at).starts_with("//")) return false;
    if (detail::is_error_cell(text.substr(at))) return false;
    if (at == 0) return true;
    if (!detail::is_space(text[at - 1])) return false;
    const bool apart = text[at] == '/' || at + 1 == text.size() || text[at + 1] == ' ';
    return apart || delimiter == ' ' || at == indent || text.substr(at, longest_name).find(delimiter) == text.npos;
  }

  bool ends_field(std::size_t at) const { return at == text.size() || is_delimiter(at) || is_comment(at); }

  /// The partner of a quote that opens a field at `at`, if it ends that field.
  std::optional<std::size_t> closing_quote(std::size_t at) const {
    if (at == text.size() || !detail::is_quote(text[at])) return std::nullopt;
    std::size_t close = text.find(text[at], at + 1);
    while (close < text.size() - 1 && text[close + 1] == text[at]) close = text.find(text[at], close + 2);
    if (close == text.npos || !ends_field(delimiter == ' ' ? close + 1 : past_padding(close + 1))) return std::nullopt;
    return close;
  }
};

/// Between quotes, a quote is written twice.
void undouble(std::string& text, char quote) {
  bool is_second = false;
  std::erase_if(text, [&](char c) { return c == quote && !(is_second = !is_second); });
}

}  // namespace

Fields fields_of(const Line& line, char delimiter) {
  const DelimitedLine in{line.text, delimiter};
  const std::string_view text = line.text;
  const detail::Source* const source = text.size() > detail::long_text_bytes ? detail::source_being_read : nullptr;
  Fields fields;
  fields.reserve(4);
  Place place = line.place;
  for (std::size_t counted = 0, at = 0; at <= text.size(); ++at) {
    at = in.past_padding(at);
    if ((delimiter == ' ' && at == text.size()) || in.is_comment(at)) break;
    const std::optional<std::size_t> close = in.closing_quote(at);
    const std::size_t begin = close ? at + 1 : at;
    at = close.value_or(at);
    while (!in.ends_field(at)) ++at;
    std::string_view field = text.substr(begin, close.value_or(at) - begin);
    while (!field.empty() && detail::is_space(field.back())) field.remove_suffix(1);
    place.column += detail::count_characters(text.substr(counted, begin - counted));
    counted = begin;
    if (source != nullptr) source->poll_for_list(fields.size(), sizeof(Word));
    fields.push_back({source != nullptr ? source->copy(field) : std::string(field), place});
    if (close) undouble(fields.back().text, text[*close]);
    if (in.is_comment(at)) break;
  }
  return fields;
}

}  // namespace wend
