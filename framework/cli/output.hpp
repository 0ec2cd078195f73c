#pragma once

#include <string>

#include "invocation.hpp"
#include "wend/store/output_file.hpp"

namespace wend::cli {

/// Throws an `Error` if the command reads this file or may not replace it, so that long work is not the way to learn.
void require_output(const Invocation& invocation, const std::string& path, const detail::OutputKind& kind);

}  // namespace wend::cli
