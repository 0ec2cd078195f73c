#pragma once

#include <optional>
#include <string>

#include "compiler.hpp"

namespace wend::cli {

/// The header of wend's that `source` begins with, precompiled now unless the cache holds it. None if it begins
/// otherwise, or that cannot be done.
std::optional<Prelude> prelude_for(const std::string& source, const Compiler& compiler);

}  // namespace wend::cli
