#pragma once

// The flags of the family, and whether some sets of them cover every pair.

#include <cstdint>
#include <string>
#include <vector>

namespace family {

using Hooks = std::uint64_t;

namespace hook {

enum class Index : std::uint8_t {
#define HOOK(name, ...) name,
#include "hooks.def"
  count
};

#define HOOK(name, ...) inline constexpr Hooks name = Hooks{1} << static_cast<int>(Index::name);
#include "hooks.def"

}  // namespace hook

/// The names of the flags, with spaces between.
std::string names_of(Hooks hooks);

/// The rows of wend's hook table that a puzzle with these flags has.
std::vector<std::string> rows_brought_by(Hooks hooks);

/// What keeps `members`, all of one kind, from being a covering design: flags that cannot go together, a pair of flags
/// that no member has although one could, and a flag that no member has without some other although one could.
std::vector<std::string> gaps_in(const std::vector<Hooks>& members);

}  // namespace family
