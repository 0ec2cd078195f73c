#include "columns.hpp"

#include "characters.hpp"
#include "prose.hpp"

namespace wend::detail {
namespace {

constexpr std::size_t most_columns = 256;

bool is_column_name(std::string_view text) {
  const auto inner = [](char c) { return is_alphabetic(c) || is_digit(c) || c == '_' || c == '-' || c == ' '; };
  return is_alphabetic(text[0]) && std::ranges::all_of(text, inner);
}

}  // namespace

Header Header::of(std::string_view text, std::size_t line) {
  const std::size_t first = text.find_first_of(",;\t|");
  Header header{{}, first == std::string_view::npos ? ' ' : text[first], line};
  const std::vector<FieldSpan> fields = split_fields(text, header.delimiter, most_columns + 1);
  if (fields.size() > most_columns) return {};
  for (const auto [begin, end] : fields) {
    std::string_view name = text.substr(begin, end - begin);
    name.remove_prefix(skip_while(name, 0, is_separator));
    while (!name.empty() && is_separator(name.back())) name.remove_suffix(1);
    if (!name.empty() && (!is_column_name(name) || std::ranges::count(header.names, name) > 0)) return {};
    header.names.emplace_back(name);
  }
  return header;
}

std::size_t Header::column_of(std::string_view name) const {
  if (name.empty()) return names.size();
  // `n` and `N` may be two columns.
  auto found = std::ranges::find(names, name);
  if (found == names.end()) found = std::ranges::find_if(names, [&](const auto& own) { return same_name(own, name); });
  return static_cast<std::size_t>(found - names.begin());
}

std::vector<FieldSpan> split_fields(std::string_view line, char delimiter, std::size_t most) {
  std::vector<FieldSpan> fields;
  std::size_t begin = 0;
  std::size_t depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at <= line.size() && fields.size() < most; ++at) {
    if (at == line.size() || (line[at] == delimiter && depth == 0 && !quoted)) {
      if (delimiter != ' ' || at > begin) fields.push_back({begin, at});
      begin = at + 1;
    } else if (line[at] == '"') {
      quoted = !quoted;
    } else if (!quoted && is_opener(line[at])) {
      ++depth;
    } else if (!quoted && is_closer(line[at]) && depth > 0) {
      --depth;
    }
  }
  return fields;
}

}  // namespace wend::detail
