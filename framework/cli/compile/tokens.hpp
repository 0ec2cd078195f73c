#pragma once

// C++ text as tokens, before preprocessing and without its comments, and what they show of a puzzle.

#include <cstdint>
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

struct DeclaredMember {
  enum class Kind : std::uint8_t { function, type, constant, field };  ///< A constant is static, and a field is not.

  std::string name, path;
  std::size_t line;
  Kind kind;
  std::string initial;  ///< The first token of a variable's initialiser, if any.
};

/// The members of the author's structs that are never used, going by the tokens alone, in the order of their names.
/// Where those leave a doubt, a member counts as used.
std::vector<DeclaredMember> unused_members(const std::vector<SourceFile>& files);

// A misspelt hook is just another member, so wend would search without it. The tokens show which members are unused and
// nearly a hook's name, and the compiler, in the same run that builds the puzzle, tells which of them are the puzzle's.

/// How the sentence that refuses one begins.
inline constexpr const char* misspelt_hook_opening = "nothing uses the member `";

/// A header, to be read before the source, that fails an assertion at the line of each misspelt hook. It also tells
/// the puzzle which of its hooks it does not use itself, since one that it does use is never refused for being ignored.
std::string tests_for_misspelt_hooks(const std::vector<SourceFile>& files);

}  // namespace wend::cli
