#include "tokens.hpp"

#include <algorithm>
#include <cctype>

namespace wend::cli {
namespace {

bool is_digit(unsigned char c) { return std::isdigit(c) != 0; }
bool continues_name(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '$' || c >= 0x80; }

std::size_t length_through(std::string_view text, std::string_view end, std::size_t from) {
  const std::size_t found = text.find(end, from);
  return found == std::string_view::npos ? text.size() : found + end.size();
}

/// Of a backslash that continues a line; 0 if `text` begins otherwise.
std::size_t splice_length(std::string_view text) {
  return text.starts_with("\\\n") ? 2 : text.starts_with("\\\r\n") ? 3 : 0;
}

/// Of the space or comment that `text` begins with; 0 if there is none. The end of a line is no space.
std::size_t gap_length(std::string_view text) {
  if (text.starts_with("/*")) return length_through(text, "*/", 2);
  if (!text.starts_with("//"))
    return text[0] != '\n' && static_cast<unsigned char>(text[0]) <= ' ' ? 1 : splice_length(text);
  std::size_t end = 2;
  while (end < text.size() && text[end] != '\n') end += std::max<std::size_t>(1, splice_length(text.substr(end)));
  return end;
}

/// One that is never closed, as in the prose after `#error`, ends with its line.
std::size_t quoted_length(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && text[end] != text[0] && text[end] != '\n')
    end += text[end] == '\\' ? std::max<std::size_t>(2, splice_length(text.substr(end))) : 1;
  return end < text.size() && text[end] == text[0] ? end + 1 : std::min(end, text.size());
}

std::size_t token_length(std::string_view text) {
  if (text[0] == '"' || text[0] == '\'') return quoted_length(text);
  if (text.starts_with("::") || text.starts_with("->") || text.starts_with("##")) return 2;
  if (!continues_name(text[0])) return 1;
  std::size_t end = 1;
  while (end < text.size() && (continues_name(text[end]) || (text[end] == '\'' && is_digit(text[0])))) ++end;
  const std::string_view word = text.substr(0, end);
  const bool is_raw = word == "R" || word == "LR" || word == "uR" || word == "UR" || word == "u8R";
  if (!is_raw || !text.substr(end).starts_with('"')) return end;
  const std::size_t open = text.find('(', end);
  return length_through(text, ")" + std::string(text.substr(end + 1, open - end - 1)) + '"', open);
}

}  // namespace

bool is_name(std::string_view token) {
  return !token.empty() && !is_digit(token[0]) && std::ranges::all_of(token, continues_name);
}

SourceFile split_into_tokens(std::string path, std::string_view text) {
  SourceFile file{std::move(path)};
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  Tokens* list = &file.code;
  for (std::size_t line = 1; !text.empty();) {
    const std::size_t gap = gap_length(text);
    const std::string_view piece = text.substr(0, gap != 0 ? gap : token_length(text));
    if (piece == "\n")
      list = &file.code;
    else if (piece == "#" && list == &file.code)
      list = &file.directives.emplace_back();
    else if (gap == 0)
      list->push_back({std::string(piece), line});
    line += static_cast<std::size_t>(std::ranges::count(piece, '\n'));
    text.remove_prefix(piece.size());
  }
  std::erase_if(file.directives, [](const Tokens& directive) { return directive.empty(); });
  return file;
}

}  // namespace wend::cli
