#pragma once

// C++ text as tokens, before preprocessing and without its comments.

#include <string>
#include <string_view>
#include <vector>

namespace wend::cli {

/// A name, a number, a literal with its quotes, `::`, `->`, `##`, or any other single character.
struct Token {
  std::string text;
  std::size_t line;
};
using Tokens = std::vector<Token>;

struct SourceFile {
  std::string path;
  Tokens code{};
  std::vector<Tokens> directives{};  ///< Each without its `#`. None is empty.
};

/// It takes any bytes.
SourceFile split_into_tokens(std::string path, std::string_view text);

/// An identifier or a keyword.
bool is_name(std::string_view token);

}  // namespace wend::cli
