#pragma once

// Which members of the author's structs are never used, going by the tokens alone. Where those leave a doubt, a member
// counts as used.

#include <cstdint>
#include <string>
#include <vector>

#include "tokens.hpp"

namespace wend::cli {

struct DeclaredMember {
  enum class Kind : std::uint8_t { function, type, constant, field };  ///< A constant is static, and a field is not.

  std::string name, path;
  std::size_t line;
  Kind kind;
  std::string initial;  ///< The first token of a variable's initialiser, if any.
};

/// In the order of their names.
std::vector<DeclaredMember> unused_members(const std::vector<SourceFile>& files);

}  // namespace wend::cli
