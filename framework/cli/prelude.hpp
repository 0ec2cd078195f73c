#pragma once

#include <optional>
#include <string>

#include "compiler.hpp"

namespace wend::cli {

/// A precompiled header, and the files that went into it.
struct Prelude {
  std::string header;
  Paths inputs;
};

/// One of wend's headers, precompiled now unless the cache holds it. None if that cannot be done. `folders` are the
/// compiler's `include_folders`.
std::optional<Prelude> prelude_for(const std::string& header, const Paths& folders, const Compiler& compiler);

}  // namespace wend::cli
